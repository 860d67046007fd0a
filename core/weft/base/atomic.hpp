// Atomic operations on ordinary memory, for any arithmetic type, complex, or small struct that can
// be copied as bytes. They are relaxed: use the fences to order other accesses around them. They
// are atomic among the host's threads, or among those of one GPU, but not between the two.
#pragma once

#include <cstddef>
#include <type_traits>
#include <weft/base/atomic_ops.hpp>
#include <weft/base/macros.hpp>

namespace weft {

// Each `volatile T*` below also takes a plain T*, and the pointer alone decides T.

/// Requires: writable memory if T is wider than 8 bytes or aligned to less than its size.
template <class T>
WEFT_FORCEINLINE_FUNCTION T atomic_load(const volatile T* address) {
  T* plain = const_cast<T*>(address);
  if constexpr (detail::is_word<T>) {
    return detail::same_bytes<T>(detail::load_word<detail::Word<sizeof(T)>>(plain));
  } else {
    return detail::atomic_update(plain, [](const T& old) { return old; });
  }
}

/// Stores the value and returns the one that it replaced.
template <class T>
WEFT_FORCEINLINE_FUNCTION T atomic_exchange(volatile T* address, std::type_identity_t<T> value) {
  return detail::atomic_fetch<detail::AtomicExchange>(address, value);
}

template <class T>
WEFT_FORCEINLINE_FUNCTION void atomic_store(volatile T* address, std::type_identity_t<T> value) {
  if constexpr (detail::is_word<T>) {
    detail::store_word(const_cast<T*>(address), detail::same_bytes<detail::Word<sizeof(T)>>(value));
  } else {
    weft::atomic_exchange(address, value);
  }
}

namespace detail {

/// Whether T may have padding, which a copy need not keep, and an operator== that skips it.
template <class T>
concept ComparedByValue =
    !std::has_unique_object_representations_v<T> && !std::is_same_v<T, float> &&
    !std::is_same_v<T, double> && requires(const T& a) {
  a == a;
};

template <class T>
WEFT_FORCEINLINE_FUNCTION bool matches(const T& a, const T& b) {
  if constexpr (ComparedByValue<T>) {
    if (a == b) return true;
    if constexpr (std::is_floating_point_v<T>) return __builtin_isnan(a) && __builtin_isnan(b);
  }
  const auto x = same_bytes<RawWords<T>>(a);
  const auto y = same_bytes<RawWords<T>>(b);
  for (std::size_t i = 0; i < RawWords<T>::count; ++i) {
    if (x.word[i] != y.word[i]) return false;
  }
  return true;
}

}  // namespace detail

/// Stores `desired` if the object has the bits of `expected`, and returns the value that it had.
/// A type that may have padding also matches by its operator==.
template <class T>
WEFT_FORCEINLINE_FUNCTION T atomic_compare_exchange(volatile T* address,
                                                    std::type_identity_t<T> expected,
                                                    std::type_identity_t<T> desired) {
  T* plain = const_cast<T*>(address);
  if constexpr (detail::is_word<T> && !detail::ComparedByValue<T>) {
    using Word = detail::Word<sizeof(T)>;
    return detail::same_bytes<T>(detail::compare_exchange_word(
        plain, detail::same_bytes<Word>(expected), detail::same_bytes<Word>(desired)));
  } else {
    return detail::atomic_update(
        plain, [&](const T& old) { return detail::matches(old, expected) ? desired : old; });
  }
}

// For each operation, atomic_op returns nothing, atomic_fetch_op the old value and atomic_op_fetch
// the new one. Integers wrap.
#define WEFT_DETAIL_ATOMIC_FAMILY(plain, fetch_first, fetch_last, Op, Operand)         \
  template <class T>                                                                   \
  WEFT_FORCEINLINE_FUNCTION void plain(volatile T* address, Operand value) {           \
    detail::atomic_fetch<detail::Op>(address, value);                                  \
  }                                                                                    \
  template <class T>                                                                   \
  WEFT_FORCEINLINE_FUNCTION T fetch_first(volatile T* address, Operand value) {        \
    return detail::atomic_fetch<detail::Op>(address, value);                           \
  }                                                                                    \
  template <class T>                                                                   \
  WEFT_FORCEINLINE_FUNCTION T fetch_last(volatile T* address, Operand value) {         \
    return detail::Op::apply(detail::atomic_fetch<detail::Op>(address, value), value); \
  }
#define WEFT_DETAIL_ATOMIC(plain, fetch_first, fetch_last, Op) \
  WEFT_DETAIL_ATOMIC_FAMILY(plain, fetch_first, fetch_last, Op, std::type_identity_t<T>)

WEFT_DETAIL_ATOMIC(atomic_add, atomic_fetch_add, atomic_add_fetch, AtomicAdd)
WEFT_DETAIL_ATOMIC(atomic_sub, atomic_fetch_sub, atomic_sub_fetch, AtomicSub)
WEFT_DETAIL_ATOMIC(atomic_mul, atomic_fetch_mul, atomic_mul_fetch, AtomicMul)
WEFT_DETAIL_ATOMIC(atomic_div, atomic_fetch_div, atomic_div_fetch, AtomicDiv)
WEFT_DETAIL_ATOMIC(atomic_mod, atomic_fetch_mod, atomic_mod_fetch, AtomicMod)
WEFT_DETAIL_ATOMIC(atomic_min, atomic_fetch_min, atomic_min_fetch, AtomicMin)
WEFT_DETAIL_ATOMIC(atomic_max, atomic_fetch_max, atomic_max_fetch, AtomicMax)
WEFT_DETAIL_ATOMIC(atomic_and, atomic_fetch_and, atomic_and_fetch, AtomicAnd)
WEFT_DETAIL_ATOMIC(atomic_or, atomic_fetch_or, atomic_or_fetch, AtomicOr)
WEFT_DETAIL_ATOMIC(atomic_xor, atomic_fetch_xor, atomic_xor_fetch, AtomicXor)
WEFT_DETAIL_ATOMIC(atomic_nand, atomic_fetch_nand, atomic_nand_fetch, AtomicNand)
WEFT_DETAIL_ATOMIC_FAMILY(atomic_lshift, atomic_fetch_lshift, atomic_lshift_fetch, AtomicLeftShift,
                          unsigned)
WEFT_DETAIL_ATOMIC_FAMILY(atomic_rshift, atomic_fetch_rshift, atomic_rshift_fetch, AtomicRightShift,
                          unsigned)
#undef WEFT_DETAIL_ATOMIC
#undef WEFT_DETAIL_ATOMIC_FAMILY

template <class T>
WEFT_FORCEINLINE_FUNCTION void atomic_inc(volatile T* address) {
  weft::atomic_add(address, T(1));
}
template <class T>
WEFT_FORCEINLINE_FUNCTION T atomic_fetch_inc(volatile T* address) {
  return weft::atomic_fetch_add(address, T(1));
}
template <class T>
WEFT_FORCEINLINE_FUNCTION T atomic_inc_fetch(volatile T* address) {
  return weft::atomic_add_fetch(address, T(1));
}
template <class T>
WEFT_FORCEINLINE_FUNCTION void atomic_dec(volatile T* address) {
  weft::atomic_sub(address, T(1));
}
template <class T>
WEFT_FORCEINLINE_FUNCTION T atomic_fetch_dec(volatile T* address) {
  return weft::atomic_fetch_sub(address, T(1));
}
template <class T>
WEFT_FORCEINLINE_FUNCTION T atomic_dec_fetch(volatile T* address) {
  return weft::atomic_sub_fetch(address, T(1));
}

namespace detail {

/// ThreadSanitizer knows no fences, but it follows the order of updates to one word.
inline int fence_word = 0;

template <int Order>
void host_fence() {
#ifdef __SANITIZE_THREAD__
  __atomic_fetch_add(&fence_word, 0, Order);
#else
  __atomic_thread_fence(Order);
#endif
}

}  // namespace detail

/// No access of this thread moves across the call, as other threads of its device see it.
WEFT_FORCEINLINE_FUNCTION void memory_fence() {
  WEFT_IF_ON_DEVICE((__threadfence();))
  WEFT_IF_ON_HOST((detail::host_fence<__ATOMIC_SEQ_CST>();))
}
/// An acquire fence: put it after reading a flag, before reading what the flag announces.
WEFT_FORCEINLINE_FUNCTION void load_fence() {
  WEFT_IF_ON_DEVICE((__threadfence();))
  WEFT_IF_ON_HOST((detail::host_fence<__ATOMIC_ACQUIRE>();))
}
/// A release fence: put it after writing data, before setting the flag that announces it.
WEFT_FORCEINLINE_FUNCTION void store_fence() {
  WEFT_IF_ON_DEVICE((__threadfence();))
  WEFT_IF_ON_HOST((detail::host_fence<__ATOMIC_RELEASE>();))
}

}  // namespace weft
