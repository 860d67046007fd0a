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

void Pins::remove(void* block) noexcept {
  const std::lock_guard lock(mutex_);
  const auto node = blocks_.extract(static_cast<char*>(block));
  if (!node || node.mapped().state != State::Pinned) return;
  driver_.unpin(block);
  pinned_bytes_ -= node.mapped().bytes;
}

bool Pins::pin_for_copy(const void* data, std::size_t bytes, std::size_t bound) {
  const auto* const first = static_cast<const char*>(data);
  const std::lock_guard lock(mutex_);
  auto found = blocks_.upper_bound(first);
  if (found == blocks_.begin()) return false;
  auto& [block, entry] = *--found;
  if (std::greater<>()(first + bytes, block + entry.bytes)) return false;

  // A block has some room beyond its View, so two whole copies fall a little short of two blocks.
  const bool has_paid = entry.copied > (copies_before_pin - 1) * entry.bytes + entry.bytes / 2;
  if (entry.state == State::Counting && has_paid && pinned_bytes_ + entry.bytes <= bound) {
    // The driver refuses memory that the program has pinned itself, for one.
    entry.state = driver_.pin(block, entry.bytes) ? State::Pinned : State::Refused;
    if (entry.state == State::Pinned) pinned_bytes_ += entry.bytes;
  }
  entry.copied += bytes;
  return entry.state == State::Pinned;
}

std::size_t Pins::pinned_bytes() const {
  const std::lock_guard lock(mutex_);
  return pinned_bytes_;
}

#ifdef WEFT_ENABLE_GPU
namespace {

bool pin(void* data, std::size_t bytes) noexcept {
  if (vendor::pin(data, bytes) == vendor::success) return true;
  vendor::clear_error();
  return false;
}

void unpin(void* data) noexcept {
  // It fails only after a kernel's fault or a reset of the GPU, or once the process is ending.
  if (vendor::unpin(data) != vendor::success) vendor::clear_error();
}

}  // namespace

Pins& gpu_pins() {
  // Never destroyed, since static Views may be freed after everything else.
  static Pins& pins = *new Pins({pin, unpin});
  return pins;
}
#endif

}  // namespace weft::detail
