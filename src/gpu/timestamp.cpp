#include <utility>
#include <weft/backend/gpu/timestamp.hpp>

#include "gpu/queue_state.hpp"

namespace weft::detail {
namespace {

vendor::Event native(void* event) { return static_cast<vendor::Event>(event); }

/// It fails only after a kernel's fault, or once the process is ending.
void destroy(void* event) noexcept {
  if (event != nullptr) (void)vendor::destroy_event(native(event));
}

}  // namespace

Timestamp::~Timestamp() { destroy(event_); }

void Timestamp::record(Executor executor) {
  const GpuQueue& queue = activate(executor);
  // An event belongs to the GPU that was current when it was made.
  if (event_ == nullptr || device_ != queue.device) {
    vendor::Event fresh = nullptr;
    check(vendor::create_timed_event(&fresh), "creating a GPU event");
    destroy(std::exchange(event_, fresh));
    device_ = queue.device;
  }
  check(vendor::record_event(native(event_), queue.stream), "recording a GPU event");
}

bool Timestamp::reached() const {
  const vendor::Status status = vendor::query_event(native(event_));
  if (status != vendor::not_ready) check_wait(status);
  return status == vendor::success;
}

double Timestamp::seconds_since(const Timestamp& earlier) const {
  check_wait(vendor::wait_for_event(native(earlier.event_)));
  check_wait(vendor::wait_for_event(native(event_)));
  float milliseconds = 0;
  check(vendor::milliseconds_between(&milliseconds, native(earlier.event_), native(event_)),
        "reading a GPU event's time");
  return 1e-3 * milliseconds;
}

}  // namespace weft::detail
