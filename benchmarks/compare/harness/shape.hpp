// The extents of a case, and index arithmetic for the checks that owes nothing to a View.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace compare {

using Index = std::int64_t;

struct Shape {
  static constexpr int max_rank = 6;
  int rank = 0;
  int extent[max_rank] = {};

  Shape(std::initializer_list<int> extents);
  int operator[](int axis) const { return extent[axis]; }
  Index count() const;
  Shape reversed() const;

  /// About `factor` times as many elements. Thin axes keep their extents, and others stay above 4.
  Shape scaled(double factor) const;
};

/// About `count` elements, with equal extents.
Shape cube(int rank, Index count);

/// About `count` elements, with extents that rise by a tenth from axis to axis.
Shape uneven(int rank, Index count);

// In these, `offset` is a place in a contiguous array whose first axis is the fastest.

/// The place of the same element in an array whose last axis is the fastest.
Index transposed(const Shape& shape, Index offset);

/// The place of the same element once `margin` more surround the array on every side.
Index with_margin(const Shape& shape, Index offset, int margin);

bool on_boundary(const Shape& shape, Index offset);

}  // namespace compare
