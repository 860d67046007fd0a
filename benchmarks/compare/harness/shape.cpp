#include "harness/shape.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace compare {

Shape::Shape(std::initializer_list<int> extents) : rank(static_cast<int>(extents.size())) {
  if (rank > max_rank) throw std::length_error("a Shape has at most six extents");
  std::copy(extents.begin(), extents.end(), extent);
}

Index Shape::count() const {
  Index product = 1;
  for (int axis = 0; axis < rank; ++axis) product *= extent[axis];
  return product;
}

Shape Shape::reversed() const {
  Shape result = *this;
  std::reverse(result.extent, result.extent + rank);
  return result;
}

Shape Shape::scaled(double factor) const {
  const auto is_long = [](int n) { return n > 8; };
  const auto long_axes = static_cast<double>(std::count_if(extent, extent + rank, is_long));
  Shape result = *this;
  for (int& n : result.extent) {
    if (is_long(n)) n = std::max(5, static_cast<int>(n * std::pow(factor, 1 / long_axes)));
  }
  return result;
}

Shape cube(int rank, Index count) {
  Shape shape{};
  shape.rank = rank;
  std::fill_n(shape.extent, rank, static_cast<int>(std::lround(std::pow(count, 1.0 / rank))));
  return shape;
}

Shape uneven(int rank, Index count) {
  Shape shape = cube(rank, count);
  for (int axis = 0; axis < rank; ++axis) {
    shape.extent[axis] = static_cast<int>(shape[axis] * std::pow(1.1, axis - (rank - 1) / 2.0));
  }
  return shape;
}

Index transposed(const Shape& shape, Index offset) {
  Index place = 0;
  for (int axis = 0; axis < shape.rank; ++axis) {
    place = place * shape[axis] + offset % shape[axis];
    offset /= shape[axis];
  }
  return place;
}

Index with_margin(const Shape& shape, Index offset, int margin) {
  Index place = 0, stride = 1;
  for (int axis = 0; axis < shape.rank; ++axis) {
    place += (offset % shape[axis] + margin) * stride;
    offset /= shape[axis];
    stride *= shape[axis] + 2 * margin;
  }
  return place;
}

bool on_boundary(const Shape& shape, Index offset) {
  for (int axis = 0; axis < shape.rank; ++axis) {
    const Index i = offset % shape[axis];
    if (i == 0 || i == shape[axis] - 1) return true;
    offset /= shape[axis];
  }
  return false;
}

}  // namespace compare
