#include "pins.hpp"

#include <weft/base/macros.hpp>

#ifdef WEFT_ENABLE_GPU
#include "gpu/runtime.hpp"
#endif

namespace weft::detail {

void Pins::add(void* block, std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  blocks_.emplace(static_cast<char*>(block), Entry{bytes});
}

bool Pins::remove(void* block) noexcept {
  std::unique_lock lock(mutex_);
  const auto node = blocks_.extract(static_cast<char*>(block));
  if (!node || node.mapped().state != State::Pinned) return true;
  lock.unlock();
  if (!driver_.unpin(block, node.mapped().device)) return false;
  pinned_bytes_ -= node.mapped().bytes;
  return true;
}

bool Pins::pin_for_copy(const void* data, std::size_t bytes, int device, std::size_t bound) {
  const auto* const first = static_cast<const char*>(data);
  std::unique_lock lock(mutex_);
  auto found = blocks_.upper_bound(first);
  if (found == blocks_.begin()) return false;
  auto& [block, entry] = *--found;
  if (std::greater<>()(first + bytes, block + entry.bytes)) return false;

  // A block has some room beyond its View, so two whole copies fall a little short of two blocks.
  const bool has_paid = entry.copied > entry.bytes + entry.bytes / 2;
  entry.copied += bytes;
  if (entry.state != State::Counting || !has_paid || pinned_bytes_ + entry.bytes > bound)
    return entry.state == State::Pinned;

  // The driver is asked once. It refuses memory that the program has pinned itself, for one.
  entry.state = State::Asked;
  entry.device = device;
  pinned_bytes_ += entry.bytes;
  lock.unlock();
  const bool pinned = driver_.pin(block, entry.bytes, device);
  lock.lock();
  if (pinned)
    entry.state = State::Pinned;
  else
    pinned_bytes_ -= entry.bytes;
  return pinned;
}

#ifdef WEFT_ENABLE_GPU
namespace {

/// On the thread's current GPU, which may be any, the call would start that one.
template <class Call>
bool succeeds_on(int device, const Call& call) {
  int before = device;
  const bool elsewhere = vendor::get_device(&before) == vendor::success && before != device;
  if (elsewhere) (void)vendor::set_device(device);
  const bool succeeded = call() == vendor::success;
  if (!succeeded) vendor::clear_error();
  if (elsewhere) (void)vendor::set_device(before);
  return succeeded;
}

bool pin(void* data, std::size_t bytes, int device) noexcept {
  return succeeds_on(device, [&] { return vendor::pin(data, bytes); });
}

bool unpin(void* data, int device) noexcept {
  return succeeds_on(device, [&] { return vendor::unpin(data); });
}

}  // namespace

Pins& gpu_pins() {
  // Never destroyed, since static Views may be freed after everything else.
  static Pins& pins = *new Pins({pin, unpin});
  return pins;
}
#endif

}  // namespace weft::detail
