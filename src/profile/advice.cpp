// Judges the sums of a whole run.
#include "profile/advice.hpp"

#include <algorithm>
#include <cmath>

#include "fail.hpp"
#include "profile/names.hpp"

namespace weft::detail::profile {
namespace {

constexpr std::int64_t least_steps = 8, least_short_calls = 100;
/// A smaller copy is a result on its way to the host, which a program cannot do without.
constexpr double least_copied_bytes = 64 << 10;
/// What an allocation costs beside its zeros. Freeing a GPU's memory empties its queue.
constexpr double host_allocation_seconds = 2e-7, gpu_allocation_seconds = 1e-5;
/// Bytes a second, for each thread, that a walk against the layout does not reach.
constexpr double host_streaming_rate = 4e9, gpu_streaming_rate = 3.5e6;

/// Whether it came back between kernels, and not only while the program set itself up.
bool is_every_step(const Recurrence& recurrence, const Ledger& ledger) {
  return recurrence.steps >= least_steps &&
         20 * (recurrence.last - recurrence.first) >= ledger.launches;
}

/// Nothing tells Weft what a step is, so the reader gets the period.
std::string describe(const Recurrence& recurrence, std::int64_t times, double bytes) {
  const std::int64_t period = (recurrence.last - recurrence.first) / (recurrence.steps - 1);
  return join_text(times, " times (", describe_bytes(static_cast<std::size_t>(bytes)),
                   " each, every ", period == 1 ? "launch)" : join_text(period, " launches)"));
}

/// Where extents leave a doubt, speed may settle it. A kernel is innocent if it streams its Views,
/// is over as soon as it is launched, or is so slow that memory cannot be the reason.
bool speed_clears(const Row& row) {
  const double streaming = row.threads * (row.on_gpu ? gpu_streaming_rate : host_streaming_rate);
  const double rate = row.finding.bytes / row.best_seconds;
  return rate > streaming || row.best_seconds < 2e-5 || rate < streaming / 200;
}

void advise_on_kernel(const Row& row, std::vector<Advice>& advice) {
  const std::string kernel = "Kernel " + quote(row.name.c_str());
  const LayoutFinding& finding = row.finding;
  if (!finding.fault.empty() && (finding.certain || !speed_clears(row)))
    advice.push_back({row.seconds, kernel + ' ' + finding.fault});

  // One thread's loop is a plain call.
  if (row.threads == 1 || row.short_calls < least_short_calls || 2 * row.short_calls < row.calls)
    return;
  advice.push_back(
      {row.short_seconds,
       join_text(kernel,
                 finding.largest_view.empty() ? "" : " on " + quote(finding.largest_view.c_str()),
                 " is too small to pay for its launch: ", row.calls, " calls of ",
                 std::llround(row.amount / static_cast<double>(row.calls)), " iterations, most in ",
                 describe_seconds(row.short_seconds / static_cast<double>(row.short_calls)),
                 ". Fuse it with its neighbours, or do many calls' work in one.")});
}

void advise_on_copy(const Row& row, const Ledger& ledger, std::vector<Advice>& advice) {
  const double bytes = row.amount / static_cast<double>(row.calls);
  if (!is_every_step(row.recurrence, ledger) || bytes < least_copied_bytes) return;
  const std::string copy = "The copy " + row.name,
                    again = describe(row.recurrence, row.calls, bytes);
  if (row.crosses_spaces)
    advice.push_back({row.seconds, copy + " goes between host and GPU " + again +
                                       ". Keep the data on the GPU, or copy less, or less often."});
  if (row.changes_layout)
    advice.push_back(
        {row.seconds, copy + " changes the layout " + again +
                          ". Give both Views one layout, or convert once, outside the loop."});
}

void advise_on_memory(Memory memory, const Ledger& ledger, std::vector<Advice>& advice) {
  for (const auto& [label, holder] : ledger.spaces[static_cast<int>(memory)].holders) {
    if (!is_every_step(holder.renewal, ledger) || label == other_names ||
        label.starts_with("weft::"))
      continue;
    const auto count = static_cast<double>(holder.allocations);
    const Row* const zeros = ledger.find(Kind::Zero, label.c_str(), name_of(memory));
    advice.push_back(
        {count * (memory == Memory::Host ? host_allocation_seconds : gpu_allocation_seconds) +
             (zeros != nullptr ? zeros->seconds : 0),
         join_text("View ", quote(label.c_str()), " is allocated anew in ", name_of(memory), ' ',
                   describe(holder.renewal, holder.allocations, holder.bytes_allocated / count),
                   memory == Memory::Host ? "" : ", and each free waits for the GPU",
                   ". Allocate it once, outside the loop.")});
  }
}

}  // namespace

std::vector<Advice> advise(const Ledger& ledger) {
  std::vector<Advice> advice;
  for (const auto& [key, row] : ledger.rows) {
    if (row.name == other_names) continue;
    if (is_kernel(row.kind)) advise_on_kernel(row, advice);
    if (row.kind == Kind::Copy) advise_on_copy(row, ledger, advice);
  }
  for (const Memory memory : {Memory::Host, Memory::Device, Memory::Managed, Memory::Pinned})
    advise_on_memory(memory, ledger, advice);
  std::sort(advice.begin(), advice.end(),
            [](const Advice& a, const Advice& b) { return a.seconds > b.seconds; });
  return advice;
}

}  // namespace weft::detail::profile
