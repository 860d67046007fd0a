// Visits the elements of any layout, a row at a time, and sets each from its number.
#pragma once

#include <cstdint>
#include <weft/dispatch/parallel_for.hpp>
#include <weft/view/physical_layout.hpp>

namespace weft::detail {

/// A walk over all elements, fastest axis first. An element's number is its position when the last
/// index runs fastest, whatever the layout.
struct FillWalk {
  int rank = 0;  ///< At least 1.
  std::uint64_t count = 0;
  std::uint64_t extent[max_rank] = {}, stride[max_rank] = {}, number_stride[max_rank] = {};
};

enum class FillOrder { Memory, Number };
FillWalk plan_fill(const PhysicalLayout& layout, FillOrder order);

/// Sets the elements at the steps [step, last) of the walk to value_of(number).
template <class T, class ValueOf>
WEFT_FORCEINLINE_FUNCTION void fill_steps(T* data, const FillWalk& walk, std::uint64_t step,
                                          std::uint64_t last, ValueOf& value_of) {
  const std::uint64_t stride = walk.stride[0], number_stride = walk.number_stride[0];
  while (step < last) {
    std::uint64_t offset = 0, number = 0, row = 0, rest = step;
    for (int d = 0; d < walk.rank; ++d) {
      std::uint64_t index = rest;
      if (d + 1 < walk.rank) {
        rest /= walk.extent[d];
        index -= rest * walk.extent[d];
      }
      if (d == 0) row = walk.extent[0] - index;
      offset += index * walk.stride[d];
      number += index * walk.number_stride[d];
    }
    if (row > last - step) row = last - step;
    for (std::uint64_t i = 0; i < row; ++i)
      data[offset + i * stride] = value_of(number + i * number_stride);
    step += row;
  }
}

/// `drawers.of_chunk(c)` gives the values of chunk c, so the threads do not affect the result.
template <class T, class Drawers, int Chunk>
struct FillChunks {
  T* data;
  FillWalk walk;
  Drawers drawers;

  WEFT_FUNCTION void operator()(std::int64_t chunk) const {
    auto drawer = drawers.of_chunk(chunk);
    const std::uint64_t first = chunk * Chunk, last = first + Chunk;
    fill_steps(data, walk, first, Chunk == 1 || last < walk.count ? last : walk.count, drawer);
  }
};

template <class Space, class T, class Drawers>
void fill_chunks(const Space& space, T* data, const PhysicalLayout& layout,
                 const Drawers& drawers) {
  constexpr int chunk = runs_on_gpu<Space> ? 1 : 1024;
  const FillWalk walk = plan_fill(layout, FillOrder::Memory);
  for_each_element("weft::fill_random", space, (walk.count + chunk - 1) / chunk,
                   FillChunks<T, Drawers, chunk>{data, walk, drawers});
}

}  // namespace weft::detail
