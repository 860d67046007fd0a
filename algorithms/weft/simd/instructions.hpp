// The few instructions that the vector extensions cannot name, and that a compiler will not find in
// a loop over the lanes, since the C library's functions may set errno or raise exceptions. One
// line of assembly serves every width, where intrinsics need a name for each.
#pragma once

#include <weft/simd/abi.hpp>

namespace weft::detail {

enum class Instruction { Nearest, Floor, Ceil, Trunc, Sqrt };  // As x86 numbers its roundings.

#if defined(__AVX2__) && !defined(WEFT_ON_DEVICE)
inline constexpr bool has_vector_instructions = true;

/// `Vector` holds floats or doubles.
template <Instruction Which, class Vector>
WEFT_FORCEINLINE_FUNCTION Vector run_instruction(Vector x) {
  // NOLINTBEGIN(bugprone-macro-parentheses): the argument is a string.
#define WEFT_DETAIL_RUN(suffix)                                             \
  if constexpr (Which == Instruction::Sqrt)                                 \
    asm("vsqrt" suffix " %1, %0" : "=v"(x) : "v"(x));                       \
  else if constexpr (sizeof(Vector) == 64)                                  \
    asm("vrndscale" suffix " %2, %1, %0" : "=v"(x) : "v"(x), "n"(quietly)); \
  else                                                                      \
    asm("vround" suffix " %2, %1, %0" : "=x"(x) : "x"(x), "n"(quietly));
  // NOLINTEND(bugprone-macro-parentheses)
  [[maybe_unused]] constexpr int quietly = static_cast<int>(Which) | 8;
  if constexpr (sizeof(x[0]) == 8) {
    WEFT_DETAIL_RUN("pd")
  } else {
    WEFT_DETAIL_RUN("ps")
  }
  return x;
}
#elif defined(__aarch64__) && !defined(WEFT_ON_DEVICE)
inline constexpr bool has_vector_instructions = true;

template <Instruction Which, class Vector>
WEFT_FORCEINLINE_FUNCTION Vector run_instruction(Vector x) {
#define WEFT_DETAIL_RUN(which, name)                \
  if constexpr (Which == Instruction::which) {      \
    if constexpr (sizeof(x[0]) == 8)                \
      asm(name " %0.2d, %1.2d" : "=w"(x) : "w"(x)); \
    else                                            \
      asm(name " %0.4s, %1.4s" : "=w"(x) : "w"(x)); \
  }
  WEFT_DETAIL_RUN(Nearest, "frintn")
  WEFT_DETAIL_RUN(Floor, "frintm")
  WEFT_DETAIL_RUN(Ceil, "frintp")
  WEFT_DETAIL_RUN(Trunc, "frintz")
  WEFT_DETAIL_RUN(Sqrt, "fsqrt")
  return x;
}
#else
inline constexpr bool has_vector_instructions = false;

template <Instruction Which, class Vector>
WEFT_FUNCTION Vector run_instruction(Vector x) = delete;
#endif
#undef WEFT_DETAIL_RUN

/// Whether any lane of a mask is set. `Lanes` is a vector or an array.
template <class Lanes>
WEFT_FORCEINLINE_FUNCTION bool any_lane(const Lanes& lanes) {
#if defined(__AVX2__) && !defined(WEFT_ON_DEVICE)
  if constexpr (!std::is_array_v<Lanes> && sizeof(Lanes) <= 32) {
    unsigned bits = 0;
    asm("vpmovmskb %1, %0" : "=r"(bits) : "x"(lanes));
    return bits != 0;
  }
#endif
  std::int64_t all = 0;
  for (std::size_t i = 0; i < sizeof(Lanes) / sizeof(lanes[0]); ++i) all |= lanes[i];
  return all != 0;
}

}  // namespace weft::detail
