#pragma once

#include <weft/view/physical_layout.hpp>

namespace weft::detail {

/// The layout of `count` elements along one axis.
inline PhysicalLayout row_of(const void* data, std::size_t count, std::size_t element_size,
                             std::size_t stride = 1) {
  PhysicalLayout row;
  row.layout_type = stride == 1 ? LayoutType::Left : LayoutType::Stride;
  row.rank = 1;
  row.extent[0] = count;
  row.stride[0] = stride;
  row.element_size = element_size;
  row.data = data;
  return row;
}

}  // namespace weft::detail
