// Matrices of small integers, whose sums and products are exact in any order.
#pragma once

#include <cstdint>
#include <weft/weft.hpp>

namespace values {

using Matrix = weft::View<float**, weft::LayoutRight>;
using Box = weft::MDRangePolicy<weft::Rank<2>>;

inline Box box_of(const Matrix& matrix) {
  return {{0, 0}, {matrix.extent_int(0), matrix.extent_int(1)}};
}

/// Well-mixed, and from -2^(bits - 1) up to 2^(bits - 1).
WEFT_INLINE_FUNCTION int small_integer(std::uint64_t x, int bits) {
  x = (x + 1) * 0x9E3779B97F4A7C15ULL;
  return static_cast<int>((x ^ x >> 32) * 0xD6E8FEB86659FD93ULL >> (64 - bits)) - (1 << (bits - 1));
}

inline Matrix random_matrix(const char* label, int height, int width, int bits) {
  Matrix matrix(label, height, width);
  const std::uint64_t seed = static_cast<std::uint64_t>(label[0]) << 56;
  weft::parallel_for(
      "fill", box_of(matrix), WEFT_LAMBDA(int i, int j) {
        matrix(i, j) = small_integer(seed + std::uint64_t(i) * width + j, bits);
      });
  return matrix;
}

/// The number of elements that differ from want(i, j).
template <class Want>
std::int64_t count_wrong(const Matrix& matrix, const Want& want) {
  std::int64_t wrong = 0;
  weft::parallel_reduce(
      "check", box_of(matrix),
      WEFT_LAMBDA(int i, int j, std::int64_t& count) { count += matrix(i, j) != want(i, j); },
      wrong);
  return wrong;
}

}  // namespace values
