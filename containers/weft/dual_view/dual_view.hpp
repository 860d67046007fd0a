// DualView: a View, its host mirror, and a record of which of the two is newer.
#pragma once

#include <weft/containers/misuse.hpp>
#include <weft/dispatch/watch.hpp>
#include <weft/dual_view/sync_state.hpp>
#include <weft/dual_view/types.hpp>
#include <weft/view.hpp>

namespace weft {
namespace detail {
struct DualCopy;
}

/// It takes a View's template arguments. Where the host can use that memory, both sides are the
/// same elements, and no copy is ever pending. Copies and subviews share the record.
template <class DataType, class... Properties>
class DualView : public detail::DualViewTypes<DataType, Properties...> {
  using Types = detail::DualViewTypes<DataType, Properties...>;
  using Side = detail::DualSide;
  using NoSpace = detail::NoSpace;
  static constexpr bool two_memories = detail::needs_host_copy<typename Types::memory_space>;

  /// A space, or a View type, names the device's side if it has that side's execution space.
  template <class Space>
  static constexpr Side side_of =
      std::is_same_v<typename Space::execution_space, typename Types::execution_space>
          ? Side::Device
          : Side::Host;

 public:
  using t_dev = typename Types::t_dev;
  using t_host = typename Types::t_host;
  static constexpr bool impl_dualview_is_single_device = !two_memories;

  t_dev d_view;
  t_host h_view;

  DualView() = default;

  /// Allocates both sides. `what` is a label or view_alloc(...); the shape is extents or a layout.
  template <detail::Allocates<typename t_dev::pointer_type> What, class... Shape>
  explicit DualView(What&& what, Shape... shape) {
    if constexpr (detail::is_alloc_options<std::remove_cvref_t<What>>)
      allocate(what, shape...);
    else
      allocate(view_alloc(what), shape...);
  }

  /// Takes the two to be in step. Throws Error if their extents differ, or if there is one memory
  /// and they are not the same elements.
  DualView(const t_dev& device, const t_host& host) : d_view(device), h_view(host) {
    detail::require_dual_pair(detail::info_of(device), detail::info_of(host), !two_memories);
    if constexpr (two_memories) {
      state_ = State(weft::view_alloc(Serial(), device.label()));
      state_().whole_size = host.size();
    }
  }

  template <class D, class... P>
  requires detail::can_refer_to<typename Types::traits, ViewTraits<D, P...>>  //
      WEFT_FUNCTION DualView(const DualView<D, P...>& other)
      : d_view(other.d_view), h_view(other.h_view), state_(other.state_) {}

  /// The same as subview(other, slices...).
  template <class D, class... P, class Slice, class... Slices>
  DualView(const DualView<D, P...>& other, Slice slice, Slices... slices)
      : d_view(other.d_view, slice, slices...),
        h_view(other.h_view, slice, slices...),
        state_(other.state_) {}

  WEFT_FUNCTION const t_dev& view_device() const { return d_view; }
  WEFT_FUNCTION const t_host& view_host() const { return h_view; }
  template <class Space>
  WEFT_FUNCTION auto view() const {
    if constexpr (side_of<Space> == Side::Device) {
      return d_view;
    } else {
      static_assert(SpaceAccessibility<Space, typename t_host::memory_space>::accessible,
                    "DualView::view: this space can access neither side");
      return h_view;
    }
  }
  /// 1 for the device's side and 0 for the host's; -1 if nothing tells them apart.
  template <class Space>
  static constexpr int get_device_side() {
    if (std::is_same_v<typename t_dev::device_type, typename t_host::device_type>) return -1;
    return side_of<Space> == Side::Device ? 1 : 0;
  }

  /// Marks a side as the newer. Under WEFT_CHECKED, throws Error if the other has unsaved changes.
  void modify_host() const { mark(Side::Host); }
  void modify_device() const { mark(Side::Device); }
  template <class Space>
  void modify() const {
    mark(side_of<Space>);
  }
  void clear_sync_state() const {
    if (state_.is_allocated()) state_().newer = Side::Neither;
  }

  bool need_sync_host() const { return is_stale(Side::Host); }
  bool need_sync_device() const { return is_stale(Side::Device); }
  template <class Space>
  bool need_sync() const {
    return is_stale(side_of<Space>);
  }

  /// Copies to that side if the other is newer, as deep_copy does with or without an instance.
  template <detail::Instance... Instance>
  void sync_host(const Instance&... instance) const {
    update(Side::Host, instance...);
  }
  template <detail::Instance... Instance>
  void sync_device(const Instance&... instance) const {
    update(Side::Device, instance...);
  }
  template <class Space, detail::Instance... Instance>
  void sync(const Instance&... instance) const {
    update(side_of<Space>, instance...);
  }

