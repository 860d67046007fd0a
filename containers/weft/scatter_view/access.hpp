// A ScatterView's options, and what a kernel updates it through.
#pragma once

#include <weft/atomic.hpp>
#include <weft/policy/reduction_identity.hpp>
#include <weft/view/view.hpp>

namespace weft {

// The operation.
struct ScatterSum {};
struct ScatterProd {};
struct ScatterMin {};
struct ScatterMax {};

// Where updates go.
struct ScatterDuplicated {};     ///< To a buffer for each host thread. A GPU has one, with atomics.
struct ScatterNonDuplicated {};  ///< To one buffer.
struct ScatterInPlace {};        ///< To the View that it was made from, which serves as the buffer.

// How a buffer that threads share is updated.
struct ScatterAtomic {};
struct ScatterNonAtomic {};

namespace detail {

template <class T, class... Choices>
concept ScatterOption = (std::is_same_v<T, Choices> || ...);

/// `Single` stands for the choice where duplicates are of no use.
template <class Space, class Single = ScatterNonDuplicated>
using DefaultDuplication =
    std::conditional_t<runs_on_accelerator<Space> ||
                           Space::execution_space::backend == Backend::Serial,
                       Single, ScatterDuplicated>;

template <class Space, class Duplication>
inline constexpr bool has_thread_copies =
    std::is_same_v<Duplication, ScatterDuplicated> && !runs_on_accelerator<Space>;

template <class Space, class Duplication>
using DefaultContribution =
    std::conditional_t<has_thread_copies<Space, Duplication> ||
                           Space::execution_space::backend == Backend::Serial,
                       ScatterNonAtomic, ScatterAtomic>;

template <class Op, class T>
T scatter_identity() {
  if constexpr (std::is_same_v<Op, ScatterSum>) return reduction_identity<T>::sum();
  if constexpr (std::is_same_v<Op, ScatterProd>) return reduction_identity<T>::prod();
  if constexpr (std::is_same_v<Op, ScatterMin>) return reduction_identity<T>::min();
  if constexpr (std::is_same_v<Op, ScatterMax>) return reduction_identity<T>::max();
}

template <class Op>
using ScatterJoin = std::conditional_t<
    std::is_same_v<Op, ScatterSum>, AtomicAdd,
    std::conditional_t<std::is_same_v<Op, ScatterProd>, AtomicMul,
                       std::conditional_t<std::is_same_v<Op, ScatterMin>, AtomicMin, AtomicMax>>>;

/// One element, which can be updated but not read.
template <class T, class Op, bool Atomically>
class ScatterValue {
 public:
  WEFT_FORCEINLINE_FUNCTION explicit ScatterValue(T& element) : element_(&element) {}

  WEFT_FORCEINLINE_FUNCTION void update(const T& value) const { apply<Op, ScatterJoin<Op>>(value); }

  WEFT_FORCEINLINE_FUNCTION void operator+=(const T& x) const { apply<ScatterSum, AtomicAdd>(x); }
  WEFT_FORCEINLINE_FUNCTION void operator-=(const T& x) const { apply<ScatterSum, AtomicSub>(x); }
  WEFT_FORCEINLINE_FUNCTION void operator++() const { *this += T(1); }
  WEFT_FORCEINLINE_FUNCTION void operator++(int) const { *this += T(1); }
  WEFT_FORCEINLINE_FUNCTION void operator--() const { *this -= T(1); }
  WEFT_FORCEINLINE_FUNCTION void operator--(int) const { *this -= T(1); }
  WEFT_FORCEINLINE_FUNCTION void operator*=(const T& x) const { apply<ScatterProd, AtomicMul>(x); }
  WEFT_FORCEINLINE_FUNCTION void operator/=(const T& x) const { apply<ScatterProd, AtomicDiv>(x); }

 private:
  template <class Needed, class Change>
  WEFT_FORCEINLINE_FUNCTION void apply(const T& value) const {
    static_assert(std::is_same_v<Op, Needed>,
                  "ScatterView: += -= ++ -- need ScatterSum, and *= /= ScatterProd; use update()");
    if constexpr (Atomically)
      atomic_fetch<Change>(element_, value);
    else
      *element_ = Change::apply(*element_, value);
  }

  T* element_;
};

/// The calling thread's way into a ScatterView. No other thread may use it.
template <class Buffer, class Op, bool Atomically>
struct ScatterAccess {
  using value_type = ScatterValue<typename Buffer::value_type, Op, Atomically>;

  Buffer buffer;

  template <class... Index>
  WEFT_FORCEINLINE_FUNCTION value_type operator()(Index... index) const {
    return value_type(buffer(index...));
  }
  template <class Index>
  WEFT_FORCEINLINE_FUNCTION value_type operator[](Index index) const {
    return value_type(buffer(index));
  }
};

}  // namespace detail
}  // namespace weft
