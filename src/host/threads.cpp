#include <algorithm>
#include <cstring>
#include <exception>
#include <mutex>
#include <utility>
#include <weft/backend/host/threads.hpp>

#ifdef WEFT_ENABLE_OPENMP
#include <omp.h>
#endif

#include "host/barrier.hpp"
#include "host/solo.hpp"
#include "host/thread_pool.hpp"
#include "host/topology.hpp"
#include "settings.hpp"

namespace weft::detail {

using Task = void (*)(const void*, const Worker&);

/// Each cache line that the threads read costs a launch a miss and an invalidation. So a small
/// context travels in the line that holds the task.
struct alignas(64) Crew {
  Task task;
  const void* context;
  alignas(16) unsigned char near[small_task_bytes];
  std::atomic<bool> failed = false;
  std::exception_ptr error = nullptr;
  Barrier barrier = {};
};

namespace {

thread_local bool in_kernel = false;
thread_local std::mutex* held_turn = nullptr;
// In ticks. It starts at the most that a launch is ever taken to cost, some 20 microseconds.
thread_local std::int64_t quickest_launch = 1 << 16;
thread_local std::int64_t last_share = 0;

bool is_nested() {
#ifdef WEFT_ENABLE_OPENMP
  if (omp_in_parallel() != 0) return true;
#endif
  return in_kernel;
}

/// A program that allows nested regions expects the loops that its own threads launch to be whole
/// launches, which take turns.
bool skips_turn() {
#ifdef WEFT_ENABLE_OPENMP
  if (omp_in_parallel() != 0 && omp_get_max_active_levels() < 2) return true;
#endif
  return in_kernel;
}

class InKernel {
 public:
  explicit InKernel(int rank) { in_kernel = true, worker_rank = rank; }
  InKernel(const InKernel&) = delete;
  InKernel& operator=(const InKernel&) = delete;
  ~InKernel() { in_kernel = false, worker_rank = 0; }
};

void work(Crew& crew, int rank, int size) noexcept {
  const InKernel scope(rank);
  try {
    const std::int64_t start = rank == 0 ? ticks() : 0;
    crew.task(crew.context, {rank, size, &crew});
    if (rank == 0) last_share = ticks() - start;
  } catch (const Abandoned&) {
    // The thread that threw first has left its exception.
  } catch (...) {
    if (!crew.failed.exchange(true)) crew.error = std::current_exception();
    crew.barrier.abandon();
  }
}

#ifdef WEFT_ENABLE_OPENMP
void run_in_openmp(Crew& crew, int size_wanted) {
  static const bool places_threads = !user_places_threads();
#pragma omp parallel num_threads(size_wanted)
  {
    const int rank = omp_get_thread_num(), size = omp_get_num_threads();
    // The calling thread stays free: the threads and processes that it starts inherit its mask.
    thread_local int placed_among = 0;
    if (rank > 0 && placed_among != size && places_threads) place_thread(rank, placed_among = size);
    work(crew, rank, size);
  }
}
#endif

/// Returns the ticks that the calling thread spent on its own share.
std::int64_t run_crew(Executor executor, int size, Task task, const void* context,
                      std::size_t copied_bytes) {
  Crew crew{task, context, {}};
  if (copied_bytes > 0) crew.context = std::memcpy(crew.near, context, copied_bytes);
#ifdef WEFT_ENABLE_OPENMP
  if (executor.backend == Backend::OpenMP) run_in_openmp(crew, size);
#endif
  if (executor.backend == Backend::Threads) {
    run_in_pool(
        size,
        [](void* shared, int rank, int threads) {
          work(*static_cast<Crew*>(shared), rank, threads);
        },
        &crew);
  }
  if (crew.error) std::rethrow_exception(crew.error);
  return last_share;
}

}  // namespace

__thread int worker_rank = 0;

void Worker::barrier() const {
  if (size > 1) crew->barrier.wait(size);
}

int available_threads(Executor executor) { return is_nested() ? 1 : concurrency(executor); }

InstanceTurn::InstanceTurn(Executor executor)
    : holds_(executor.threads == 0 && held_turn == nullptr && !skips_turn()) {
  static std::mutex turns[static_cast<int>(Backend::Gpu)];  // One for each host back end.
  if (holds_) (held_turn = &turns[static_cast<int>(executor.backend)])->lock();
}

InstanceTurn::~InstanceTurn() {
  if (holds_) std::exchange(held_turn, nullptr)->unlock();
}

void run_on_threads(Executor executor, Task task, const void* context, std::size_t copied_bytes,
                    Independent independent) {
  const int size = available_threads(executor);
  if (size == 1) return task(context, Worker{});
  // A loop with an iteration for each thread may be meant to reach each thread.
  if (independent.iterations <= size || !settings().solo_loops) {
    run_crew(executor, size, task, context, copied_bytes);
    return;
  }

  SoloRecord& record = solo_record(independent.kernel, independent.iterations);
  const std::int64_t start = ticks();
  if (!record.runs_alone()) {
    const std::int64_t own_share = run_crew(executor, size, task, context, copied_bytes);
    quickest_launch = std::clamp<std::int64_t>(ticks() - start, 0, quickest_launch);
    return record.ran_on_threads(own_share * size, quickest_launch);
  }

  int done = 0;
  std::int64_t time = 0;
  for (; done < size && time <= SoloRecord::patience(quickest_launch); time = ticks() - start) {
    const InKernel scope(done);
    task(context, {done++, size});
  }
  record.ran_alone(done < size ? time + quickest_launch : time, quickest_launch);
  if (done == size) return;
  on_threads(executor, [&](const Worker& me) {
    for (int rank = me.rank; rank < size; rank += me.size)
      if (rank >= done) task(context, {rank, size});
  });
}

}  // namespace weft::detail
