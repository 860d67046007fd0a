#include <algorithm>
#include <cstring>

#include "copy/host.hpp"
#include "mpi/batch.hpp"

namespace weft::detail::copy {
namespace {

// Costs count the bytes of the cache lines that a copy touches on its scattered side.

/// A batch is cut into about 32 pieces, within these bounds.
constexpr Index least_piece = 16 << 10, most_piece = 128 << 10;
/// Below this, waking threads costs more than they save.
constexpr Index parallel_cost = 128 << 10;
/// Above this, a batch misses a core's cache. The hardware does not foresee long strides.
constexpr Index prefetch_cost = 1 << 20, runs_ahead = 24;

Index cost_of(const Plan& plan) { return plan.runs() * std::max(plan.run, line_bytes); }

/// `Run` is the plan's run, or 0 for any.
template <Index Run>
void move_runs(const Plan& plan, bool prefetches) {
  const Index run = Run > 0 ? Run : plan.run;
  if (plan.rank == 0) return void(std::memcpy(plan.to, plan.from, run));
  const Axis row = plan.axis[0];
  Plan rows = plan;
  rows.axis[0].extent = 1;
  Cursor at;
  do {
    std::byte* to = plan.to + at.to;
    const std::byte* from = plan.from + at.from;
    const auto move_row = [&](const auto& look_ahead) {
      for (Index n = 0; n < row.extent; ++n, to += row.to, from += row.from) {
        look_ahead();
        std::memcpy(to, from, run);
      }
    };
    if (prefetches && row.to > line_bytes)
      move_row([&] { __builtin_prefetch(to + runs_ahead * row.to, 1, 2); });
    else if (prefetches && row.from > line_bytes)
      move_row([&] { __builtin_prefetch(from + runs_ahead * row.from, 0, 2); });
    else
      move_row([] {});
  } while (at.advance(rows));
}

void move(const Plan& plan, bool prefetches) {
  if (plan.run == 4) return move_runs<4>(plan, prefetches);
  if (plan.run == 8) return move_runs<8>(plan, prefetches);
  if (plan.run == 16) return move_runs<16>(plan, prefetches);
  move_runs<0>(plan, prefetches);
}

}  // namespace

HostBatch::HostBatch(const std::vector<Plan>& plans, bool gathers) : cost_before_{0} {
  Index total = 0;
  for (const Plan& plan : plans) total += cost_of(plan);
  const Index piece_cost = std::clamp(total / 32, least_piece, most_piece);
  for (const Plan& plan : plans) {
    for (Plan& piece : cut(plan, piece_cost * std::min(plan.run, line_bytes) / line_bytes)) {
      piece.simplify();
      pieces_.push_back(piece);
    }
  }
  // The end of one row and the start of the next share a cache line, and lie on opposite faces. In
  // the order of addresses, the second face finds what the first has fetched.
  const auto address = [gathers](const Plan& plan) { return gathers ? plan.from : plan.to; };
  std::sort(pieces_.begin(), pieces_.end(),
            [&](const Plan& a, const Plan& b) { return std::less()(address(a), address(b)); });
  for (const Plan& piece : pieces_) cost_before_.push_back(cost_before_.back() + cost_of(piece));
}

void HostBatch::run(Executor threads) const {
  if (pieces_.empty()) return;
  const Index total = cost_before_.back();
  on_threads(total < parallel_cost ? Executor{} : threads, [&](const Worker& me) {
    const Share share = me.share(total);
    auto n = std::lower_bound(cost_before_.begin(), cost_before_.end(), share.begin) -
             cost_before_.begin();
    for (; cost_before_[n] < share.end; ++n) move(pieces_[n], total > prefetch_cost);
  });
}

}  // namespace weft::detail::copy
