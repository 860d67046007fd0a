#include <cstdlib>
#include <exception>
#include <weft/backend/host/threads.hpp>

#ifdef WEFT_ENABLE_OPENMP
#include <omp.h>
#endif

#include "host/barrier.hpp"
#include "host/thread_pool.hpp"
#include "host/topology.hpp"

namespace weft::detail {

struct Crew {
  void (*task)(const void*, const Worker&);
  const void* context;
  int size;
  std::atomic<bool> failed = false;
  std::exception_ptr error = nullptr;
  Barrier barrier = {};
};

namespace {

thread_local bool in_kernel = false;

void work(Crew& crew, int rank, int size) noexcept {
  // What the task reads first, down to the body, lies in the caller's stack frames just above the
  // crew. Fetching those lines at once spares a chain of misses, each from another core's cache.
  constexpr std::size_t line = 64, lines = 24;
  for (std::size_t n = 0; rank > 0 && n < lines; ++n)
    __builtin_prefetch(reinterpret_cast<const char*>(&crew + 1) + n * line);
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
void run_in_openmp(Crew& crew) {
  static const bool user_places_threads =
      std::getenv("OMP_PROC_BIND") != nullptr || omp_get_proc_bind() != omp_proc_bind_false;
#pragma omp parallel num_threads(crew.size)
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
                    const void* context) {
  Crew crew{task, context, available_threads(executor)};
  if (crew.size == 1) return task(context, Worker{});
#ifdef WEFT_ENABLE_OPENMP
  if (executor.backend == Backend::OpenMP) run_in_openmp(crew);
#endif
  if (executor.backend == Backend::Threads) {
    run_in_pool(
        crew.size,
        [](void* shared, int rank) {
          Crew& own = *static_cast<Crew*>(shared);
          work(own, rank, own.size);
        },
        &crew);
  }
  if (crew.error) std::rethrow_exception(crew.error);
}

}  // namespace weft::detail
