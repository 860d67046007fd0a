#include "copy/host_traffic.hpp"

#include <algorithm>

namespace weft::detail::copy {
namespace {

/// Enough lines to cover the latency of memory.
constexpr Index lines_ahead = 64;

void prefetch(const std::byte* from, Index offset) {
  // The address may lie beyond the View, where a pointer may not.
  const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(from) + offset;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  __builtin_prefetch(reinterpret_cast<const void*>(address), 0, 2);
}

}  // namespace

Prefetcher::Prefetcher(const Plan& tile) {
  // Axes that leave no line of the source out make a row.
  Plan rows = tile;
  const PerAxis<int> order = source_order(tile);
  for (int k = 0; k < tile.rank && tile.axis[order[k]].from <= rows.run + line_bytes; ++k) {
    Axis& axis = rows.axis[order[k]];
    rows.run += (axis.extent - 1) * axis.from;
    axis.extent = 1;
  }
  const Index length = divide_up(rows.run - 1, line_bytes) + 1, count = rows.runs();
  const Index band = std::max<Index>(8, line_bytes / tile.run);
  // A few rows may all be read side by side.
  const bool abreast = count <= std::max<Index>(band, 16);
  lines_.resize(count * length);
  Cursor at;
  for (Index row = 0; row < count; ++row, at.advance(rows)) {
    for (Index line = 0; line < length; ++line) {
      lines_[abreast ? line * count + row : row * length + line] =
          at.from + std::min(line * line_bytes, rows.run - 1);
    }
  }
  lead_ = std::min(count * length, (abreast ? count : band * length) + lines_ahead);
}

void Prefetcher::aim(const Plan& tile, const std::byte* next) {
  from_ = tile.from, next_ = next;
  fetched_ = lead_, due_ = lead_ << 16;
  pace_ = divide_up(std::ssize(lines_) << 16, tile.bytes());
}

void Prefetcher::follow(Index bytes) {
  due_ += bytes * pace_;
  const Index count = std::ssize(lines_), end = std::min(due_ >> 16, count + lead_);
  Index at = fetched_;
  for (; at < std::min(end, count); ++at) prefetch(from_, lines_[at]);
  for (; at < end; ++at) prefetch(next_, lines_[at - count]);
  fetched_ = at;
}

void Drain::start(const Plan& rows, const Plan* next) {
  const bool continued =
      next != nullptr && next->to == rows.to + rows.run && rows.run >= line_bytes &&
      next->run >= line_bytes &&
      std::equal(rows.axis, rows.axis + rows.rank, next->axis, next->axis + next->rank);
  inherits_ = heir_ != 0;
  heir_ = continued ? next->from - rows.from : 0;
  rows_ = rows;
  busy_ = true;
}

[[WEFT_VECTOR_TARGET]] void Drain::follow(Index bytes) {
  const Index run = rows_.run, last = run - line_bytes, heir = heir_;
  while (busy_ && bytes > 0) {
    std::byte* const to = rows_.to + row_.to;
    const std::byte* const from = rows_.from + row_.from;
    const Index skew = bytes_into_line(to);
    Index at = done_ - skew;
    if (at < 0 && !inherits_) {
      at += line_bytes;
      std::memcpy(to, from, std::min(at, run));
    }
    for (; at <= last && bytes > 0; at += line_bytes, bytes -= line_bytes)
      stream_line(to + at, from + at);
    if (at <= last) {
      done_ = at + skew;
      return;
    }
    if (heir != 0) {
      std::memcpy(const_cast<std::byte*>(from) + heir - line_bytes, from + last, line_bytes);
    } else if (at < run) {
      std::memcpy(to + at, from + at, run - at);
    }
    done_ = 0;
    busy_ = row_.advance(rows_);
  }
}

void Drain::finish() {
  while (busy_) follow(rows_.bytes());
}

}  // namespace weft::detail::copy
