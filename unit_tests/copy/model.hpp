// Runs the copy engine beside a plain loop, and compares every byte of the blocks that it works in.
#pragma once

#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>
#include <weft/backend/gpu/vendor.hpp>

#include "copy/layouts.hpp"
#include "support/test.hpp"

namespace test {

using weft::detail::Executor;
using weft::detail::Memory;
using Bytes = std::vector<unsigned char>;

inline std::vector<Memory> memories() {
  if (!has_gpu()) return {Memory::Host};
  return {Memory::Host, Memory::Device, Memory::Managed, Memory::Pinned};
}

inline Bytes random_bytes(std::size_t count, std::uint64_t seed) {
  Bytes bytes(count + 3);
  for (std::size_t at = 0; at < count; at += 4) {
    const std::uint32_t word = noise(at + (seed << 40));
    std::memcpy(&bytes[at], &word, 4);
  }
  bytes.resize(count);
  return bytes;
}

/// A layout, and the distance in bytes of its first element from an aligned address.
struct Placed {
  weft::PhysicalLayout layout;
  std::size_t skew = 0;

  std::size_t end() const { return skew + layout.span() * layout.element_size; }
};

/// Random bytes in some memory, with guards at both ends, and the bytes that they should be.
class Block {
 public:
  Block(Memory memory, std::size_t bytes, std::uint64_t seed)
      : memory_(memory),
        model_(random_bytes(bytes + 2 * guard, seed)),
        owner_(weft::detail::allocate(memory, {}, "block", model_.size(), 1)) {
    move(data(), model_.data());
  }

  weft::detail::ViewInfo info(Placed placed) const {
    placed.layout.data = data() + guard + placed.skew;
    return {placed.layout, memory_, "block"};
  }

  unsigned char* model(const Placed& placed) { return &model_[guard + placed.skew]; }

  bool matches_model() const {
    Bytes actual(model_.size());
    move(actual.data(), data());
    return actual == model_;
  }

 private:
  static constexpr std::size_t guard = 256;

  unsigned char* data() const {
    return static_cast<unsigned char*>(weft::detail::allocation_of(owner_).data);
  }

  /// Not by the engine, whose faults could cancel out.
  void move(void* to, const void* from) const {
    if (weft::detail::host_can_access(memory_)) {
      std::memcpy(to, from, model_.size());
      return;
    }
#ifdef WEFT_ENABLE_GPU
    namespace vendor = weft::detail::vendor;
    REQUIRE(vendor::copy(to, from, model_.size(), nullptr) == vendor::success);
    REQUIRE(vendor::wait_for_stream(nullptr) == vendor::success);
#endif
  }

  Memory memory_;
  Bytes model_;
  weft::detail::Shared owner_;
};

/// Checks copy(the destination, the source). The two blocks may be one.
template <class Copy>
void check_copy_by(const Copy& copy, Block& to, const Placed& dst, Block& from, const Placed& src) {
  INFO("to " << dst.layout << " at " << dst.skew << ", memory " << int(to.info(dst).memory));
  INFO("from " << src.layout << " at " << src.skew << ", memory " << int(from.info(src).memory));
  const Bytes before(from.model(src), from.model(src) + (src.end() - src.skew));
  for_each_element(dst.layout, src.layout, [&](std::size_t a, std::size_t b) {
    std::memcpy(to.model(dst) + a, &before[b], dst.layout.element_size);
  });
  copy(to.info(dst), from.info(src));
  REQUIRE(to.matches_model());
  REQUIRE(from.matches_model());
}

inline void check_copy(const Executor* order, Block& to, const Placed& dst, Block& from,
                       const Placed& src) {
  const auto copy = [order](const auto& target, const auto& source) {
    weft::detail::copy_bytes(order, target, source);
    if (order != nullptr) weft::detail::fence(*order);
  };
  check_copy_by(copy, to, dst, from, src);
}

inline void check_copy(const Executor* order, Memory to, const Placed& dst, Memory from,
                       const Placed& src) {
  Block target(to, dst.end(), 1), source(from, src.end(), 2);
  check_copy(order, target, dst, source, src);
}

/// The value repeats every `period` bytes; with a period of 0 it is null.
inline void check_fill(const Executor* order, Memory memory, const Placed& dst,
                       std::size_t period) {
  INFO("fill " << dst.layout << " at " << dst.skew << ", memory " << int(memory));
  Block block(memory, dst.end(), 1);
  const Bytes pattern = random_bytes(period, 2);
  Bytes value(dst.layout.element_size);
  for (std::size_t at = 0; at < value.size() && period > 0; ++at) value[at] = pattern[at % period];
  for_each_element(dst.layout, dst.layout, [&](std::size_t at, std::size_t /*same*/) {
    std::memcpy(block.model(dst) + at, value.data(), value.size());
  });
  weft::detail::fill_bytes(order, block.info(dst), period > 0 ? value.data() : nullptr);
  std::fill(value.begin(), value.end(), 0xEE);  // The call has read it, though its work may go on.
  if (order != nullptr) weft::detail::fence(*order);
  REQUIRE(block.matches_model());
}

}  // namespace test
