#include "framework/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <iterator>

namespace bench {
namespace {

constexpr int signals[] = {SIGINT, SIGTERM};
struct sigaction earlier[std::size(signals)];
std::atomic<int> noted = 0;

}  // namespace

InterruptGuard::InterruptGuard() {
  struct sigaction action {};
  action.sa_handler = [](int signal) { noted = signal; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (std::size_t i = 0; i < std::size(signals); ++i) {
    sigaction(signals[i], nullptr, &earlier[i]);
    if (earlier[i].sa_handler != SIG_IGN) sigaction(signals[i], &action, nullptr);
  }
}

InterruptGuard::~InterruptGuard() {
  for (std::size_t i = 0; i < std::size(signals); ++i) sigaction(signals[i], &earlier[i], nullptr);
  noted = 0;
}

void throw_if_interrupted() {
  if (noted != 0) throw Interrupted{noted};
}

}  // namespace bench
