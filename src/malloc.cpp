// Raw allocations: those whose owner is a table here, and not a View.
#include <algorithm>
#include <mutex>
#include <unordered_map>
#include <weft/space/allocation.hpp>
#include <weft/space/gpu_spaces.hpp>
#include <weft/view/copy_engine.hpp>

#include "fail.hpp"
#include "row.hpp"

#ifdef WEFT_ENABLE_GPU
#include "gpu/runtime.hpp"
#endif

namespace weft::detail {
namespace {

struct Entry {
  Memory memory;
  Shared owner;
};

struct Table {
  std::mutex mutex;
  std::unordered_map<void*, Entry> entries;
};

/// Never destroyed, since a static object's destructor may free.
Table& table() {
  static Table& all = *new Table;
  return all;
}

/// A share of the allocation at `data`; with `take`, the table's own.
Shared find(const char* operation, Memory memory, void* data, bool take) {
  const std::lock_guard lock(table().mutex);
  const auto found = table().entries.find(data);
  if (found == table().entries.end())
    fail(operation, ": ", data,
         " did not come from Weft's malloc or allocate, or is freed already");
  Shared owner = found->second.owner;
  if (found->second.memory != memory)
    fail(operation, ": ", quote(owner.label()), " was allocated in another memory space");
  if (take) table().entries.erase(found);
  return owner;
}

ViewInfo as_bytes(Memory memory, const void* data, std::size_t bytes) {
  return {row_of(data, bytes, 1), memory, ""};
}

}  // namespace

void* allocate_raw(Memory memory, Executor near, const char* label, std::size_t bytes) {
  if (bytes == 0) return nullptr;
  const Shared owner = allocate(memory, near, label, bytes, 1);
  void* const data = allocation_of(owner).data;
  const std::lock_guard lock(table().mutex);
  table().entries.emplace(data, Entry{memory, owner});
  return data;
}

void* reallocate_raw(Memory memory, void* data, std::size_t bytes) {
  if (data == nullptr) return allocate_raw(memory, {}, "", bytes);
  const Shared old = find("realloc", memory, data, false);
  Executor near;
#ifdef WEFT_ENABLE_GPU
  if (memory != Memory::Host) near = executor_near(data);
#endif
  void* const moved = allocate_raw(memory, near, old.label(), bytes);
  const std::size_t kept = std::min(bytes, allocation_of(old).count);
  copy_bytes(nullptr, as_bytes(memory, moved, kept), as_bytes(memory, data, kept));
  free_raw(memory, data);
  return moved;
}

void free_raw(Memory memory, void* data) {
  if (data != nullptr) find("free", memory, data, true);
}

}  // namespace weft::detail
