#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "copy/host.hpp"
#include "mpi/batch.hpp"

namespace weft::detail::copy {
namespace {

int variant = std::getenv("V") ? std::atoi(std::getenv("V")) : 0;

/// Costs count the bytes of the cache lines that a copy touches on its scattered side.
constexpr Index piece_cost = 16 << 10;
/// Below this, waking threads costs more than they save.
constexpr Index parallel_cost = 128 << 10;

Index cost_of(const Plan& plan) { return plan.runs() * std::max(plan.run, line_bytes); }

/// `Run` is the plan's run, or 0 for any.
template <Index Run>
void move_runs(const Plan& plan) {
  const Index run = Run > 0 ? Run : plan.run;
  if (plan.rank == 0) return void(std::memcpy(plan.to, plan.from, run));
  const Axis row = plan.axis[0];
  Plan rows = plan;
  rows.axis[0].extent = 1;
  Cursor at;
  do {
    std::byte* to = plan.to + at.to;
    const std::byte* from = plan.from + at.from;
    if ((variant & 4) && row.to > line_bytes) {
      for (Index n = 0; n < row.extent; ++n, to += row.to, from += row.from) {
        __builtin_prefetch(to + 16 * row.to, 1);
        std::memcpy(to, from, run);
      }
      continue;
    }
    if ((variant & 16) && row.from > line_bytes) {
      for (Index n = 0; n < row.extent; ++n, to += row.to, from += row.from) {
        __builtin_prefetch(from + 24 * row.from, 0, 2);
        std::memcpy(to, from, run);
      }
      continue;
    }
    for (Index n = 0; n < row.extent; ++n, to += row.to, from += row.from)
      std::memcpy(to, from, run);
  } while (at.advance(rows));
}

void move(const Plan& plan) {
  if (variant & 1) return host_copy(Executor{}, plan, Stores::Cached);
  if (plan.run == 4) return move_runs<4>(plan);
  if (plan.run == 8) return move_runs<8>(plan);
  if (plan.run == 16) return move_runs<16>(plan);
  move_runs<0>(plan);
}

}  // namespace

HostBatch::HostBatch(const std::vector<Plan>& plans, bool gathers) : cost_before_{0} {
  for (const Plan& plan : plans) {
    const Index bytes =
        (variant & 8 ? 8 : 1) * piece_cost * std::min(plan.run, line_bytes) / line_bytes;
    for (Plan& piece : cut(plan, bytes)) {
      piece.simplify();
      pieces_.push_back(piece);
    }
  }
  // The end of one row and the start of the next share a cache line, and lie on opposite faces. In
  // the order of addresses, the second face finds what the first has fetched.
  const auto address = [gathers](const Plan& plan) { return gathers ? plan.from : plan.to; };
  if (!(variant & 2))
    std::sort(pieces_.begin(), pieces_.end(),
              [&](const Plan& a, const Plan& b) { return std::less()(address(a), address(b)); });
  for (const Plan& piece : pieces_) cost_before_.push_back(cost_before_.back() + cost_of(piece));
}

void HostBatch::run(Executor threads) const {
  if (pieces_.empty()) return;
  on_threads(cost_before_.back() < parallel_cost ? Executor{} : threads, [this](const Worker& me) {
    const Share share = me.share(cost_before_.back());
    auto n = std::lower_bound(cost_before_.begin(), cost_before_.end(), share.begin) -
             cost_before_.begin();
    for (; cost_before_[n] < share.end; ++n) move(pieces_[n]);
  });
}

}  // namespace weft::detail::copy
