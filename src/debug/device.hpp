// DebugDevice, as the rest of src/ sees it. A build with a GPU back end has none.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <utility>
#include <weft/backend/host/team.hpp>
#include <weft/base/debug_place.hpp>

#include "copy/plan.hpp"

namespace weft::detail::debug {

/// Guards the queues and the memory. A thread holds it for as long as it runs queued work.
std::recursive_mutex& mutex();

/// Sets debug_place for the length of a scope.
class Stay {
 public:
  explicit Stay(DebugPlace place) : outer_(std::exchange(debug_place, place)) {}
  Stay(const Stay&) = delete;
  Stay& operator=(const Stay&) = delete;
  ~Stay() { debug_place = outer_; }

 private:
  DebugPlace outer_;
};

// The queues. Work that is given inside queued work runs at once, and a wait there does nothing.

/// With `writes_host`, freeing a host View waits for it.
void enqueue(Executor instance, std::function<void()> work, bool writes_host = false);
/// Each runs what is queued, and then throws the first failure that no wait has thrown yet.
void wait(Executor instance);
void wait_for_all();
/// Runs all queues if one holds work that writes to host memory. A failure keeps.
void wait_for_host_writers() noexcept;
/// Runs what must be done before a block of this memory is freed. A failure keeps.
void wait_to_free(Memory memory) noexcept;
/// For the next wait to throw.
void keep_failure(std::exception_ptr failure) noexcept;

// The memory.

/// Poisoned bytes; null if there are no more.
void* allocate(Memory memory, std::size_t bytes);
void free(Memory memory, void* block) noexcept;
/// Names the block in the message of a fault. The label must last as long as the block.
void name_block(Memory memory, const void* block, const char* label);
bool holds(const void* address);

/// As a floating-point number of any width it is a NaN, and as a signed integer -1.
inline constexpr int poison = 0xFF;

/// Device memory can be touched only while one of these exists.
class Access {
 public:
  Access();
  Access(const Access&) = delete;
  Access& operator=(const Access&) = delete;
  ~Access();

 private:
  std::lock_guard<std::recursive_mutex> lock_;
};

// Copies, as in copy/gpu.hpp. With `to_view`, a destination in host memory belongs to a View.
void transfer(Executor order, const copy::Plan& plan, Memory to, Memory from, bool to_view);
void transfer(Executor order, const copy::Plan& plan, copy::Pattern pattern);

// Loops, as in backend/host.

/// A permutation of [0, count) that depends only on the count, the salt and WEFT_DEBUG_SEED.
class Shuffle {
 public:
  Shuffle(std::int64_t count, std::uint64_t salt);
  std::int64_t operator()(std::int64_t place) const;

 private:
  std::uint64_t count_, mask_, key_;
  int shift_;
};

/// Calls visit(part, n) for each n below `count`. Part p takes p, p + parts and so on, in that
/// order, as a thread of a GPU does, and the parts take turns in a shuffled order.
template <class Visit>
void deal(std::int64_t count, std::int64_t parts, const Visit& visit) {
  for (std::int64_t first = 0; first < count; first += parts) {
    const std::int64_t active = count - first < parts ? count - first : parts;
    const Shuffle shuffle(active, first);
    for (std::int64_t turn = 0; turn < active; ++turn) {
      const std::int64_t part = shuffle(turn);
      visit(part, first + part);
    }
  }
}

std::int64_t count_parts(std::int64_t count, bool reduction);
void visit_points(const Loop& loop, std::int64_t parts, BoxVisitor visitor, const void* context);
void visit_teams(const League& league, std::int64_t parts, LeagueVisitor visitor,
                 const void* context);
/// Whether a thread of a team has its stack there.
bool is_on_team_stack(const void* address);

}  // namespace weft::detail::debug
