#include "host/thread_pool.hpp"

#include <deque>
#include <mutex>
#include <system_error>

#include "fail.hpp"
#include "host/spin.hpp"
#include "host/topology.hpp"

namespace weft::detail {
namespace {

thread_local bool works_in_pool = false;

class Pool {
 public:
  void run(int size, void (*job)(void*, int, int), void* context) {
    const std::lock_guard lock(mutex_);
    while (static_cast<int>(members_.size()) < size - 1) hire();
    job_ = job;
    context_ = context;
    size_ = size;
    for (int n = 0; n < size - 1; ++n) advance(members_[n].asked);
    works_in_pool = true;
    job(context, 0, size);
    works_in_pool = false;
    for (int n = 0; n < size - 1; ++n)
      wait_for_change(members_[n].done, members_[n].asked.load(std::memory_order_relaxed) - 1);
  }

  void stop() {
    const std::lock_guard lock(mutex_);
    job_ = nullptr;
    for (Member& member : members_) advance(member.asked);
    for (Member& member : members_) member.thread.join();
    members_.clear();
  }

 private:
  /// Each thread has counters of its own, so that no cache line is fought over.
  struct Member {
    alignas(64) std::atomic<unsigned> asked = 0;
    alignas(64) std::atomic<unsigned> done = 0;
    std::thread thread;
  };

  static void advance(std::atomic<unsigned>& counter) {
    counter.fetch_add(1);
    counter.notify_all();
  }

  void hire() {
    Member& member = members_.emplace_back();
    const auto rank = static_cast<int>(members_.size());
    try {
      member.thread = std::thread([this, &member, rank] { serve(member, rank); });
    } catch (const std::system_error& error) {
      members_.pop_back();
      fail("Threads: cannot start thread ", rank, ": ", error.what());
    }
  }

  void serve(Member& member, int rank) {
    works_in_pool = true;
    int placed_among = 0;
    for (unsigned seen = 0;;) {
      seen = wait_for_change(member.asked, seen);
      if (job_ == nullptr) return;
      if (placed_among != size_) place_thread(rank, placed_among = size_);
      job_(context_, rank, size_);
      advance(member.done);
    }
  }

  std::mutex mutex_;
  std::deque<Member> members_;
  alignas(64) void (*job_)(void*, int, int) = nullptr;
  void* context_ = nullptr;
  int size_ = 0;
};

/// Never destroyed: a program that does not finalize leaves its threads asleep.
Pool& pool() {
  static Pool& instance = *new Pool;
  return instance;
}

}  // namespace

void run_in_pool(int size, void (*job)(void*, int, int), void* context) {
  pool().run(size, job, context);
}

void stop_thread_pool() {
  if (!works_in_pool) pool().stop();
}

}  // namespace weft::detail