  /// As for a View, on both sides: each keeps its elements. If neither was newer, the device's is.
  template <detail::ResizeOption Option, class... Shape>
  void resize(const Option& option, Shape... shape) {
    const auto [layout, same] = detail::new_layout("resize", d_view, shape...);
    if (same) return;
    const auto options = detail::options_for(option, d_view);
    t_dev device = d_view;
    t_host host = h_view;
    if constexpr (!two_memories) {
      weft::resize(options, device, layout);
      host = device;
    } else if constexpr (decltype(options)::sequential) {
      // The host owns such elements, and the device has only their bytes.
      sync_host();
      weft::resize(host_options(options), host, layout);
      device = t_dev(device_options(options), layout);
      detail::copy_bytes(nullptr, detail::info_of(device), detail::info_of(host));
    } else {
      weft::resize(options, device, layout);
      weft::resize(host_options(options), host, layout);
    }
    const Side newer = need_sync_device() ? Side::Host : Side::Device;
    const bool unsaved = (need_sync_device() || need_sync_host()) && state_().unsaved;
    *this = DualView(device, host);
    if constexpr (two_memories) {
      mark(newer);
      state_().unsaved = unsaved;
    }
  }
  template <class... Shape>
  void resize(Shape... shape) requires(!(detail::ResizeOption<Shape> || ...)) {
    resize(view_alloc(), shape...);
  }

  /// As for a View, on both sides. Then neither is newer.
  template <detail::ResizeOption Option, class... Shape>
  void realloc(const Option& option, Shape... shape) {
    const auto [layout, same] = detail::new_layout("realloc", d_view, shape...);
    const auto options = detail::options_for(option, d_view);
    if (same && std::is_trivially_copyable_v<typename Types::value_type>) {
      weft::realloc(device_options(options), d_view, layout);
      if constexpr (two_memories) weft::realloc(host_options(options), h_view, layout);
      clear_sync_state();
    } else {
      *this = DualView();
      allocate(options, layout);
    }
  }
  template <class... Shape>
  void realloc(Shape... shape) requires(!(detail::ResizeOption<Shape> || ...)) {
    realloc(view_alloc(), shape...);
  }

  // These describe the device's side.
  WEFT_FUNCTION constexpr std::size_t extent(std::size_t axis) const { return d_view.extent(axis); }
  WEFT_FUNCTION constexpr int extent_int(std::size_t axis) const { return d_view.extent_int(axis); }
  WEFT_FUNCTION constexpr std::size_t span() const { return d_view.span(); }
  WEFT_FUNCTION constexpr bool span_is_contiguous() const { return d_view.span_is_contiguous(); }
  template <class Integer>
  WEFT_FUNCTION void stride(Integer* out) const {
    d_view.stride(out);
  }
  WEFT_FUNCTION constexpr bool is_allocated() const {
    return d_view.is_allocated() && h_view.is_allocated();
  }

 private:
  friend detail::DualCopy;
  template <class, class...>
  friend class DualView;
  using State = View<detail::SyncState, HostSpace>;

  template <class Options>
  static auto host_options(const Options& options) {
    return detail::AllocOptions<NoSpace, NoSpace, Options::initialize, false, Options::sequential>{
        options.label + "_mirror"};
  }
  template <class Options>
  static auto device_options(const Options& options) {
    if constexpr (two_memories && Options::sequential)
      return detail::AllocOptions<typename Options::execution_space, NoSpace, false, Options::pad>{
          options.label, options.instance};
    else
      return options;
  }

  template <class Options, class... Shape>
  void allocate(const Options& options, Shape... shape) {
    const t_dev device(device_options(options), shape...);
    if constexpr (two_memories) {
      *this = DualView(device, t_host(host_options(options), detail::packed_layout(device)));
      if constexpr (Options::sequential)
        detail::copy_bytes(nullptr, detail::info_of(d_view), detail::info_of(h_view));
    } else {
      *this = DualView(device, device);
    }
  }

  detail::DualPart part() const { return detail::DualPart::of(PhysicalLayout(h_view)); }

  /// Copies to that side and marks it; but to the other, if that has changes outside this part.
  template <class Order, class Source>
  void overwrite(const Order& order, Side side, const Source& source) const {
    if (is_stale(side) && !state_().all_marks_lie_in(part())) side = state_().newer;
    if (side == Side::Host)
      detail::copy_view(order, h_view, source);
    else
      detail::copy_view(order, d_view, source);
    if (is_stale(side)) clear_sync_state();
    mark(side);
  }

  bool is_stale(Side side) const {
    return two_memories && state_.is_allocated() && state_().newer != Side::Neither &&
           state_().newer != side;
  }

  void mark(Side side) const {
    if (detail::checked && is_stale(side) && state_().unsaved)
      detail::throw_modified_on_both_sides(d_view.label().c_str(), side == Side::Host);
    if (!two_memories || !state_.is_allocated()) return;
    state_().mark(side, part());
    if (detail::is_watched()) report_dual_view(detail::info_of(d_view), true, side == Side::Device);
  }

  template <class Order = NoSpace>
  void update(Side side, const Order& order = Order()) const {
    if (is_stale(side)) {
      const detail::ViewInfo device = detail::info_of(d_view), host = detail::info_of(h_view);
      detail::copy_bytes(detail::EngineOrder(order), side == Side::Host ? host : device,
                         side == Side::Host ? device : host);
      state_().note_copy(part());
      report_dual_view(device, false, side == Side::Device);
    } else if (!two_memories && detail::memory_of<Types> != detail::Memory::Host &&
               std::is_same_v<Order, NoSpace>) {
      // A GPU kernel may still be using the memory that both sides share.
      if (side == Side::Host || !detail::runs_on_accelerator<Types>) detail::fence_all();
    }
  }

  State state_;  // Allocated only if there are two memories.
};

}  // namespace weft
