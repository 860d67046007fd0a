// The one primitive of the host back end: run this on n threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <weft/space/executor.hpp>

namespace weft::detail {

/// What the threads of one launch share.
struct Crew;

/// A half-open range of positions.
struct Share {
  std::int64_t begin, end;
};

/// One of `parts` parts of [0, count). The parts ascend, and their lengths differ by at most 1.
inline Share share_of(std::int64_t count, std::int64_t part, std::int64_t parts) {
  const std::int64_t each = count / parts, extra = count % parts;
  const std::int64_t begin = part * each + (part < extra ? part : extra);
  return {begin, begin + each + (part < extra ? 1 : 0)};
}

/// One thread of a launch.
struct Worker {
  int rank = 0;
  int size = 1;  ///< The threads granted, which may be fewer than were asked for.
  Crew* crew = nullptr;

  /// Waits for all threads of the launch. If one of them threw, it unwinds this one too.
  void barrier() const;

  Share share(std::int64_t count) const { return share_of(count, rank, size); }
};

/// The most threads that a launch from the calling thread can get: 1 inside a kernel or a user's
/// OpenMP region.
int available_threads(Executor executor);

/// Loops that different host threads launch on one default instance take turns: each holds one of
/// these while it runs. A loop inside a kernel waits for none, nor does one inside a user's OpenMP
/// region, unless nested regions are allowed.
class InstanceTurn {
 public:
  explicit InstanceTurn(Executor executor);
  InstanceTurn(const InstanceTurn&) = delete;
  InstanceTurn& operator=(const InstanceTurn&) = delete;
  ~InstanceTurn();

 private:
  bool holds_;
};

/// The rank of the Worker that the calling thread runs; in a nested launch, still the outer one's.
/// What depends on it alone, such as the choice of a thread's own buffer, repeats from run to run.
extern __thread int worker_rank;

/// Names a task whose workers never wait for each other, so that one thread may run them in turn.
struct Independent {
  const void* kernel = nullptr;
  std::int64_t iterations = 0;
};

inline constexpr std::size_t small_task_bytes = 48;

/// Calls task(context, worker) once on each thread, the caller's included, and returns when all
/// are done. The first exception that a thread throws is thrown again here. The threads may get
/// a copy of the context's first `copied_bytes`, which are at most small_task_bytes.
void run_on_threads(Executor executor, void (*task)(const void*, const Worker&),
                    const void* context, std::size_t copied_bytes, Independent independent);

template <class Task>
void on_threads(Executor executor, const Task& task, Independent independent = {}) {
  run_on_threads(
      executor,
      [](const void* context, const Worker& worker) {
        (*static_cast<const Task*>(context))(worker);
      },
      &task,
      std::is_trivially_copyable_v<Task> && sizeof(Task) <= small_task_bytes ? sizeof(Task) : 0,
      independent);
}

}  // namespace weft::detail
