// The parts of the random pools and of fill_random that are no templates.
#include <algorithm>
#include <weft/random.hpp>

#include "fail.hpp"

namespace weft::detail {

void require_state_count(std::uint64_t count) {
  if (count < 1 || count > Generator<XorShift64>::MAX_RAND)
    fail("random pool: the number of states must be from 1 to 2^31 - 1, not ",
         static_cast<std::int64_t>(count));
}

void throw_no_such_state(std::int64_t index, std::size_t count) {
  if (count == 0) fail("random pool: it has no states; construct it with a seed");
  fail("random pool: there is no state ", index, " among its ", count, in_running_kernel());
}

void throw_bad_range(const std::string& label, const std::string& start, const std::string& end) {
  fail("fill_random: cannot draw from [", start, ", ", end, ") for ", quote(label.c_str()));
}

PoolSeeder::PoolSeeder(std::uint64_t seed) : engine_(XorShift64::from(seed)) {
  for (int i = 0; i < 17; ++i) engine_.step();  // A small seed has few bits set at first.
}

std::uint64_t PoolSeeder::next_word() {
  std::uint64_t word = 0;
  for (int shift = 0; shift < 64; shift += 16)
    word |= std::uint64_t{engine_.next32() >> 1 & 0xFFFF} << shift;
  return word;
}

FillWalk plan_fill(const PhysicalLayout& layout, FillOrder order) {
  struct Axis {
    std::uint64_t extent, stride, number_stride;
  };
  Axis axes[max_rank] = {{1, 1, 1}};
  int rank = 0;
  FillWalk walk;
  walk.count = 1;
  for (int d = layout.rank - 1; d >= 0; --d) {
    if (layout.extent[d] > 1) axes[rank++] = {layout.extent[d], layout.stride[d], walk.count};
    walk.count *= layout.extent[d];
  }
  if (layout.data == nullptr) walk.count = 0;  // A View of rank 0 with no memory.
  if (order == FillOrder::Memory)
    std::stable_sort(axes, axes + rank, [](Axis a, Axis b) { return a.stride < b.stride; });

  for (int d = 0; d < std::max(rank, 1); ++d) {
    const int last = walk.rank - 1;
    if (last >= 0 && axes[d].stride == walk.stride[last] * walk.extent[last] &&
        axes[d].number_stride == walk.number_stride[last] * walk.extent[last]) {
      walk.extent[last] *= axes[d].extent;
    } else {
      walk.extent[walk.rank] = axes[d].extent;
      walk.stride[walk.rank] = axes[d].stride;
      walk.number_stride[walk.rank++] = axes[d].number_stride;
    }
  }
  return walk;
}

}  // namespace weft::detail
