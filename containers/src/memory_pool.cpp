#include <algorithm>
#include <bit>
#include <ostream>
#include <weft/memory_pool/report.hpp>

#include "fail.hpp"

namespace weft::detail {
namespace {

unsigned exponent_above(std::size_t bytes) { return bytes > 1 ? std::bit_width(bytes - 1) : 0; }
std::size_t bytes_of(unsigned exponent) { return std::size_t{1} << exponent; }

}  // namespace

PoolShape shape_pool(const char* label, std::size_t capacity, std::size_t min_block,
                     std::size_t max_block, std::size_t superblock) {
  const auto refuse = [&](const auto&... why) { fail("MemoryPool ", quote(label), ": ", why...); };
  // Counts of blocks and of superblocks fit an int, with room for claims that will be refused.
  constexpr unsigned most_count = 30, most_bytes = 60;
  if (const std::size_t size = std::max({capacity, min_block, max_block, superblock});
      size > bytes_of(most_bytes))
    refuse("a size of ", static_cast<std::ptrdiff_t>(size), " bytes is out of range");

  // By default, blocks are from 64 bytes to 4 KiB. Superblocks have up to 1 MiB, and are many
  // enough for each block size to have some. A default gives way to the sizes that are stated.
  const auto given_or = [](std::size_t bytes, unsigned otherwise) {
    return bytes != 0 ? exponent_above(bytes) : otherwise;
  };
  const unsigned share = exponent_above(capacity / 16);
  PoolShape shape;
  shape.min_block =
      given_or(min_block, std::min({6U, given_or(max_block, 6), given_or(superblock, 6)}));
  shape.max_block = given_or(
      max_block,
      std::max(shape.min_block, std::min(12U, given_or(superblock, exponent_above(capacity)))));
  shape.superblock = given_or(superblock, std::max(shape.max_block, std::min(20U, share)));
  if (shape.min_block > shape.max_block)
    refuse("its smallest blocks, of ", bytes_of(shape.min_block), " bytes, exceed its largest, of ",
           bytes_of(shape.max_block));
  if (shape.max_block > shape.superblock)
    refuse("its largest blocks, of ", bytes_of(shape.max_block),
           " bytes, exceed its superblocks, of ", bytes_of(shape.superblock));
  if (shape.superblock - shape.min_block > most_count)
    refuse("a superblock of ", bytes_of(shape.superblock), " bytes would hold more than 2^",
           most_count, " blocks of ", bytes_of(shape.min_block));
  const std::size_t count = (capacity + bytes_of(shape.superblock) - 1) >> shape.superblock;
  if (count > bytes_of(most_count))
    refuse(capacity, " bytes would need more than 2^", most_count, " superblocks of ",
           bytes_of(shape.superblock));
  shape.superblocks = static_cast<unsigned>(count);
  shape.words = ((1U << (shape.superblock - shape.min_block)) + 31) / 32;
  return shape;
}

PoolUsage pool_usage(const PoolShape& shape, const unsigned long long* states) {
  PoolUsage usage{shape.superblocks * bytes_of(shape.superblock), shape.superblocks,
                  bytes_of(shape.superblock), bytes_of(shape.max_block), bytes_of(shape.min_block)};
  for (unsigned n = 0; n < shape.superblocks; ++n) {
    const SuperblockState state{states[n]};
    if (state.claims() == 0) continue;
    const std::size_t vacant = bytes_of(shape.superblock - state.block()) - state.claims();
    ++usage.consumed_superblocks;
    usage.consumed_blocks += state.claims();
    usage.consumed_bytes += state.claims() * bytes_of(state.block());
    usage.reserved_blocks += vacant;
    usage.reserved_bytes += vacant * bytes_of(state.block());
  }
  return usage;
}

void print_pool(std::ostream& out, const char* label, const PoolShape& shape,
                const unsigned long long* states) {
  out << "MemoryPool " << quote(label) << ": " << shape.superblocks << " superblocks of "
      << describe_bytes(bytes_of(shape.superblock)) << '\n';
  for (unsigned n = 0; n < shape.superblocks; ++n)
    if (const SuperblockState state{states[n]}; state.claims() > 0)
      out << "  superblock " << n << ": " << state.claims() << " of "
          << bytes_of(shape.superblock - state.block()) << " blocks of " << bytes_of(state.block())
          << " bytes in use\n";
}

void throw_pool_misuse(const char* label, const char* problem, std::size_t bytes,
                       std::size_t limit) {
  fail("MemoryPool ", quote(label), ": ", problem, in_running_kernel(), " (", bytes,
       " bytes given; its largest blocks have ", limit, ')');
}

}  // namespace weft::detail
