#include "slabs.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <weft/view/copy_engine.hpp>

#include "divide_up.hpp"
#include "row.hpp"
#include "settings.hpp"

namespace weft::detail {
namespace {

/// A slab's last granule is never used, so the gaps of neighbouring slabs do not merge.
constexpr std::size_t usable_bytes = Slabs::slab_bytes - Slabs::granule;

std::size_t rounded(std::size_t bytes) { return divide_up(bytes, Slabs::granule) * Slabs::granule; }

/// Where a piece starts, from `first` on. A GPU spreads an aligned 16 KiB evenly over its last
/// cache, and atomics on a small array that lies across two such blocks can take twice as long.
char* start_of(std::size_t bytes, char* first) {
  std::size_t alignment = 16 << 10;
  while (-bytes % alignment > bytes / 16) alignment /= 2;  // A row of such pieces wastes little.
  return first + (-reinterpret_cast<std::uintptr_t>(first) & (alignment - 1));
}

bool fits(std::size_t bytes, char* begin, const char* end) {
  return std::cmp_greater_equal(end - start_of(bytes, begin), bytes);
}

}  // namespace

void* Slabs::take(std::size_t bytes) {
  bytes = rounded(bytes);
  const std::lock_guard lock(mutex_);
  if (!fits(bytes, stock_, stock_end_) && !restock(bytes)) return nullptr;
  char* const piece = start_of(bytes, stock_);
  add_gap(std::exchange(stock_, piece + bytes), piece);
  return piece;
}

void Slabs::give(void* data, std::size_t bytes) noexcept {
  const std::lock_guard lock(mutex_);
  add_gap(static_cast<char*>(data), static_cast<char*>(data) + rounded(bytes));
}

void Slabs::drop_stock() noexcept {
  const std::lock_guard lock(mutex_);
  add_gap(std::exchange(stock_, stock_end_), stock_end_);
}

/// Takes the next gap that fits, however small, so a few lasting pieces never hold many slabs.
bool Slabs::restock(std::size_t bytes) {
  add_gap(std::exchange(stock_, stock_end_), stock_end_);
  const auto serves = [&](const auto& gap) { return fits(bytes, gap.first, gap.second); };
  auto gap = std::find_if(gaps_.upper_bound(stock_end_), gaps_.end(), serves);
  if (gap == gaps_.end()) gap = std::find_if(gaps_.begin(), gaps_.end(), serves);
  if (gap == gaps_.end()) {
    if (!would_keep({nullptr, slab_bytes, memory_, device_})) return false;
    const Block slab = take_block(memory_, device_, slab_bytes);
    auto* const begin = static_cast<char*>(slab.data);
    if (begin == nullptr) return false;
    slabs_.emplace(begin, slab);
    gap = gaps_.emplace(begin, begin + usable_bytes).first;
  }
  const auto [begin, end] = *gap;
  fill_bytes(&filler_, {row_of(begin, end - begin, 1), memory_, "slab of small Views"}, nullptr);
  fence(filler_);
  gaps_.erase(gap);
  stock_ = begin, stock_end_ = end;
  return true;
}

void Slabs::add_gap(char* begin, char* end) {
  if (begin == end) return;
  if (const auto after = gaps_.extract(end)) end = after.mapped();
  if (auto before = gaps_.lower_bound(begin);
      before != gaps_.begin() && (--before)->second == begin) {
    begin = gaps_.extract(before).key();
  }
  if (end - begin == usable_bytes)
    give_block(slabs_.extract(begin).mapped());
  else
    gaps_.emplace(begin, end);
}

Slabs& gpu_slabs() {
  // Never destroyed, since static Views may be freed after everything else.
  static Slabs& slabs = *new Slabs(Memory::Device, settings().device, {Backend::Gpu});
  return slabs;
}

}  // namespace weft::detail
