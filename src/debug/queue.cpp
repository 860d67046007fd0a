// DebugDevice's queues, whose work runs at the latest moment at which a GPU could finish it.
#include <atomic>
#include <map>
#include <vector>
#include <weft/space/debug_spaces.hpp>

#include "debug/device.hpp"

namespace weft::detail {

__thread DebugPlace debug_place = DebugPlace::Host;
bool debug_device_is_default = false;

int new_debug_queue() {
  static std::atomic<unsigned> made;
  return static_cast<int>(made++ % INT32_MAX) + 1;
}

namespace debug {
namespace {

struct Task {
  std::function<void()> work;
  bool writes_host;
};

struct Queues {
  /// The youngest instance comes first: it is the likeliest to need another's results.
  std::map<int, std::vector<Task>, std::greater<>> tasks;
  std::exception_ptr failure;
};

/// Never destroyed, since static Views may be freed after everything else.
Queues& queues() {
  static Queues& all = *new Queues;
  return all;
}

// So that a program that does not use the device takes no lock at its waits.
std::atomic<bool> in_use = false;
std::atomic<int> host_writers = 0;

/// Runs the queue with this number, or for a negative one all. The work behind a failure runs too.
void run(int number) noexcept {
  const std::lock_guard lock(mutex());
  std::vector<Task> due;  // It goes last: a task may own Views, and freeing them waits.
  auto& tasks = queues().tasks;
  for (auto queue = tasks.begin(); queue != tasks.end();) {
    if (number >= 0 && queue->first != number) {
      ++queue;
      continue;
    }
    for (Task& task : queue->second) due.push_back(std::move(task));
    queue = tasks.erase(queue);
  }
  if (due.empty()) return;
  // Kernels' frames lie below this, and not where a captured `this` that has since gone did.
  char gap[64 << 10];
  asm volatile("" : : "r"(gap) : "memory");
  const Access access;
  const Stay stay(DebugPlace::Queue);
  for (const Task& task : due) {
    try {
      task.work();
    } catch (...) {
      keep_failure(std::current_exception());
    }
    if (task.writes_host) --host_writers;
  }
}

bool may_wait() { return in_use && debug_place == DebugPlace::Host; }

void run_and_report(int number) {
  if (!may_wait()) return;
  const std::lock_guard lock(mutex());
  run(number);
  if (const auto failure = std::exchange(queues().failure, nullptr))
    std::rethrow_exception(failure);
}

}  // namespace

std::recursive_mutex& mutex() {
  static std::recursive_mutex& only = *new std::recursive_mutex;
  return only;
}

void enqueue(Executor instance, std::function<void()> work, bool writes_host) {
  if (debug_place != DebugPlace::Host) {
    const Stay stay(DebugPlace::Queue);
    return work();
  }
  const std::lock_guard lock(mutex());
  in_use = true;
  queues().tasks[instance.threads].push_back({std::move(work), writes_host});
  if (writes_host) ++host_writers;
}

void wait(Executor instance) { run_and_report(instance.threads); }
void wait_for_all() { run_and_report(-1); }

void wait_for_host_writers() noexcept {
  if (may_wait() && host_writers > 0) run(-1);
}

void wait_to_free(Memory memory) noexcept {
  if (memory == Memory::Host) return wait_for_host_writers();
  if (may_wait()) run(-1);
}

void keep_failure(std::exception_ptr failure) noexcept {
  const std::lock_guard lock(mutex());
  in_use = true;
  if (!queues().failure) queues().failure = std::move(failure);
}

}  // namespace debug
}  // namespace weft::detail
