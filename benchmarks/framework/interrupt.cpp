#include "framework/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <iterator>

namespace bench {
namespace {

constexpr int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
struct sigaction earlier[std::size(signals)];
std::atomic<int> noted = 0;
std::atomic<std::int64_t> noted_at = 0;

/// `timeout` and job launchers signal both a process and its group, so one request comes twice.
constexpr std::int64_t echo_milliseconds = 300;

void note(int signal) {
  timespec clock{};
  clock_gettime(CLOCK_MONOTONIC, &clock);
  const std::int64_t now = 1 + std::int64_t{1000} * clock.tv_sec + clock.tv_nsec / 1'000'000;
  std::int64_t first = 0;
  if (noted_at.compare_exchange_strong(first, now)) {
    noted = signal;
  } else if (signal != SIGPIPE && now - first > echo_milliseconds) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
}

}  // namespace

InterruptGuard::InterruptGuard() {
  struct sigaction action {};
  action.sa_handler = note;
  action.sa_flags = SA_RESTART;
  for (std::size_t i = 0; i < std::size(signals); ++i) {
    sigaction(signals[i], nullptr, &earlier[i]);
    if (earlier[i].sa_handler != SIG_IGN) sigaction(signals[i], &action, nullptr);
  }
}

InterruptGuard::~InterruptGuard() {
  for (std::size_t i = 0; i < std::size(signals); ++i) sigaction(signals[i], &earlier[i], nullptr);
  noted = 0;
  noted_at = 0;
}

void throw_if_interrupted() {
  if (noted != 0) throw Interrupted{noted};
}

}  // namespace bench
