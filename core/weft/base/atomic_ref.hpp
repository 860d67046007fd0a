// The element of a View that has the Atomic trait.
#pragma once

#include <type_traits>
#include <utility>
#include <weft/base/atomic.hpp>
#include <weft/base/macros.hpp>

namespace weft::detail {

// Its own namespace keeps the generic operators below out of every other type's overload sets.
namespace atomic_proxy {

/// Acts as a T& on which each read, assignment and compound assignment is one atomic operation.
/// Assignments return the new value, not a reference, since reading again could give another.
template <class T>
class AtomicRef {
 public:
  using value_type = std::remove_cv_t<T>;

  WEFT_FORCEINLINE_FUNCTION explicit AtomicRef(T* address) : address_(address) {}
  AtomicRef(const AtomicRef&) = default;

  WEFT_FORCEINLINE_FUNCTION operator value_type() const { return weft::atomic_load(address_); }

  // NOLINTBEGIN(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment)
  WEFT_FORCEINLINE_FUNCTION value_type operator=(const value_type& value) const {
    weft::atomic_store(writable(), value);
    return value;
  }
  /// Copies the value, as assigning one reference to another does: a read, then a write.
  WEFT_FORCEINLINE_FUNCTION value_type operator=(const AtomicRef& other) const {
    return *this = weft::atomic_load(other.address_);
  }
  // NOLINTEND(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment)

#define WEFT_DETAIL_COMPOUND(op, function, Operand)                              \
  WEFT_FORCEINLINE_FUNCTION value_type operator op(const Operand& value) const { \
    return weft::function(writable(), value);                                    \
  }
  WEFT_DETAIL_COMPOUND(+=, atomic_add_fetch, value_type)
  WEFT_DETAIL_COMPOUND(-=, atomic_sub_fetch, value_type)
  WEFT_DETAIL_COMPOUND(*=, atomic_mul_fetch, value_type)
  WEFT_DETAIL_COMPOUND(/=, atomic_div_fetch, value_type)
  WEFT_DETAIL_COMPOUND(%=, atomic_mod_fetch, value_type)
  WEFT_DETAIL_COMPOUND(&=, atomic_and_fetch, value_type)
  WEFT_DETAIL_COMPOUND(|=, atomic_or_fetch, value_type)
  WEFT_DETAIL_COMPOUND(^=, atomic_xor_fetch, value_type)
  WEFT_DETAIL_COMPOUND(<<=, atomic_lshift_fetch, unsigned)
  WEFT_DETAIL_COMPOUND(>>=, atomic_rshift_fetch, unsigned)
#undef WEFT_DETAIL_COMPOUND

  WEFT_FORCEINLINE_FUNCTION value_type operator++() const {
    return weft::atomic_inc_fetch(writable());
  }
  WEFT_FORCEINLINE_FUNCTION value_type operator--() const {
    return weft::atomic_dec_fetch(writable());
  }
  WEFT_FORCEINLINE_FUNCTION value_type operator++(int) const {
    return weft::atomic_fetch_inc(writable());
  }
  WEFT_FORCEINLINE_FUNCTION value_type operator--(int) const {
    return weft::atomic_fetch_dec(writable());
  }

  WEFT_FORCEINLINE_FUNCTION auto operator+() const { return +weft::atomic_load(address_); }
  WEFT_FORCEINLINE_FUNCTION auto operator-() const { return -weft::atomic_load(address_); }

 private:
  WEFT_FORCEINLINE_FUNCTION value_type* writable() const {
    static_assert(!std::is_const_v<T>, "the elements of a View of const cannot be changed");
    return const_cast<value_type*>(address_);
  }

  T* address_;
};

template <class T>
struct Unwrapped {
  using type = T;
};
template <class T>
struct Unwrapped<AtomicRef<T>> {
  using type = std::remove_cv_t<T>;
};
template <class T>
using Value = typename Unwrapped<T>::type;

/// Built-in operators reach a scalar through the conversion. Those of a class such as complex are
/// templates, which consider no conversion, so they are forwarded here.
template <class A, class B>
concept NeedsForwarding = !(std::is_same_v<A, Value<A>> && std::is_same_v<B, Value<B>>)&&(
    std::is_class_v<Value<A>> || std::is_class_v<Value<B>>);

#define WEFT_DETAIL_FORWARD(op)                                                         \
  template <class A, class B>                                                           \
  requires NeedsForwarding<A, B> WEFT_FORCEINLINE_FUNCTION auto operator op(const A& a, \
                                                                            const B& b) \
      ->decltype(std::declval<const Value<A>&>() op std::declval<const Value<B>&>()) {  \
    const Value<A>& x = a;                                                              \
    const Value<B>& y = b;                                                              \
    return x op y;                                                                      \
  }
WEFT_DETAIL_FORWARD(+)
WEFT_DETAIL_FORWARD(-)
WEFT_DETAIL_FORWARD(*)
WEFT_DETAIL_FORWARD(/)
WEFT_DETAIL_FORWARD(==)
WEFT_DETAIL_FORWARD(!=)
WEFT_DETAIL_FORWARD(<)
WEFT_DETAIL_FORWARD(>)
WEFT_DETAIL_FORWARD(<=)
WEFT_DETAIL_FORWARD(>=)
#undef WEFT_DETAIL_FORWARD

}  // namespace atomic_proxy

using atomic_proxy::AtomicRef;

}  // namespace weft::detail
