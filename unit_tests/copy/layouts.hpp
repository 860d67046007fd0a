// PhysicalLayouts made without a View, and a plain walk over their elements.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>
#include <weft/view/physical_layout.hpp>

namespace test {

using Sizes = std::vector<std::size_t>;

inline weft::PhysicalLayout strided(std::size_t element_size, const Sizes& extents,
                                    const Sizes& strides) {
  weft::PhysicalLayout layout;
  layout.layout_type = extents.empty() ? weft::LayoutType::Scalar : weft::LayoutType::Stride;
  layout.rank = static_cast<int>(extents.size());
  layout.element_size = element_size;
  std::copy(extents.begin(), extents.end(), layout.extent);
  std::copy(strides.begin(), strides.end(), layout.stride);
  return layout;
}

/// The first axis is the fastest, and `padding` elements follow each of its rows.
inline weft::PhysicalLayout left(std::size_t element_size, const Sizes& extents,
                                 std::size_t padding = 0) {
  Sizes strides(extents.size(), 1);
  for (std::size_t d = 1; d < extents.size(); ++d) {
    strides[d] = strides[d - 1] * extents[d - 1] + (d == 1 ? padding : 0);
  }
  return strided(element_size, extents, strides);
}

inline weft::PhysicalLayout right(std::size_t element_size, const Sizes& extents,
                                  std::size_t padding = 0) {
  weft::PhysicalLayout layout = left(element_size, {extents.rbegin(), extents.rend()}, padding);
  std::reverse(layout.extent, layout.extent + layout.rank);
  std::reverse(layout.stride, layout.stride + layout.rank);
  return layout;
}

/// Calls visit(offset in a, offset in b), in bytes, for each index of two layouts of one shape.
template <class Visit>
void for_each_element(const weft::PhysicalLayout& a, const weft::PhysicalLayout& b,
                      const Visit& visit, int d = 0, std::size_t in_a = 0, std::size_t in_b = 0) {
  for (std::size_t i = 0; i < a.extent[d]; ++i, in_a += a.stride[d], in_b += b.stride[d]) {
    if (d + 1 < a.rank) {
      for_each_element(a, b, visit, d + 1, in_a, in_b);
    } else {
      visit(in_a * a.element_size, in_b * b.element_size);
    }
  }
}

}  // namespace test
