// The profiler of one run, from initialize to finalize. Any thread may call it.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <weft/base/timer.hpp>

#include "profile/gpu_clock.hpp"
#include "profile/ledger.hpp"
#include "profile/trace.hpp"
#include "settings.hpp"

namespace weft::detail::profile {

class Profiler {
 public:
  /// Throws Error if the trace cannot be written.
  explicit Profiler(const ProfileSettings& settings);

  Call begin(const Activity& activity, const Node* region);
  /// With `gpu_has_time`, the call's row takes its time from an interval, and not from the host.
  void end(const Call& call, bool gpu_has_time = false);
  void note_layouts(const Call& call, LayoutFinding finding);

#ifdef WEFT_ENABLE_GPU
  /// Null if the GPU cannot time this call.
  std::unique_ptr<Interval> begin_on_gpu(const Call& call, Executor executor);
  void end_on_gpu(std::unique_ptr<Interval> interval, Executor executor);
#endif

  void mark(const char* name, const char* value);
  void allocate(Memory memory, const char* label, std::size_t bytes, bool by_program);
  void free(Memory memory, const char* label, std::size_t bytes);
  /// Has the report say why some GPU times are missing.
  void warn(const char* cause);

  /// Waits for the GPU's times, writes the trace, and returns the report. In a forked child it does
  /// none of that.
  std::string finish();

 private:
  void add_to_trace(int track, const Call& call, double start, double end);
  void collect(bool waits);

  std::mutex mutex_;  // Guards all that changes.
  const Timer clock_;
  const int process_;
  const bool all_;
  std::string title_, warning_;
  Ledger ledger_;
  std::optional<Trace> trace_;
#ifdef WEFT_ENABLE_GPU
  GpuClock gpu_;
  std::map<int, double> track_ends_;
#endif
};

/// Null while the profiler is off. The first call reads WEFT_PROFILE, unless initialize has.
std::shared_ptr<Profiler> current_profiler();

/// The calling thread's innermost region in that profiler; null if there is none.
const Node* current_region(const Profiler& profiler);
/// Ends the calling thread's regions, for the profiler alone.
void end_regions() noexcept;

/// Whether the calling thread is inside a copy or a GPU launch, and so at work for Weft itself.
bool is_in_weft();

/// Has the profile printed at exit, if finalize does not come first. Handlers run latest first, so
/// a call after the GPU has started gets in ahead of its runtime's end.
void report_at_exit();

}  // namespace weft::detail::profile
