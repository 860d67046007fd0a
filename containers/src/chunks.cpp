// The chunks of a DynamicView. Those that one resize adds share allocations, so that growing asks
// the allocator seldom, and a copy moves long runs.
#include <algorithm>
#include <bit>
#include <vector>
#include <weft/view_kinds/chunks.hpp>

#include "fail.hpp"
#include "row.hpp"

namespace weft::detail {
namespace {

// Shrinking frees only whole allocations, so this bounds what it leaves unused.
constexpr std::size_t most_block_bytes = std::size_t{16} << 20;
// Beyond any memory, and small enough that rounding up cannot overflow.
constexpr std::size_t most_elements = std::size_t{1} << 62;

/// One allocation, which holds the chunks [first, end).
struct ChunkBlock {
  Shared owner;
  std::size_t first, end;
};

struct ChunkRecord : Counted {
  std::string name;
  Memory memory = Memory::Host;
  std::size_t element_size = 0;
  AllocateChunks allocate_chunks = nullptr;
  Shared table, gpu_table;
  std::vector<ChunkBlock> blocks;
};

ChunkRecord& record_of(const Shared& owner) { return *static_cast<ChunkRecord*>(owner.record()); }

/// Copies the slots [first, end) to the GPU's table, if there is one, and waits.
void upload(const ChunkSlot* table, ChunkSlot* gpu_table, std::size_t first, std::size_t end) {
  if (gpu_table == nullptr || end <= first) return;
  copy_bytes(nullptr, {row_of(gpu_table + first, end - first, sizeof(ChunkSlot)), Memory::Device},
             {row_of(table + first, end - first, sizeof(ChunkSlot)), Memory::Host});
}

}  // namespace

Chunks::Chunks(const char* label, Memory memory, Executor near, std::size_t element_size,
               AllocateChunks allocate_chunks, std::size_t min_chunk_size, std::size_t max_extent) {
  if (min_chunk_size > most_elements || max_extent > most_elements)
    fail("DynamicView ", quote(label), ": the chunk size ",
         static_cast<std::ptrdiff_t>(min_chunk_size), " or the greatest extent ",
         static_cast<std::ptrdiff_t>(max_extent), " is negative or too large");
  shift_ = std::countr_zero(std::bit_ceil(min_chunk_size));
  const std::size_t count = 1 + ((max_extent + chunk_size() - 1) >> shift_), stride = 1;

  auto* const record = new ChunkRecord;
  record->destroy = [](Counted* dying) noexcept { delete static_cast<ChunkRecord*>(dying); };
  const Shared shared(record);
  record->name = label;
  record->label = record->name.c_str();
  record->memory = memory;
  record->element_size = element_size;
  record->allocate_chunks = allocate_chunks;
  record->table = allocate(Memory::Host, {}, label, count, sizeof(ChunkSlot));
  table_ = ViewAccess::assemble<decltype(table_)>(
      static_cast<ChunkSlot*>(allocation_of(record->table).data), &count, &stride, shared);
  table_(0).size = 0;
  if (memory != Memory::Host) {
    record->gpu_table = allocate(Memory::Device, near, label, count, sizeof(ChunkSlot));
    gpu_table_ = static_cast<ChunkSlot*>(allocation_of(record->gpu_table).data);
    upload(table_.data(), gpu_table_, 0, 1);
  }
}

void Chunks::resize(std::size_t size) const {
  if (owner().was_moved()) fail("resize_serial: this DynamicView was moved from");
  if (size > max_chunks() << shift_)
    fail("resize_serial of ", quote(owner().label()), ": the size ",
         static_cast<std::ptrdiff_t>(size), " is outside [0, ", max_chunks() << shift_,
         "], which its constructor set");
  if (size == this->size()) return;
  ChunkRecord& record = record_of(owner());
  if (record.memory != Memory::Host) fence_all();

  std::vector<ChunkBlock>& blocks = record.blocks;
  const std::size_t had = blocks.empty() ? 0 : blocks.back().end;
  const std::size_t needed = (size + chunk_size() - 1) >> shift_;
  const std::size_t per_block =
      std::max<std::size_t>(1, most_block_bytes / record.element_size >> shift_);
  std::vector<ChunkBlock> added;
  for (std::size_t first = had; first < needed; first += per_block) {
    const std::size_t count = std::min(per_block, needed - first);
    added.push_back(
        {record.allocate_chunks(record.label, count << shift_, gpu_table_), first, first + count});
    char* const data = static_cast<char*>(allocation_of(added.back().owner).data);
    for (std::size_t n = 0; n < count; ++n)
      table_(1 + first + n).chunk = data + (n << shift_) * record.element_size;
  }
  blocks.insert(blocks.end(), added.begin(), added.end());
  while (!blocks.empty() && blocks.back().first >= needed) blocks.pop_back();

  table_(0).size = size;
  upload(table_.data(), gpu_table_, 1 + had, 1 + needed);
  upload(table_.data(), gpu_table_, 0, 1);
}

ChunkRun Chunks::run_from(std::size_t first) const {
  const ChunkRecord& record = record_of(owner());
  const ChunkBlock& block =
      *std::partition_point(record.blocks.begin(), record.blocks.end(),
                            [&](const ChunkBlock& b) { return b.end << shift_ <= first; });
  return {static_cast<char*>(allocation_of(block.owner).data) +
              (first - (block.first << shift_)) * record.element_size,
          std::min(size(), block.end << shift_) - first};
}

}  // namespace weft::detail
