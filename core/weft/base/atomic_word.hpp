// The hardware's atomic instructions on unsigned words. All are relaxed. On a GPU they are atomic
// among the threads of that GPU.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <weft/base/macros.hpp>

namespace weft::detail {

// A word stands in for an object of any type, so it may alias.
template <std::size_t Bytes>
struct WordOf;
template <>
struct WordOf<1> {
  using type = unsigned char;
  using alias = unsigned char;
};
template <>
struct WordOf<2> {
  using type = unsigned short;
  using alias [[gnu::may_alias]] = unsigned short;
};
template <>
struct WordOf<4> {
  using type = unsigned;
  using alias [[gnu::may_alias]] = unsigned;
};
template <>
struct WordOf<8> {
  using type = unsigned long long;
  using alias [[gnu::may_alias]] = unsigned long long;
};
template <std::size_t Bytes>
using Word = typename WordOf<Bytes>::type;

template <class W>
WEFT_FORCEINLINE_FUNCTION W load_word(const void* address) {
  const auto* word = static_cast<const typename WordOf<sizeof(W)>::alias*>(address);
#ifdef WEFT_ON_DEVICE
  return *const_cast<const volatile typename WordOf<sizeof(W)>::alias*>(word);
#else
  return __atomic_load_n(word, __ATOMIC_RELAXED);
#endif
}

template <class W>
WEFT_FORCEINLINE_FUNCTION void store_word(void* address, W value) {
  auto* word = static_cast<typename WordOf<sizeof(W)>::alias*>(address);
#ifdef WEFT_ON_DEVICE
  *const_cast<volatile typename WordOf<sizeof(W)>::alias*>(word) = value;
#else
  __atomic_store_n(word, value, __ATOMIC_RELAXED);
#endif
}

/// Asks for a cache line to write to. A load and then a swap would fetch a line that another core
/// holds twice: once to share it, and once to own it.
WEFT_FORCEINLINE_FUNCTION void announce_write([[maybe_unused]] const void* address) {
#if defined(WEFT_ON_DEVICE)
#elif defined(__x86_64__)
  // The built-in is a plain prefetch, unless a flag names a processor.
  __asm__("prefetchw %0" : : "m"(*static_cast<const char*>(address)));
#else
  __builtin_prefetch(address, 1);
#endif
}

/// Stores `desired` if the word holds `expected`. Returns what it held.
template <class W>
WEFT_FORCEINLINE_FUNCTION W compare_exchange_word(void* address, W expected, W desired) {
#ifdef WEFT_ON_DEVICE
  if constexpr (sizeof(W) >= 4) {
    return atomicCAS(static_cast<W*>(address), expected, desired);
  } else {
    // A GPU swaps no less than four bytes: retry while only the neighbours differ.
    const auto offset = static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(address) % 4);
    auto* whole = reinterpret_cast<unsigned*>(static_cast<char*>(address) - offset);
    const unsigned shift = 8 * offset;
    const unsigned flips = static_cast<unsigned>(expected ^ desired) << shift;
    unsigned seen = load_word<unsigned>(whole);
    while (static_cast<W>(seen >> shift) == expected) {
      const unsigned found = atomicCAS(whole, seen, seen ^ flips);
      if (found == seen) break;
      seen = found;
    }
    return static_cast<W>(seen >> shift);
  }
#else
  __atomic_compare_exchange_n(static_cast<typename WordOf<sizeof(W)>::alias*>(address), &expected,
                              desired, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return expected;
#endif
}

/// Sixteen bytes, such as a complex<double>.
struct alignas(16) DoubleWord {
  unsigned long long low, high;
};

// compare_exchange_double_word is compare_exchange_word for an address aligned to 16 bytes. It is
// written in assembly because the compilers' built-in calls libatomic, or needs a flag that every
// file of a program would have to agree on.
#if defined(WEFT_ON_DEVICE) && defined(WEFT_ENABLE_CUDA) && __CUDA_ARCH__ >= 900 && \
    __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1203
#define WEFT_DETAIL_HAS_DOUBLE_WORD
WEFT_DEVICE DoubleWord compare_exchange_double_word(void* address, DoubleWord expected,
                                                    DoubleWord desired) {
  return atomicCAS(static_cast<DoubleWord*>(address), expected, desired);
}
#elif !defined(WEFT_ON_DEVICE) && defined(__x86_64__)
#define WEFT_DETAIL_HAS_DOUBLE_WORD
inline DoubleWord compare_exchange_double_word(void* address, DoubleWord expected,
                                               DoubleWord desired) {
  __asm__ __volatile__("lock cmpxchg16b %0"
                       : "+m"(*static_cast<DoubleWord*>(address)), "+a"(expected.low),
                         "+d"(expected.high)
                       : "b"(desired.low), "c"(desired.high)
                       : "cc", "memory");
  return expected;
}
#endif

}  // namespace weft::detail
