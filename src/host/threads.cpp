#include <cstdlib>
#include <cstring>
#include <exception>
#include <weft/backend/host/threads.hpp>

#ifdef WEFT_ENABLE_OPENMP
#include <omp.h>
#endif

#include "host/barrier.hpp"
#include "host/thread_pool.hpp"
#include "host/topology.hpp"

namespace weft::detail {

/// Each cache line that the threads read costs a launch a miss and an invalidation. So a small
/// context travels in the line that holds the task.
struct alignas(64) Crew {
  void (*task)(const void*, const Worker&);
  const void* context;
  alignas(16) unsigned char near[small_task_bytes];
  std::atomic<bool> failed = false;
  std::exception_ptr error = nullptr;
  Barrier barrier = {};
};

namespace {

thread_local bool in_kernel = false;

void work(Crew& crew, int rank, int size) noexcept {
  in_kernel = true;
  try {
    crew.task(crew.context, {rank, size, &crew});
  } catch (const Abandoned&) {
    // The thread that threw first has left its exception.
  } catch (...) {
    if (!crew.failed.exchange(true)) crew.error = std::current_exception();
    crew.barrier.abandon();
  }
  in_kernel = false;
}

#ifdef WEFT_ENABLE_OPENMP
void run_in_openmp(Crew& crew, int size_wanted) {
  static const bool user_places_threads =
      std::getenv("OMP_PROC_BIND") != nullptr || omp_get_proc_bind() != omp_proc_bind_false;
#pragma omp parallel num_threads(size_wanted)
  {
    const int rank = omp_get_thread_num(), size = omp_get_num_threads();
    // The calling thread stays free: the threads and processes that it starts inherit its mask.
    thread_local int placed_among = 0;
    if (rank > 0 && placed_among != size && !user_places_threads)
      place_thread(rank, placed_among = size);
    work(crew, rank, size);
  }
}
#endif

}  // namespace

void Worker::barrier() const {
  if (size > 1) crew->barrier.wait(size);
}

int available_threads(Executor executor) {
#ifdef WEFT_ENABLE_OPENMP
  if (omp_in_parallel() != 0) return 1;
#endif
  return in_kernel ? 1 : concurrency(executor);
}

void run_on_threads(Executor executor, void (*task)(const void*, const Worker&),
                    const void* context, std::size_t copied_bytes) {
  const int size = available_threads(executor);
  if (size == 1) return task(context, Worker{});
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
}

}  // namespace weft::detail
