// Labelled allocations, and those of Views and staging buffers.
#include <algorithm>
#include <atomic>
#include <memory>
#include <numeric>
#include <weft/dispatch/mirror.hpp>

#include "block_cache.hpp"
#include "fail.hpp"
#include "profile/hooks.hpp"
#include "row.hpp"
#include "slabs.hpp"

#ifdef WEFT_ENABLE_GPU
#include "gpu/runtime.hpp"
#else
#include "debug/device.hpp"
#endif

namespace weft::detail {
namespace {

constexpr std::size_t cache_line = 64;
constexpr std::size_t gpu_alignment = 256;  // What both vendors' allocators promise.
// Arrays that all start on a huge page would meet in the same cache sets at every index, so large
// host arrays start at different offsets.
constexpr std::size_t offsets = 16, offset_step = 4096 + 4 * cache_line;

struct Record : Allocation {
  std::string name;
  std::size_t bytes = 0;
  Block block;
  bool in_slab = false;
  unsigned epoch = 0;  ///< What report_allocation returned.
};

const char* name_of(Memory memory) {
  constexpr const char* names[] = {"host", "GPU", "managed", "pinned"};
  return names[static_cast<int>(memory)];
}

void destroy(Counted* counted) noexcept {
  const std::unique_ptr<Record> record(static_cast<Record*>(counted));
  if (record->block.data == nullptr) return;
  try {
    if (record->destroy_elements != nullptr) record->destroy_elements(*record);
  } catch (const Error&) {
    // The device has failed, which its next wait reports, or the process is ending.
#ifndef WEFT_ENABLE_GPU
    debug::keep_failure(std::current_exception());
#endif
  }
#ifdef WEFT_ENABLE_GPU
  if (record->block.memory != Memory::Host) wait_for_gpus_quietly();
#else
  debug::wait_to_free(record->block.memory);
#endif
  if (is_watched())
    report_deallocation(record->block.memory, record->label, record->data, record->bytes,
                        record->epoch);
  if (record->in_slab)
    gpu_slabs().give(record->block.data, record->block.bytes);
  else
    give_block(record->block);
}

[[noreturn]] void fail_overflow(const char* label, const std::string& shape) {
  fail("cannot allocate ", quote(label), ": the size of ", shape, " overflows");
}

/// With `tries_slab`, a small block is a piece of zeros from the default GPU's slabs.
Shared make_record(Memory memory, [[maybe_unused]] Executor near, const char* label,
                   std::size_t count, std::size_t element_size, std::size_t alignment,
                   bool tries_slab) {
  std::size_t bytes = 0;
  if (__builtin_mul_overflow(count, element_size, &bytes) || bytes > PTRDIFF_MAX)
    fail_overflow(label, join_text(count, " elements of ", element_size, " bytes"));

  auto* const record = new Record;
  record->destroy = destroy;
  Shared owner(record);
  record->name = label;
  record->label = record->name.c_str();
  record->count = count;
  if (bytes == 0) return owner;

  int device = 0;
#ifdef WEFT_ENABLE_GPU
  if (memory != Memory::Host) {
    try {
      device = device_of(activate(is_gpu(near) ? near : Executor{Backend::Gpu}));
    } catch (const Error& error) {
      fail("cannot allocate ", quote(label), " in ", name_of(memory), " memory: ", error.what());
    }
  }
#endif
  alignment = std::max(alignment, cache_line);
  std::size_t room = memory == Memory::Host || alignment > gpu_alignment ? alignment : 0,
              offset = 0;
  if (memory == Memory::Host && bytes >= huge_page_bytes) {
    static std::atomic<std::size_t> turn;
    offset = turn++ % offsets * offset_step;
    room += offsets * offset_step;
  }
  if (memory != Memory::Host) room += -bytes % 4;  // A GPU's narrow atomics swap a whole word.
  if (tries_slab && bytes + room <= Slabs::most_bytes && device == gpu_slabs().device()) {
    record->block = {gpu_slabs().take(bytes + room), bytes + room, memory, device};
    record->in_slab = record->block.data != nullptr;
  }
  if (!record->in_slab) record->block = take_block(memory, device, bytes + room);
  if (record->block.data == nullptr)
    fail("cannot allocate ", bytes, " bytes (", describe_bytes(bytes), ") of ", name_of(memory),
         " memory for ", quote(label), ": Views hold ", describe_bytes(bytes_in_use(memory)),
         " there now");

#ifndef WEFT_ENABLE_GPU
  if (memory != Memory::Host) debug::name_block(memory, record->block.data, record->label);
#endif
  char* const start = static_cast<char*>(record->block.data) + offset;
  record->data = start + (-reinterpret_cast<std::uintptr_t>(start) & (alignment - 1));
  record->bytes = bytes;
  if (is_watched()) record->epoch = report_allocation(memory, record->label, record->data, bytes);
  return owner;
}

}  // namespace

Shared allocate(Memory memory, Executor near, const char* label, std::size_t count,
                std::size_t element_size, std::size_t alignment) {
  return make_record(memory, near, label, count, element_size, alignment, false);
}

Shared allocate_view(const ViewInfo& view, std::size_t alignment, const Executor* order,
                     bool zero) {
  const PhysicalLayout& layout = view.layout;
  std::size_t span = 0;
  if (std::count(layout.extent, layout.extent + layout.rank, 0) == 0) {
    std::size_t size = span = 1;
    for (int d = 0; d < layout.rank; ++d) {
      std::size_t reach = 0;
      if (__builtin_mul_overflow(size, layout.extent[d], &size) ||
          __builtin_mul_overflow(layout.extent[d] - 1, layout.stride[d], &reach) ||
          __builtin_add_overflow(span, reach, &span))
        fail_overflow(view.label, to_string(layout));
    }
  }
  Shared owner = make_record(
      view.memory, order != nullptr ? *order : Executor{}, view.label, span, layout.element_size,
      alignment,
      zero && order == nullptr && view.memory == Memory::Device && is_gpu(default_accelerator));
  if (zero && span > 0) {
    const ViewInfo whole{row_of(allocation_of(owner).data, span, layout.element_size), view.memory,
                         view.label};
    // No earlier work can touch a fresh block, so only the default instance is waited for.
    const Executor own = view.memory == Memory::Device || view.memory == Memory::Managed
                             ? default_accelerator
                             : default_host;
    if (!static_cast<Record&>(allocation_of(owner)).in_slab) {
      const Executor* const filler = order != nullptr ? order : &own;
      const Watch watch(*filler, FreshView{whole});
      fill_bytes(filler, whole, nullptr);
    }
    if (order == nullptr) fence(own);
  }
  return owner;
}

std::size_t padded_pitch(std::size_t extent, std::size_t element_size) {
  const std::size_t unit = 2 * cache_line / std::gcd(2 * cache_line, element_size);
  // Short rows would grow by too much.
  return extent < 4 * unit ? extent : (extent + unit - 1) / unit * unit;
}

PhysicalLayout packed(const PhysicalLayout& layout) {
  int axes[max_rank];
  std::iota(axes, axes + layout.rank, 0);
  std::stable_sort(axes, axes + layout.rank,
                   [&](int a, int b) { return layout.stride[a] < layout.stride[b]; });
  PhysicalLayout result = layout;
  std::size_t step = 1;
  for (int n = 0; n < layout.rank; ++n) {
    result.stride[axes[n]] = step;
    step *= layout.extent[axes[n]];
  }
  return result;
}

Staging::Staging(const ViewInfo& like, Memory memory, std::size_t alignment, Executor near)
    : view{like.layout, memory, like.label} {
  // An axis of stride 0 repeats one element, which is staged once.
  for (int d = 0; d < like.layout.rank; ++d)
    if (like.layout.stride[d] == 0) view.layout.extent[d] = 1;
  view.layout = packed(view.layout);
  owner = allocate_view(view, alignment, &near, false);
  view.layout.data = allocation_of(owner).data;

  ViewInfo source = like;
  std::copy_n(view.layout.extent, max_rank, source.layout.extent);
  copy_bytes(&near, view, source);
  std::copy_n(like.layout.extent, max_rank, view.layout.extent);
  for (int d = 0; d < like.layout.rank; ++d)
    if (like.layout.stride[d] == 0) view.layout.stride[d] = 0;
}

bool moves_as_bytes(const ViewInfo& dst, const ViewInfo& src) {
  const PhysicalLayout &to = dst.layout, &from = src.layout;
  const bool same_elements =
      to.data == from.data && std::equal(to.stride, to.stride + max_rank, from.stride);
  return same_elements || (to.is_contiguous() && from.is_contiguous() && to.same_order(from));
}

}  // namespace weft::detail
