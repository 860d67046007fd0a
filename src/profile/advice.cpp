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
constexpr double least_copied_bytes = 1 << 10;
/// What an allocation costs beside its zeros. Freeing a GPU's memory empties its queue.
constexpr double host_allocation_seconds = 2e-7, gpu_allocation_seconds = 1e-5;
/// Bytes a second, for each thread, that a walk against the layout does not reach.
constexpr double host_streaming_rate = 4e9, gpu_streaming_rate = 3.5e6;
/// Views of this size come from memory, where a walk against the layout cannot keep up.
constexpr double uncached_bytes = 128 << 20;

/// Whether it kept coming back, and not only while the program set itself up.
bool is_every_step(const Recurrence& recurrence, const Ledger& ledger) {
  return recurrence.steps >= least_steps && 20 * recurrence.last >= ledger.launches;
}

/// Nothing tells Weft what a step is, so the reader gets the period.
std::string describe(const Recurrence& recurrence, std::int64_t times, double bytes) {
  std::string text =
      join_text(times, " times (", describe_bytes(static_cast<std::size_t>(bytes)), " each)");
  const std::int64_t period = std::llround(static_cast<double>(recurrence.last - recurrence.first) /
                                           static_cast<double>(recurrence.steps - 1));
  if (recurrence.after == nullptr) return text;
  return join_text(text, period > 1 ? join_text(", every ", period, " launches") : "",
                   period > 0 ? ", after kernel " : ", in a run after kernel ",
                   quote(recurrence.after->name.c_str()));
}

/// Where extents leave a doubt, speed may settle it. A kernel is innocent if it streams its Views,
/// or is so slow that memory cannot be the reason.
bool speed_clears(const Body& body, bool on_gpu) {
  const LayoutFinding& finding = body.finding;
  if (finding.evidence == Evidence::Certain) return false;
  const double streaming = body.threads * (on_gpu ? gpu_streaming_rate : host_streaming_rate);
  const double rate = finding.bytes / body.best_seconds;
  // A first call may also start threads, and touch fresh pages.
  if (body.calls > 1 && rate < streaming / 200) return true;
  if (finding.evidence == Evidence::Strong)
    return finding.bytes >= uncached_bytes && rate > streaming;
  return rate > streaming || body.best_seconds < 2e-5;
}

void advise_on_kernel(const Row& row, const Body& body, std::vector<Advice>& advice) {
  const std::string kernel = "Kernel " + quote(row.name.c_str());
  const LayoutFinding& finding = body.finding;
  if (!finding.fault.empty() && !speed_clears(body, row.on_gpu))
    advice.push_back({body.seconds, kernel + ' ' + finding.fault});

  // One thread's loop is a plain call.
  if (body.threads == 1 || body.short_calls < least_short_calls ||
      2 * body.short_calls < body.calls)
    return;
  const auto calls = static_cast<double>(body.short_calls);
  advice.push_back(
      {body.short_seconds,
       join_text(kernel,
                 finding.largest_view.empty() ? "" : " on " + quote(finding.largest_view.c_str()),
                 " is too small to pay for its launch: ", body.short_calls, " calls of ",
                 std::llround(body.short_iterations / calls), " iterations took ",
                 describe_seconds(body.short_seconds / calls),
                 " each. Fuse it with its neighbours, or do many calls' work in one.")});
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
    for (const auto& [type, body] : row.bodies) advise_on_kernel(row, body, advice);
    if (row.kind == Kind::Copy) advise_on_copy(row, ledger, advice);
  }
  for (const Memory memory : {Memory::Host, Memory::Device, Memory::Managed, Memory::Pinned})
    advise_on_memory(memory, ledger, advice);
  std::sort(advice.begin(), advice.end(),
            [](const Advice& a, const Advice& b) { return a.seconds > b.seconds; });
  return advice;
}

}  // namespace weft::detail::profile
