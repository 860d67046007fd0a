// Ctrl-C, a batch system's SIGTERM, and a terminal or a pipe that closes.
#pragma once

namespace bench {

/// No std::exception, so that nothing takes it for a failure.
struct Interrupted {
  int signal;
};

/// While one lives, the first signal is only noted. One that comes later ends the process.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();
};

void throw_if_interrupted();

}  // namespace bench
