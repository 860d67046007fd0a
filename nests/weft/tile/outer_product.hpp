// The step of a register-blocked matrix product.
#pragma once

#include <weft/simd/abi.hpp>
#include <weft/tile/fragment.hpp>

namespace weft {
namespace detail {

/// sums[n] += factor * terms[n], for each n below N.
template <int N, class T>
WEFT_FORCEINLINE_FUNCTION void add_multiple(T* sums, const T& factor, const T* terms) {
  // No wider than the vectors in which compilers load a Fragment: to join two would stall.
  constexpr int lanes = std::is_floating_point_v<T> ? (vector_bytes < 32 ? 16 : 32) / sizeof(T) : 1;
  if constexpr (sizeof(T) <= 8 && in_register<T, lanes> && N % lanes == 0) {
    // g++ would vectorise the loop below too, but leave the sums in memory.
    // NOLINTNEXTLINE(modernize-use-using): clang would ignore the alignment.
    typedef typename LanesOf<T, lanes>::type Vector __attribute__((aligned(alignof(T))));
    for (int n = 0; n < N; n += lanes)
      *reinterpret_cast<Vector*>(sums + n) += factor * *reinterpret_cast<const Vector*>(terms + n);
  } else {
    WEFT_UNROLL
    for (int n = 0; n < N; ++n) sums[n] += factor * terms[n];
  }
}

/// Whether each thread holds the same places of a column or a row as of that axis of the sums. A
/// tile of one thread is a plain array, which suits any sums.
template <class Line, class Sums, int Axis>
inline constexpr bool lines_up = [] {
  const TileAxis &sums = Sums::plan.axis[Axis], &line = Line::plan.axis[Line::rank > 1 ? Axis : 2];
  return Line::threads == 1 ||
         (line.threads == sums.threads && line.share == sums.share &&
          (sums.threads == 1 || (line.thread_step == sums.thread_step && line.run == sums.run)));
}();

}  // namespace detail

/// sums(h, w) += column[h] * row[w], for each element of `sums`. The team thus adds the product
/// of a whole column and a whole row.
template <class Sums, class Column, class Row>
WEFT_FORCEINLINE_FUNCTION void add_outer_product(Fragment<Sums>& sums,
                                                 const Fragment<Column>& column,
                                                 const Fragment<Row>& row) {
  constexpr int height = Fragment<Column>::size(), width = Fragment<Row>::size();
  static_assert(
      Sums::rank == 2 && Sums::Share::extent(1) == height && Sums::Share::extent(2) == width,
      "add_outer_product: the sums need the column's height and the row's width");
  static_assert(detail::lines_up<Column, Sums, 1> && detail::lines_up<Row, Sums, 2>,
                "add_outer_product: the column and the row need the threads along each axis, the "
                "layout and the access size of the sums");
  if constexpr (Sums::left) {
    WEFT_UNROLL
    for (int w = 0; w < width; ++w)
      detail::add_multiple<height>(&sums[w * height], row[w], &column[0]);
  } else {
    WEFT_UNROLL
    for (int h = 0; h < height; ++h)
      detail::add_multiple<width>(&sums[h * width], column[h], &row[0]);
  }
}

}  // namespace weft
