#include "profile/profiler.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "local_rank.hpp"
#include "profile/names.hpp"
#include "profile/report.hpp"

namespace weft::detail::profile {
namespace {

std::string trace_path(std::string path, long rank) {
  if (rank > 0) path.insert(path.rfind('.'), ".rank" + std::to_string(rank));
  for (std::size_t at; (at = path.find("%p")) != path.npos;)
    path.replace(at, 2, std::to_string(getpid()));
  return path;
}

int this_thread() {
  thread_local const int id = gettid();
  return id;
}

}  // namespace

Profiler::Profiler(const ProfileSettings& settings)
    : process_(getpid()), all_(settings.all), title_(program_invocation_short_name) {
  const long rank = world_rank();
  if (rank >= 0) title_ += ", rank " + std::to_string(rank);
  if (!settings.trace.empty()) trace_.emplace(trace_path(settings.trace, rank), title_);
}

Call Profiler::begin(const Activity& activity, const Node* region) {
  const std::lock_guard lock(mutex_);
  Call call = ledger_.count(region, activity);
  call.start = clock_.seconds();
  return call;
}

void Profiler::end(const Call& call, bool gpu_has_time) {
  const double now = clock_.seconds();
  const std::lock_guard lock(mutex_);
  call.node->host_seconds += now - call.start;
  // A GPU loop with no interval was empty, or went into a graph.
  if (!gpu_has_time && !(is_kernel(call.row->kind) && call.row->on_gpu))
    Ledger::add_time(call, now - call.start);
  add_to_trace(this_thread(), call, call.start, now);
}

void Profiler::add_to_trace(int track, const Call& call, double start, double end) {
  if (!trace_) return;
  const Kind kind = call.row->kind;
  if (kind == Kind::Section) return trace_->range(track, call.row->name, start, end);
  const char* const unit = is_kernel(kind) ? "iterations" : moves_bytes(kind) ? "bytes" : nullptr;
  trace_->slice(track, name_of(kind), call.row->name, start, end, unit, call.amount);
}

void Profiler::note_layouts(const Call& call, LayoutFinding finding) {
  const std::lock_guard lock(mutex_);
  if (call.amount == call.body->most_iterations) call.body->finding = std::move(finding);
}

#ifdef WEFT_ENABLE_GPU
std::unique_ptr<Interval> Profiler::begin_on_gpu(const Call& call, Executor executor) {
  std::unique_lock lock(mutex_);
  std::unique_ptr<Interval> interval = gpu_.open(executor, call);
  if (!interval) return nullptr;
  collect(false);
  lock.unlock();
  [[maybe_unused]] static const bool ahead_of_vendor = (report_at_exit(), true);
  interval->time.start = clock_.seconds();
  interval->begin.record(executor);
  return interval;
}

void Profiler::end_on_gpu(std::unique_ptr<Interval> interval, Executor executor) {
  interval->end.record(executor);
  const std::lock_guard lock(mutex_);
  gpu_.close(std::move(interval));
}

void Profiler::collect(bool waits) {
  constexpr int first_track = 1 << 30;  // Above the ids of threads.
  for (const GpuTime& time : gpu_.collect(waits)) {
    time.call.node->gpu_seconds += time.seconds;
    Ledger::add_time(time.call, time.seconds);
    if (!trace_) continue;
    // Another thread's kernels may come between the parts of a copy, so copies get their own track.
    const bool copies = moves_bytes(time.call.row->kind);
    const int track =
        first_track + 2 * (time.device * GpuClock::most_streams + time.stream) + (copies ? 1 : 0);
    const auto [latest, fresh] = track_ends_.try_emplace(track);
    if (fresh)
      trace_->name_track(track, "GPU " + std::to_string(time.device) + " stream " +
                                    std::to_string(time.stream) + (copies ? " copies" : ""));
    // Rounding must not make neighbours overlap.
    const double start = std::max(time.start, latest->second);
    latest->second = std::max(start, time.start + time.seconds);
    add_to_trace(track, time.call, start, latest->second);
  }
}
#endif

void Profiler::mark(const char* name, const char* value) {
  const std::lock_guard lock(mutex_);
  if (trace_) trace_->mark(this_thread(), name, value, clock_.seconds());
}

void Profiler::allocate(Memory memory, const char* label, std::size_t bytes, bool by_program) {
  const std::lock_guard lock(mutex_);
  const std::size_t held = ledger_.allocate(memory, label, bytes, by_program);
  if (trace_) trace_->counter(name_of(memory), clock_.seconds(), held);
}

void Profiler::free(Memory memory, const char* label, std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  const std::size_t held = ledger_.free(memory, label, bytes);
  if (trace_) trace_->counter(name_of(memory), clock_.seconds(), held);
}

void Profiler::warn(const char* cause) {
  const std::lock_guard lock(mutex_);
  warning_ = std::string("Some GPU times are missing: ") + cause + '\n';
}

std::string Profiler::finish() {
  if (getpid() != process_) return "";
#ifdef WEFT_ENABLE_GPU
  try {
    const std::lock_guard lock(mutex_);
    collect(true);
  } catch (const Error& error) {
    warn(error.what());
  }
#endif
  const std::lock_guard lock(mutex_);
  std::string text = "\nWeft profile of " + title_ + ": " + describe_seconds(clock_.seconds()) +
                     ", with " + describe_seconds(ledger_.work_seconds()) +
                     " of kernels and copies\n" + warning_ + report(ledger_, all_);
  if (trace_) text += '\n' + trace_->close() + '\n';
  trace_.reset();
  return text;
}

}  // namespace weft::detail::profile
