// ScatterView: collects updates that many threads make to the same elements.
#pragma once

#include <weft/backend/host/threads.hpp>
#include <weft/scatter_view/join.hpp>
#include <weft/scatter_view/thread_copies.hpp>
#include <weft/view.hpp>

namespace weft {

/// It holds a total for each element, which starts as the operation's identity. Kernels update the
/// totals, contribute joins them to a View, and reset starts them afresh. Copies share the totals.
/// With ScatterInPlace, the totals are the elements of the View that it was made from.
template <class DataType, class Layout = typename DefaultExecutionSpace::array_layout,
          class Space = DefaultExecutionSpace, class Op = ScatterSum,
          class Duplication = detail::DefaultDuplication<Space>,
          class Contribution = detail::DefaultContribution<Space, Duplication>>
class ScatterView {
 public:
  using execution_space = typename Space::execution_space;
  using memory_space = typename Space::memory_space;
  using device_type = Device<execution_space, memory_space>;
  using original_view_type = View<DataType, Layout, device_type>;
  using original_value_type = typename original_view_type::value_type;
  using original_reference_type = typename original_view_type::reference_type;

 private:
  static_assert(
      detail::ScatterOption<Op, ScatterSum, ScatterProd, ScatterMin, ScatterMax> &&
          detail::ScatterOption<Duplication, ScatterDuplicated, ScatterNonDuplicated,
                                ScatterInPlace> &&
          detail::ScatterOption<Contribution, ScatterAtomic, ScatterNonAtomic>,
      "ScatterView: after the space come an operation, a duplication and a contribution, in order");
  using T = original_value_type;
  using Buffer = original_view_type;
  using NoSpace = detail::NoSpace;
  static constexpr bool copied = detail::has_thread_copies<Space, Duplication>;

 public:
  ScatterView() = default;

  /// Takes the shape and the label of `target`. With an instance it does not wait.
  template <class D, class... P>
  ScatterView(const View<D, P...>& target) {
    take(NoSpace(), target);
  }
  template <detail::Instance Instance, class D, class... P>
  ScatterView(const Instance& instance, const View<D, P...>& target) {
    take(instance, target);
  }

  /// `what` is a label or view_alloc(...); the shape is extents or a layout.
  template <detail::Allocates<T*> What, class... Shape>
  explicit ScatterView(What&& what, Shape... shape) {
    if constexpr (detail::is_alloc_options<std::remove_cvref_t<What>>)
      allocate(what, shape...);
    else
      allocate(view_alloc(what), shape...);
  }

  template <class D, class S, class C>
  WEFT_FUNCTION ScatterView(const ScatterView<D, Layout, S, Op, Duplication, C>& other)
      : buffer_(other.buffer_), copies_(other.copies_), shortcuts_(other.shortcuts_) {
    static_assert(copied == detail::has_thread_copies<S, Duplication>,
                  "ScatterView: a duplicated one cannot move between the host and a GPU");
  }

  WEFT_FUNCTION constexpr bool is_allocated() const { return buffer_.is_allocated(); }

  /// For a kernel: `auto a = scatter.access(); a(i, j) += x;`.
  template <class How = Contribution>
  WEFT_FORCEINLINE_FUNCTION auto access() const {
    constexpr bool atomically = !copied && (std::is_same_v<How, ScatterAtomic> ||
                                            std::is_same_v<Duplication, ScatterDuplicated>);
    using Own = View<DataType, Layout, device_type, MemoryUnmanaged>;
    if constexpr (copied) {
      std::size_t extents[max_rank] = {}, strides[max_rank] = {};
      for (int d = 0; d < rank; ++d) extents[d] = buffer_.extent(d), strides[d] = buffer_.stride(d);
      const auto label = detail::Shared::borrow(detail::ViewAccess::owner(buffer_).record());
      return detail::ScatterAccess<Own, Op, atomically>{
          detail::ViewAccess::assemble<Own>(own_copy(), extents, strides, label)};
    } else {
      return detail::ScatterAccess<Own, Op, atomically>{Own(buffer_)};
    }
  }

  /// The first buffer. It holds the totals after contribute(subview(), *this).
  Buffer subview() const {
    if (has_copies()) copies_().open(0), copies_().first_is_shown = true;
    return buffer_;
  }

  /// Ensures: dst(i...) is joined with its total, and the totals are as before. Unequal extents
  /// throw Error. It is ordered on the instance, and on a GPU does not wait.
  template <detail::Instance Instance, class D, class... P>
  void contribute_into(const Instance& instance, const View<D, P...>& dst) const {
    using Dst = View<D, P...>;
    static_assert(std::is_same_v<typename Dst::value_type, T> && Dst::dimension::rank == rank,
                  "contribute: the View must have the ScatterView's value type and rank");
    static_assert(SpaceAccessibility<Instance, typename Dst::memory_space>::accessible &&
                      SpaceAccessibility<Instance, memory_space>::accessible &&
                      !(copied && detail::runs_on_accelerator<Instance>),
                  "contribute: the execution space must access the View and the ScatterView");
    if (!buffer_.is_allocated()) return;
    const detail::ViewInfo to = detail::info_of(dst), from = detail::info_of(buffer_);
    detail::require_same_extents("contribute", to, from);
    if (dst.size() == 0) return;
    const bool is_buffer = dst.data() == buffer_.data();
    if constexpr (copied) {
      if (!is_buffer && detail::lie_alike(to.layout, from.layout))
        return detail::join_copies<Op>(instance, dst.data(), copies_().open_copies(0), dst.size());
      gather(instance);
    }
    if (!is_buffer) detail::join_view<Op, T, rank>(instance, to.layout, from.layout);
  }
  template <class D, class... P>
  void contribute_into(const View<D, P...>& dst) const {
    contribute_into(execution_space(), dst);
  }

