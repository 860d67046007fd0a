// Checks a sort's arguments, and brings strided Views to the radix sorts as contiguous ones.
#include <algorithm>
#include <weft/dispatch/watch.hpp>
#include <weft/space/allocation.hpp>

#include "fail.hpp"
#include "sort/job.hpp"

#ifndef WEFT_ENABLE_GPU
#include "debug/device.hpp"
#endif

namespace weft::detail::sorting {
namespace {

/// The elements of a View, side by side: in place if they already are, or else in a copy.
class Packed {
 public:
  Packed(Executor executor, const ViewInfo& view)
      : executor_(executor), view_(view), packed_(view) {
    if (view.layout.rank == 0 || view.layout.stride[0] == 1) return;
    packed_.memory = is_gpu(executor) ? Memory::Device : Memory::Host;
    owner_ = allocate(packed_.memory, executor, "weft::sort", view.layout.extent[0],
                      view.layout.element_size);
    packed_.layout.data = allocation_of(owner_).data;
    packed_.layout.stride[0] = 1;
    copy_bytes(&executor_, packed_, view_);
  }

  void* data() const { return const_cast<void*>(packed_.layout.data); }
  void write_back() const {
    if (data() != view_.layout.data) copy_bytes(&executor_, view_, packed_);
  }

 private:
  Executor executor_;
  ViewInfo view_, packed_;
  Shared owner_;
};

}  // namespace

void radix_sort(Executor executor, KeyKind kind, const ViewInfo& keys, const ViewInfo& values,
                int bits) {
#ifndef WEFT_ENABLE_GPU
  if (executor.backend == Backend::Debug)
    return debug::enqueue(executor, [=] { radix_sort({}, kind, keys, values, bits); });
#endif
  const Watch watch("weft::sort", executor, keys.layout.extent[0]);
  const Packed packed_keys(executor, keys), packed_values(executor, values);
  const Job job{executor,
                kind,
                std::min(bits, 8 * static_cast<int>(keys.layout.element_size)),
                keys.layout.extent[0],
                keys.layout.element_size,
                values.layout.element_size,
                packed_keys.data(),
                packed_values.data()};
#ifdef WEFT_ENABLE_GPU
  if (is_gpu(executor)) sort_on_gpu(job);
#endif
  if (!is_gpu(executor)) sort_on_host(job);
  packed_keys.write_back();
  packed_values.write_back();
}

void require_pairs(const ViewInfo& keys, const ViewInfo& values) {
  if (keys.layout.extent[0] != values.layout.extent[0])
    fail("sort_by_key: there are ", keys.layout.extent[0], " keys in ", quote(keys.label), ", but ",
         values.layout.extent[0], " values in ", quote(values.label));
  if (keys.layout.overlaps(values.layout))
    fail("sort_by_key: the keys ", quote(keys.label), " (", keys.layout, ") overlap the values ",
         quote(values.label), " (", values.layout, ")");
}

void require_range(const ViewInfo& keys, std::size_t begin, std::size_t end) {
  if (begin > end || end > keys.layout.extent[0])
    fail("sort: [", static_cast<std::ptrdiff_t>(begin), ", ", static_cast<std::ptrdiff_t>(end),
         ") is no range of ", quote(keys.label), ", whose extent is ", keys.layout.extent[0]);
}

}  // namespace weft::detail::sorting
