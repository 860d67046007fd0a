#include "copy/plan.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace weft::detail::copy {
namespace {

void cut_into(std::vector<Plan>& pieces, Plan plan, Index limit) {
  if (plan.bytes() <= limit) return pieces.push_back(plan);
  if (plan.rank == 0) plan.split_run(1);
  const int last = plan.rank - 1;
  const Index extent = plan.axis[last].extent;
  const Index step = std::max<Index>(1, limit / (plan.bytes() / extent));
  for (Index first = 0; first < extent; first += step) {
    Plan piece = plan;
    piece.narrow(last, first, std::min(step, extent - first));
    if (piece.axis[last].extent == 1) --piece.rank;
    cut_into(pieces, piece, limit);
  }
}

/// A tile's row on one side: its whole axes, fastest first, and the first that is not whole.
struct Row {
  Index runs = 1;
  int open_axis = -1;
};

Row row_of(const Plan& plan, const PerAxis<Index>& tile, const PerAxis<int>& order) {
  Row row;
  for (int k = 0; k < plan.rank && row.open_axis < 0; ++k) {
    const int d = order[k];
    row.runs *= tile[d];
    if (tile[d] < plan.axis[d].extent) row.open_axis = d;
  }
  return row;
}

/// Lengthens one axis of a tile, about twofold. False if there is no room.
bool grow(const Plan& plan, PerAxis<Index>& tile, int d, Index capacity) {
  if (d < 0) return false;
  Index room = capacity, reach = std::numeric_limits<std::uint32_t>::max();
  const auto step = [&](int e) {
    return divide_up(std::max(plan.axis[e].to, plan.axis[e].from), plan.run);
  };
  for (int e = 0; e < plan.rank; ++e) {
    if (e == d) continue;
    room /= tile[e];
    reach -= (tile[e] - 1) * step(e);
  }
  room = std::min(room, reach / step(d) + 1);

  const Index extent = plan.axis[d].extent, old = tile[d];
  tile[d] = extent <= std::min(room, 3 * old) ? extent : std::min(room, 2 * old);
  return tile[d] > old;
}

}  // namespace

void Plan::simplify() {
  int sorted = 0;
  for (int d = 0; d < rank; ++d) {
    const Axis next = axis[d];
    if (next.extent == 1 || next.to == 0) continue;
    int at = sorted++;
    for (; at > 0 && axis[at - 1].to > next.to; --at) axis[at] = axis[at - 1];
    axis[at] = next;
  }
  rank = 0;
  for (int d = 0; d < sorted; ++d) {
    const Axis next = axis[d];
    const Axis last = rank > 0 ? axis[rank - 1] : Axis{run, 1, 1};
    if (next.to == last.extent * last.to && next.from == last.extent * last.from) {
      (rank > 0 ? axis[rank - 1].extent : run) *= next.extent;
    } else {
      axis[rank++] = next;
    }
  }
}

void Plan::split_run(Index word) {
  if (run == word) return;
  for (int d = rank++; d > 0; --d) axis[d] = axis[d - 1];
  axis[0] = {run / word, word, word};
  run = word;
}

Plan make_plan(const PhysicalLayout& dst, const PhysicalLayout& src) {
  Plan plan;
  plan.to = static_cast<std::byte*>(const_cast<void*>(dst.data));
  plan.from = static_cast<const std::byte*>(src.data);
  plan.run = static_cast<Index>(dst.element_size);
  plan.rank = dst.rank;
  for (int d = 0; d < dst.rank; ++d) {
    plan.axis[d] = {static_cast<Index>(dst.extent[d]),
                    static_cast<Index>(dst.stride[d] * dst.element_size),
                    static_cast<Index>(src.stride[d] * dst.element_size)};
  }
  plan.simplify();
  return plan;
}

PerAxis<int> source_order(const Plan& plan) {
  const auto key = [&](int d) { return static_cast<std::uint64_t>(plan.axis[d].from - 1); };
  PerAxis<int> order{};
  for (int d = 0; d < plan.rank; ++d) {
    int at = d;
    for (; at > 0 && key(order[at - 1]) > key(d); --at) order[at] = order[at - 1];
    order[at] = d;
  }
  return order;
}

Detour through(std::byte* buffer, const Plan& plan) {
  Detour detour{plan, plan};
  detour.out.from = detour.in.to = buffer;
  Index stride = plan.run;
  for (int d = 0; d < plan.rank; ++d) {
    detour.out.axis[d].from = detour.in.axis[d].to = stride;
    stride *= plan.axis[d].extent;
  }
  return detour;
}

std::vector<Plan> cut(const Plan& plan, Index limit) {
  std::vector<Plan> pieces;
  cut_into(pieces, plan, limit);
  return pieces;
}

PerAxis<Index> choose_tile(const Plan& plan, TileLimits limits) {
  PerAxis<Index> tile;
  tile.fill(1);
  PerAxis<int> to_order;
  std::iota(to_order.begin(), to_order.end(), 0);
  const PerAxis<int> from_order = source_order(plan);
  for (bool grew = true; grew;) {
    Row shorter = row_of(plan, tile, to_order), longer = row_of(plan, tile, from_order);
    if (shorter.runs > std::min(longer.runs, limits.to_runs - 1)) std::swap(shorter, longer);
    grew = grow(plan, tile, shorter.open_axis, limits.runs) ||
           grow(plan, tile, longer.open_axis, limits.runs);
  }

  // Tiles of even length waste least at the end of an axis. Rows of whole 64-byte lines come first.
  for (int d = 0; d < plan.rank; ++d) {
    const auto [extent, to, from] = plan.axis[d];
    if (tile[d] == extent) continue;
    Index unit = 64 / std::gcd(Index{64}, std::gcd(to, from));
    while (unit > tile[d]) unit /= 2;
    const Index count = divide_up(extent, tile[d] / unit * unit);
    tile[d] = divide_up(divide_up(extent, count), unit) * unit;
  }
  return tile;
}

Plan broadcast(Plan plan, Pattern pattern) {
  plan.split_run(pattern.period);
  plan.from = pattern.bytes;
  for (int d = 0; d < plan.rank; ++d) plan.axis[d].from = 0;
  return plan;
}

}  // namespace weft::detail::copy
