// The copies that the byte-moving engine cannot do: those that convert, or call an operator=.
#pragma once

#include <weft/dispatch/parallel_for.hpp>
#include <weft/view/view.hpp>

namespace weft::detail {

/// A copy of the bytes of `like` in `memory`, made in the order of `near`.
struct Staging {
  Staging(const ViewInfo& like, Memory memory, std::size_t alignment, Executor near);
  Shared owner;
  ViewInfo view;
};

template <class To, class From, int Rank>
struct AssignElements {
  To* to;
  const From* from;
  std::ptrdiff_t to_stride[Rank], from_stride[Rank];

  template <class... Index>
  WEFT_FUNCTION void operator()(Index... index) const {
    std::ptrdiff_t there = 0, here = 0;
    int d = 0;
    ((there += index * to_stride[d], here += index * from_stride[d], ++d), ...);
    if constexpr (std::is_arithmetic_v<To> || !std::is_assignable_v<To&, const From&>)
      to[there] = static_cast<To>(from[here]);
    else
      to[there] = from[here];
  }
};

/// Assigns element by element, with dst's fastest axis innermost. `Space` can access both.
template <class To, class From, int ViewRank, class Space>
void assign_in(const Space& space, const PhysicalLayout& dst, const PhysicalLayout& src) {
  constexpr int rank = ViewRank > 0 ? ViewRank : 1;
  AssignElements<To, From, rank> body{
      static_cast<To*>(const_cast<void*>(dst.data)), static_cast<const From*>(src.data), {}, {}};
  Array<std::int64_t, rank> lower{}, upper{};
  const int fastest = ViewRank > 0 ? dst.fastest_axis() : 0;
  for (int n = 0; n < rank; ++n) {
    const int d = fastest == 0 ? n : (fastest + rank - n) % rank;
    upper[n] = static_cast<std::int64_t>(dst.extent[d]);
    body.to_stride[n] = static_cast<std::ptrdiff_t>(dst.stride[d]);
    body.from_stride[n] = static_cast<std::ptrdiff_t>(src.stride[d]);
  }
  dispatch_for("deep_copy",
               MDRangePolicy<Space, Rank<rank, Iterate::Left, Iterate::Left>>(space, lower, upper),
               body);
}

/// The instance that assigns to a View of type Dst, once the work that `order` stands for is done.
template <class Dst, class Order>
auto assigning_space(const Order& order, [[maybe_unused]] const void* data) {
  using MemorySpace = typename Dst::memory_space;
  if constexpr (std::is_same_v<Order, NoSpace>) {
    fence_all();
    // Only the host counts the owners of Views that are elements.
    if constexpr (host_can_access(MemorySpace::memory) &&
                  !std::is_trivially_destructible_v<typename Dst::value_type>)
      return DefaultHostExecutionSpace();
    else
      return instance_near<typename Dst::execution_space>(data);
  } else if constexpr (SpaceAccessibility<Order, MemorySpace>::accessible) {
    return order;
  } else {
    order.fence();
    return instance_near<typename MemorySpace::execution_space>(data);
  }
}

/// Assigns src to dst, which is a View of type Dst, or part of one. `order` is an instance, or
/// NoSpace to wait before and after. A source in another space is first moved there as bytes.
template <class Dst, class From, class Order>
void assign(const Order& order, const ViewInfo& dst, const ViewInfo& src) {
  using To = typename Dst::value_type;
  const auto space = assigning_space<Dst>(order, dst.layout.data);
  using Space = std::remove_const_t<decltype(space)>;
  if (dst.layout.size() == 0 || dst.layout.data == nullptr || src.layout.data == nullptr) return;

  const Executor executor = executor_of(space);
  const Watch watch(&executor, dst, &src);
  const bool reachable = can_access(Space::backend, src.memory);
  if (reachable && !dst.layout.overlaps(src.layout)) {
    assign_in<To, From, Dst::dimension::rank>(space, dst.layout, src.layout);
  } else if (reachable && !std::is_trivially_copyable_v<From>) {
    throw_overlap(dst, src);
  } else {
    const Staging staged(src, memory_of<Space>, alignof(From), executor);
    assign_in<To, From, Dst::dimension::rank>(space, dst.layout, staged.view.layout);
  }
  if constexpr (!std::is_same_v<Order, Space>) space.fence();
}

}  // namespace weft::detail