  /// Sets the totals to the identity. It is ordered on the instance, and on a GPU does not wait.
  template <detail::Instance Instance = execution_space>
  void reset(const Instance& instance = Instance()) const {
    fill(instance);
  }

  /// As reset, but leaves `view` alone if it is subview(), or the target of ScatterInPlace.
  template <detail::Instance Instance, class D, class... P>
  void reset_except(const Instance& instance, const View<D, P...>& view) const {
    if (static_cast<const void*>(view.data()) != buffer_.data()) return reset(instance);
    if (has_copies()) copies_().close(1);
  }
  template <class D, class... P>
  void reset_except(const View<D, P...>& view) const {
    reset_except(execution_space(), view);
  }

  /// As for a View: keeps the totals whose indices are in both shapes.
  template <detail::ResizeOption Option, class... Shape>
  void resize(const Option& option, Shape... shape) {
    const auto [layout, same] = detail::new_layout("resize", buffer_, shape...);
    if (same) return;
    const auto options = detail::options_for(option, buffer_);
    const ScatterView resized(options, layout);
    if (buffer_.is_allocated()) {
      if constexpr (copied) gather(execution_space()), resized.copies_().open(0);
      detail::ViewInfo to = detail::info_of(resized.buffer_), from = detail::info_of(buffer_);
      for (int d = 0; d < rank; ++d) {
        std::size_t &a = to.layout.extent[d], &b = from.layout.extent[d];
        a = b = a < b ? a : b;
      }
      detail::copy_bytes(detail::EngineOrder(options.instance), to, from);
    }
    *this = resized;
  }
  template <class... Shape>
  void resize(Shape... shape) requires(!(detail::ResizeOption<Shape> || ...)) {
    resize(view_alloc(), shape...);
  }

  /// As for a View: keeps no total.
  template <detail::ResizeOption Option, class... Shape>
  void realloc(const Option& option, Shape... shape) {
    const auto [layout, same] = detail::new_layout("realloc", buffer_, shape...);
    const auto options = detail::options_for(option, buffer_);
    if (!same) {
      *this = ScatterView();
      allocate(options, layout);
    } else if (decltype(options)::initialize) {
      fill(options.instance);
    }
  }
  template <class... Shape>
  void realloc(Shape... shape) requires(!(detail::ResizeOption<Shape> || ...)) {
    realloc(view_alloc(), shape...);
  }

 private:
  template <class, class, class, class, class, class>
  friend class ScatterView;
  static constexpr int rank = Buffer::dimension::rank;

  WEFT_FUNCTION bool has_copies() const { return copied && copies_.is_allocated(); }

  template <class Order, class Target>
  void take([[maybe_unused]] const Order& order, const Target& target) {
    const Buffer like = target;
    if constexpr (std::is_same_v<Duplication, ScatterInPlace>)
      buffer_ = like;
    else
      allocate(detail::AllocOptions<Order>{like.label(), order}, detail::packed_layout(like));
  }

  template <class Options, class... Shape>
  void allocate(const Options& options, Shape... shape) {
    static_assert(std::is_trivially_destructible_v<T> && !std::is_const_v<T>,
                  "ScatterView: the elements must be writable, and copyable as bytes");
    using Order = typename Options::execution_space;
    buffer_ = Buffer(detail::AllocOptions<Order, NoSpace, false>{options.label, options.instance},
                     shape...);
    if constexpr (copied) {
      const T identity = detail::scatter_identity<Op, T>();
      copies_ = decltype(copies_)(options.label);
      shortcuts_ = copies_().start(detail::info_of(buffer_), alignof(T), &identity);
    } else if constexpr (Options::initialize) {
      fill(options.instance);
    }
  }

  template <class Order>
  void fill(const Order& order) const {
    if (has_copies()) {
      copies_().close(copies_().first_is_shown ? 1 : 0);
      if (!copies_().first_is_shown) return;
    }
    const T identity = detail::scatter_identity<Op, T>();
    if (buffer_.is_allocated())
      detail::fill_bytes(detail::EngineOrder(order), detail::info_of(buffer_), &identity);
  }

  /// Moves the totals into the first buffer.
  template <class Instance>
  void gather(const Instance& instance) const {
    copies_().open(0);
    detail::join_copies<Op>(instance, buffer_.data(), copies_().open_copies(1), buffer_.span());
    copies_().close(1);
  }

  WEFT_FORCEINLINE_FUNCTION T* own_copy() const {
    void* copy = nullptr;
#ifndef WEFT_ON_DEVICE
    const int own = detail::worker_rank;
    if (__builtin_expect(own < shortcuts_.count, 1)) copy = shortcuts_.copy[own];
    if (__builtin_expect(copy == nullptr, 0) && has_copies()) copy = copies_().own(own);
#endif
    return static_cast<T*>(copy);
  }

  Buffer buffer_;
  View<detail::ThreadCopies, HostSpace> copies_;  // A View, so that kernels only borrow it.
  detail::ThreadCopies::Shortcuts shortcuts_;
};

}  // namespace weft
