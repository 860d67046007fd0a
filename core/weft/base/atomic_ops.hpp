// What each atomic operation computes, and the one instruction that does it where there is one.
#pragma once

#include <type_traits>
#include <weft/base/atomic_update.hpp>
#include <weft/base/macros.hpp>

namespace weft::detail {

/// Integers are combined unsigned, so that they wrap as the hardware's instructions do.
template <class T>
using Wrapping = std::conditional_t<(sizeof(T) > 4), unsigned long long, unsigned>;
template <class T>
inline constexpr bool is_word_integer = std::is_integral_v<T>&& is_word<T>;

// A user's type may have the compound operator, the binary one, or both.
// NOLINTBEGIN(bugprone-macro-parentheses): `op` is an operator.
#define WEFT_DETAIL_ATOMIC_OP(Name, op, wraps)                                             \
  struct Name {                                                                            \
    template <class T, class Operand>                                                      \
    WEFT_FORCEINLINE_FUNCTION static T apply(T a, const Operand& b) {                      \
      if constexpr ((wraps) && is_word_integer<T>) {                                       \
        return static_cast<T>(static_cast<Wrapping<T>>(a) op static_cast<Wrapping<T>>(b)); \
      } else if constexpr (requires { a op## = b; }) {                                     \
        a op## = b;                                                                        \
        return a;                                                                          \
      } else {                                                                             \
        return a op b;                                                                     \
      }                                                                                    \
    }                                                                                      \
  };
// NOLINTEND(bugprone-macro-parentheses)
WEFT_DETAIL_ATOMIC_OP(AtomicAdd, +, true)
WEFT_DETAIL_ATOMIC_OP(AtomicSub, -, true)
WEFT_DETAIL_ATOMIC_OP(AtomicMul, *, true)
WEFT_DETAIL_ATOMIC_OP(AtomicDiv, /, false)
WEFT_DETAIL_ATOMIC_OP(AtomicMod, %, false)
WEFT_DETAIL_ATOMIC_OP(AtomicAnd, &, true)
WEFT_DETAIL_ATOMIC_OP(AtomicOr, |, true)
WEFT_DETAIL_ATOMIC_OP(AtomicXor, ^, true)
WEFT_DETAIL_ATOMIC_OP(AtomicLeftShift, <<, true)
WEFT_DETAIL_ATOMIC_OP(AtomicRightShift, >>, false)
#undef WEFT_DETAIL_ATOMIC_OP

struct AtomicNand {
  template <class T>
  WEFT_FORCEINLINE_FUNCTION static T apply(const T& a, const T& b) {
    return static_cast<T>(~(a & b));
  }
};
struct AtomicMin {
  template <class T>
  WEFT_FORCEINLINE_FUNCTION static T apply(const T& a, const T& b) {
    return b < a ? b : a;
  }
};
struct AtomicMax {
  template <class T>
  WEFT_FORCEINLINE_FUNCTION static T apply(const T& a, const T& b) {
    if constexpr (requires { b > a; }) {
      return b > a ? b : a;
    } else {
      return a < b ? b : a;
    }
  }
};
struct AtomicExchange {
  template <class T>
  WEFT_FORCEINLINE_FUNCTION static T apply(const T& /*old*/, const T& b) {
    return b;
  }
};

// fetch_native(op, address, value) exists for exactly those cases that are one instruction.
#ifdef WEFT_ON_DEVICE
template <class T>
concept NativeInteger = is_word_integer<T> && sizeof(T) >= 4;
template <class T>
concept NativeFloat = std::is_same_v<T, float> || std::is_same_v<T, double>;

template <class T>
WEFT_DEVICE Word<sizeof(T)>* word_at(T* address) {
  return reinterpret_cast<Word<sizeof(T)>*>(address);
}
/// The type of T's size and signedness that atomicMin and atomicMax are declared for.
template <class T>
using MinMaxWord =
    std::conditional_t<std::is_signed_v<T>, std::make_signed_t<Word<sizeof(T)>>, Word<sizeof(T)>>;

template <NativeFloat T>
WEFT_DEVICE T fetch_native(AtomicAdd /*op*/, T* address, T value) {
  return atomicAdd(address, value);
}
template <NativeFloat T>
WEFT_DEVICE T fetch_native(AtomicSub /*op*/, T* address, T value) {
  return atomicAdd(address, -value);
}
template <NativeInteger T>
WEFT_DEVICE T fetch_native(AtomicAdd /*op*/, T* address, T value) {
  return static_cast<T>(atomicAdd(word_at(address), static_cast<Wrapping<T>>(value)));
}
template <NativeInteger T>
WEFT_DEVICE T fetch_native(AtomicSub /*op*/, T* address, T value) {
  return static_cast<T>(atomicAdd(word_at(address), 0 - static_cast<Wrapping<T>>(value)));
}
template <NativeInteger T>
WEFT_DEVICE T fetch_native(AtomicAnd /*op*/, T* address, T value) {
  return static_cast<T>(atomicAnd(word_at(address), static_cast<Wrapping<T>>(value)));
}
template <NativeInteger T>
WEFT_DEVICE T fetch_native(AtomicOr /*op*/, T* address, T value) {
  return static_cast<T>(atomicOr(word_at(address), static_cast<Wrapping<T>>(value)));
}
template <NativeInteger T>
WEFT_DEVICE T fetch_native(AtomicXor /*op*/, T* address, T value) {
  return static_cast<T>(atomicXor(word_at(address), static_cast<Wrapping<T>>(value)));
}
// Older versions of HIP lack the signed 64-bit overloads.
template <NativeInteger T>
WEFT_DEVICE auto fetch_native(AtomicMin /*op*/, T* address, T value)
    -> decltype(static_cast<T>(atomicMin(static_cast<MinMaxWord<T>*>(nullptr), MinMaxWord<T>()))) {
  return atomicMin(reinterpret_cast<MinMaxWord<T>*>(address), static_cast<MinMaxWord<T>>(value));
}
template <NativeInteger T>
WEFT_DEVICE auto fetch_native(AtomicMax /*op*/, T* address, T value)
    -> decltype(static_cast<T>(atomicMax(static_cast<MinMaxWord<T>*>(nullptr), MinMaxWord<T>()))) {
  return atomicMax(reinterpret_cast<MinMaxWord<T>*>(address), static_cast<MinMaxWord<T>>(value));
}
template <class T>
concept NativeWord = is_word<T> && sizeof(T) >= 4;
template <NativeWord T>
WEFT_DEVICE T fetch_native(AtomicExchange /*op*/, T* address, T value) {
  return same_bytes<T>(atomicExch(word_at(address), same_bytes<Word<sizeof(T)>>(value)));
}
#else
template <class T>
concept NativeInteger = is_word_integer<T> && !std::is_same_v<T, bool>;
template <class T>
concept NativeWord = is_word<T>;

template <NativeInteger T>
T fetch_native(AtomicAdd /*op*/, T* address, T value) {
  return __atomic_fetch_add(address, value, __ATOMIC_RELAXED);
}
template <NativeInteger T>
T fetch_native(AtomicSub /*op*/, T* address, T value) {
  return __atomic_fetch_sub(address, value, __ATOMIC_RELAXED);
}
template <NativeInteger T>
T fetch_native(AtomicAnd /*op*/, T* address, T value) {
  return __atomic_fetch_and(address, value, __ATOMIC_RELAXED);
}
template <NativeInteger T>
T fetch_native(AtomicOr /*op*/, T* address, T value) {
  return __atomic_fetch_or(address, value, __ATOMIC_RELAXED);
}
template <NativeInteger T>
T fetch_native(AtomicXor /*op*/, T* address, T value) {
  return __atomic_fetch_xor(address, value, __ATOMIC_RELAXED);
}
template <NativeWord T>
T fetch_native(AtomicExchange /*op*/, T* address, T value) {
  auto* word = reinterpret_cast<typename WordOf<sizeof(T)>::alias*>(address);
  return same_bytes<T>(
      __atomic_exchange_n(word, same_bytes<Word<sizeof(T)>>(value), __ATOMIC_RELAXED));
}

// g++ forgets all that it knows of memory at a built-in atomic, even a relaxed one, so a body would
// fetch its Views' pointers and strides anew behind each locked instruction. A floating-point sum
// signals nothing to other threads, and here names the one object that it changes. Sanitizers see
// only the built-in.
#if defined(__x86_64__) && defined(__GCC_ASM_FLAG_OUTPUTS__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__) && !defined(__SANITIZE_ADDRESS__)
template <class Op, NativeWord T>
requires(std::is_floating_point_v<T> &&
         (std::is_same_v<Op, AtomicAdd> || std::is_same_v<Op, AtomicSub>)) T
    fetch_native(Op /*op*/, T* address, T value) {
  using W = Word<sizeof(T)>;
  __asm__("prefetchw %0" : : "m"(*address));
  T old = *const_cast<volatile T*>(address);
  while (true) {
    W seen = same_bytes<W>(old);
    bool swapped = false;
    __asm__ __volatile__("lock cmpxchg {%3, %0|%0, %3}"
                         : "+m"(*address), "+a"(seen), "=@ccz"(swapped)
                         : "r"(same_bytes<W>(Op::apply(old, value))));
    if (__builtin_expect(swapped, true)) return old;
    old = same_bytes<T>(seen);
  }
}
#endif
#endif

/// Atomically: old = *address; *address = Op::apply(old, value); return old.
template <class Op, class T, class Operand>
WEFT_FORCEINLINE_FUNCTION T atomic_fetch(volatile T* address, const Operand& value) {
  T* plain = const_cast<T*>(address);
  if constexpr (requires { detail::fetch_native(Op(), plain, value); }) {
#if defined(WEFT_ON_DEVICE) && defined(WEFT_ENABLE_CUDA)
    // With its result unused, the instruction does not wait for memory (RED), but only if nvcc
    // knows that the address is global. Where it knows already, the branch folds away.
    if (__isGlobal(plain)) {
      auto* global = static_cast<T*>(__cvta_global_to_generic(__cvta_generic_to_global(plain)));
      return detail::fetch_native(Op(), global, value);
    }
#endif
    return detail::fetch_native(Op(), plain, value);
  } else {
    // Most minima and maxima write nothing, and do best to share their line.
    if constexpr (!std::is_same_v<Op, AtomicMin> && !std::is_same_v<Op, AtomicMax>)
      detail::announce_write(plain);
    return detail::atomic_update(plain, [&](const T& old) { return Op::apply(old, value); });
  }
}

}  // namespace weft::detail
