// The copy engine's entry: checks, waits, overlap, and the choice between the host and a GPU.
#include <algorithm>
#include <weft/dispatch/watch.hpp>
#include <weft/space/allocation.hpp>
#include <weft/view/copy_engine.hpp>

#include "copy/gpu.hpp"
#include "copy/host.hpp"
#include "fail.hpp"

#ifndef WEFT_ENABLE_GPU
#include "debug/device.hpp"
#endif

namespace weft::detail {
namespace copy {
namespace {

/// The temporary of a copy that shifts elements within one array.
constexpr Index shift_bytes = Index{32} << 20;

/// Where a call runs, and what it waits for.
class Route {
 public:
  explicit Route(const Executor* order)
      : order_(order != nullptr ? *order : default_host), stated_(order != nullptr) {
    if (!stated_) fence_all();
  }

  void copy(const Plan& plan, const ViewInfo& dst, Memory from) const {
#ifdef WEFT_ENABLE_GPU
    if (needs_gpu(dst.memory, from)) return transfer(order_, plan, dst.memory, from);
#else
    if (needs_gpu(dst.memory, from))
      return debug::transfer(order_, plan, dst.memory, from, *dst.label != '\0');
#endif
    host_copy(host_threads(), plan, stores_for(2 * plan.bytes()));
  }

  void fill(const Plan& plan, Memory to, Pattern pattern) const {
#ifdef WEFT_ENABLE_GPU
    if (needs_gpu(to, to)) return transfer(order_, plan, to, pattern);
#else
    if (needs_gpu(to, to)) return debug::transfer(order_, plan, pattern);
#endif
    host_fill(host_threads(), plan, pattern, stores_for(plan.bytes()));
  }

  /// A block in the same memory as the View's.
  Shared temporary(const ViewInfo& like, Index bytes) const {
    Executor near = order_;
#ifdef WEFT_ENABLE_GPU
    if (like.memory == Memory::Device) near = gpu_for(order_, like.memory, like.layout.data);
#endif
    const std::string label = "deep_copy's temporary for the overlapping " + quote(like.label);
    return allocate(like.memory, near, label.c_str(), bytes, 1);
  }

 private:
  /// Memory that both reach goes to the stated instance. With none, managed memory stays on the
  /// GPU.
  bool needs_gpu(Memory to, Memory from) const {
    if (!host_can_access(to) || !host_can_access(from)) return true;
    if (!gpu_can_access(to) || !gpu_can_access(from)) return false;
    if (stated_) return is_accelerator(order_.backend);
    return to == Memory::Managed || from == Memory::Managed;
  }

  /// The threads for host work, which comes after what a GPU instance has queued.
  Executor host_threads() const {
    if (!is_accelerator(order_.backend)) return order_;
    fence(order_);
    return default_host;
  }

  Executor order_;
  bool stated_;
};

/// A View that was never allocated has a size all the same if its extents are static.
bool is_empty(const ViewInfo& view) {
  return view.layout.data == nullptr || view.layout.size() == 0;
}

bool same_strides(const Plan& plan) {
  return std::all_of(plan.axis, plan.axis + plan.rank,
                     [](const Axis& axis) { return axis.to == axis.from; });
}

/// Whether addresses in the destination rise in the order of the plan's indices.
bool ascends(const Plan& plan) {
  Index span = plan.run;
  for (int d = 0; d < plan.rank; ++d) {
    if (plan.axis[d].to < span) return false;
    span += (plan.axis[d].extent - 1) * plan.axis[d].to;
  }
  return true;
}

/// A shift goes piece by piece, starting at the end that it moves towards. Any other overlap needs
/// the whole source in the temporary.
void copy_overlapping(const Route& route, const Plan& plan, const ViewInfo& dst, Memory from) {
  const bool shift = same_strides(plan) && ascends(plan);
  const Index bytes = shift ? std::min(shift_bytes, plan.bytes()) : plan.bytes();
  const Shared temporary = route.temporary(dst, bytes);
  std::vector<Plan> pieces = cut(plan, bytes);
  if (plan.to > plan.from) std::reverse(pieces.begin(), pieces.end());
  for (const Plan& piece : pieces) {
    auto [in, out] = through(static_cast<std::byte*>(allocation_of(temporary).data), piece);
    in.simplify();
    out.simplify();
    route.copy(in, dst, from);
    route.copy(out, dst, dst.memory);
  }
}

/// A value that repeats within itself, as zero does, has a period that fits a machine word.
Pattern pattern_of(const void* value, Index size) {
  static constexpr std::byte zero{};
  if (value == nullptr) return {&zero, 1};
  const auto* const bytes = static_cast<const std::byte*>(value);
  const auto has_period = [&](Index period) {
    return size % period == 0 && std::equal(bytes + period, bytes + size, bytes);
  };
  for (const Index period : {1, 2, 4, 8, 16}) {
    if (period < size && has_period(period)) return {bytes, period};
  }
  return {bytes, size};
}

}  // namespace
}  // namespace copy

void require_same_extents(const char* operation, const ViewInfo& dst, const ViewInfo& src) {
  for (int d = 0; d < max_rank; ++d) {
    if (dst.layout.extent[d] == src.layout.extent[d]) continue;
    fail(operation, ": the extents differ on axis ", d, ": the destination ", quote(dst.label),
         " has ", dst.layout.extent[d], " (", dst.layout, "), but the source ", quote(src.label),
         " has ", src.layout.extent[d], " (", src.layout, ")");
  }
}

void copy_bytes(const Executor* order, const ViewInfo& dst, const ViewInfo& src) {
  require_same_extents("deep_copy", dst, src);
  const copy::Route route(order);
  if (copy::is_empty(dst) || copy::is_empty(src)) return;
  const copy::Plan plan = copy::make_plan(dst.layout, src.layout);
  if (plan.to == plan.from && copy::same_strides(plan)) return;
  const Watch watch(order, dst, &src);
  if (dst.layout.overlaps(src.layout)) return copy::copy_overlapping(route, plan, dst, src.memory);
  route.copy(plan, dst, src.memory);
}

void fill_bytes(const Executor* order, const ViewInfo& dst, const void* value) {
  const copy::Route route(order);
  if (copy::is_empty(dst)) return;
  const Watch watch(order, dst, nullptr);
  route.fill(copy::make_plan(dst.layout, dst.layout), dst.memory,
             copy::pattern_of(value, static_cast<copy::Index>(dst.layout.element_size)));
}

}  // namespace weft::detail
