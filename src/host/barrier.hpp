// A barrier that a failing thread can break, so that none waits for it for ever.
#pragma once

#include "host/spin.hpp"

namespace weft::detail {

/// Unwinds a thread whose fellow has thrown.
struct Abandoned {};

class Barrier {
 public:
  /// Throws Abandoned once abandon() has been called.
  void wait(int threads) {
    const unsigned round = round_.load();
    if (broken_) throw Abandoned();
    if (arrived_.fetch_add(1) + 1 == threads) {
      arrived_.store(0, std::memory_order_relaxed);
      advance();
    } else {
      wait_for_change(round_, round);
    }
    if (broken_) throw Abandoned();
  }

  void abandon() {
    broken_ = true;
    advance();
  }

 private:
  void advance() {
    round_.fetch_add(1);
    round_.notify_all();
  }

  alignas(64) std::atomic<int> arrived_ = 0;
  alignas(64) std::atomic<unsigned> round_ = 0;
  std::atomic<bool> broken_ = false;
};

}  // namespace weft::detail
