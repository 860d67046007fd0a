// Waiting for another thread: briefly at full speed, and then asleep.
#pragma once

#include <atomic>
#include <thread>

namespace weft::detail {

inline void relax() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("yield");
#endif
}

/// Returns the first value other than `old`. Whoever changes the word calls notify_all().
inline unsigned wait_for_change(const std::atomic<unsigned>& word, unsigned old) {
  // Yielding lets threads share a processor; it takes about a millisecond to fall asleep.
  constexpr int spins_between_yields = 64, yields = 512;
  for (int spin = 1;; ++spin) {
    if (const unsigned now = word.load(std::memory_order_acquire); now != old) return now;
    if (spin % spins_between_yields != 0)
      relax();
    else if (spin < spins_between_yields * yields)
      std::this_thread::yield();
    else
      word.wait(old, std::memory_order_acquire);
  }
}

}  // namespace weft::detail
