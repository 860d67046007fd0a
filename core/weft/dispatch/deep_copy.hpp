// deep_copy: between two Views of one shape, or between a View and a scalar.
#pragma once

#include <weft/dispatch/assign.hpp>

namespace weft {
namespace detail {

/// Whether a copy between Views of one type that is not trivially copyable moves bytes all the
/// same: it crosses spaces, or both sides are contiguous in one order.
bool moves_as_bytes(const ViewInfo& dst, const ViewInfo& src);

/// An instance, or its absence, as the copy engine takes it.
class EngineOrder {
 public:
  explicit EngineOrder(NoSpace) {}
  template <class Space>
  explicit EngineOrder(const Space& space) : executor_(executor_of(space)), given_(true) {}
  operator const Executor*() const { return given_ ? &executor_ : nullptr; }

 private:
  Executor executor_;
  bool given_ = false;
};

/// A host variable, repeated to the extents of `like`.
template <class T>
ViewInfo repeated(const T& value, PhysicalLayout like) {
  for (std::size_t& stride : like.stride) stride = 0;
  like.element_size = sizeof(T);
  like.data = &value;
  return {like, Memory::Host, ""};
}

template <class V>
ViewInfo copy_operand(const V& view) {
  static_assert(!is_anonymous<V>, "deep_copy: give a View in AnonymousSpace its real space first");
  return info_of(view);
}

template <class Order, class Dst, class Src>
void copy_view(const Order& order, const Dst& dst, const Src& src) {
  using To = typename Dst::value_type;
  using From = typename Src::non_const_value_type;
  static_assert(!std::is_const_v<To>, "deep_copy: the destination, which comes first, is const");
  static_assert(Dst::dimension::rank == Src::dimension::rank,
                "deep_copy: the ranks differ; take a subview or a reshape of one side");
  const ViewInfo to = copy_operand(dst), from = copy_operand(src);
  if constexpr (std::is_same_v<To, From> &&
                (std::is_trivially_copyable_v<To> || !std::is_copy_assignable_v<To> ||
                 (memory_of<Dst> == Memory::Device) != (memory_of<Src> == Memory::Device))) {
    copy_bytes(EngineOrder(order), to, from);
  } else if constexpr (!std::is_const_v<To> && Dst::dimension::rank == Src::dimension::rank) {
    if constexpr (std::is_same_v<To, From>)
      if (moves_as_bytes(to, from)) return copy_bytes(EngineOrder(order), to, from);
    require_same_extents("deep_copy", to, from);
    assign<Dst, From>(order, to, from);
  }
}

template <class Order, class Dst>
void fill_view(const Order& order, const Dst& dst, const typename Dst::value_type& value) {
  using T = typename Dst::value_type;
  static_assert(!std::is_const_v<T>, "deep_copy: the destination, which comes first, is const");
  const ViewInfo to = copy_operand(dst);
  if constexpr (std::is_trivially_copyable_v<T>) {
    fill_bytes(EngineOrder(order), to, &value);
  } else if constexpr (!std::is_const_v<T>) {
    // A copy, since the value may be one of the elements.
    assign<Dst, T>(order, to, repeated(T(value), to.layout));
  }
}

template <class Order, class Src>
void read_view(const Order& order, typename Src::non_const_value_type& value, const Src& src) {
  static_assert(Src::dimension::rank == 0, "deep_copy: only a View of rank 0 copies to a scalar");
  using T = typename Src::non_const_value_type;
  if constexpr (!std::is_trivially_copyable_v<T> && host_can_access(memory_of<Src>)) {
    fence_all();
    value = src();
  } else {
    const ViewInfo from = copy_operand(src);
    copy_bytes(EngineOrder(order), repeated(value, from.layout), from);
  }
}

template <class T>
concept Instance = is_execution_space_v<T>;

}  // namespace detail

// With no instance, each form waits for all earlier work, and returns when the copy is done. With
// an instance, it is ordered with that instance's work, and on a GPU may return sooner.

/// Ensures: dst(i...) is what src(i...) was, converted, whatever the layouts and spaces, and even
/// if the two overlap. Unequal extents throw Error, and change nothing.
template <class D, class... DP, class S, class... SP>
void deep_copy(const View<D, DP...>& dst, const View<S, SP...>& src) {
  detail::copy_view(detail::NoSpace(), dst, src);
}
template <detail::Instance Space, class D, class... DP, class S, class... SP>
void deep_copy(const Space& space, const View<D, DP...>& dst, const View<S, SP...>& src) {
  detail::copy_view(space, dst, src);
}

/// Sets every element.
template <class D, class... P>
void deep_copy(const View<D, P...>& dst, typename ViewTraits<D, P...>::const_value_type& value) {
  detail::fill_view(detail::NoSpace(), dst, value);
}
template <detail::Instance Space, class D, class... P>
void deep_copy(const Space& space, const View<D, P...>& dst,
               typename ViewTraits<D, P...>::const_value_type& value) {
  detail::fill_view(space, dst, value);
}

/// Reads a View of rank 0.
template <class S, class... P>
void deep_copy(typename ViewTraits<S, P...>::non_const_value_type& value,
               const View<S, P...>& src) {
  detail::read_view(detail::NoSpace(), value, src);
}
template <detail::Instance Space, class S, class... P>
void deep_copy(const Space& space, typename ViewTraits<S, P...>::non_const_value_type& value,
               const View<S, P...>& src) {
  detail::read_view(space, value, src);
}

}  // namespace weft
