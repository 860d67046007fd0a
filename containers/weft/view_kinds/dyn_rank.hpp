// The class DynRankView.
#pragma once

#include <weft/reshape.hpp>
#include <weft/view_kinds/dyn_rank_layout.hpp>
#include <weft/view_kinds/wrapper.hpp>

namespace weft {

template <class T, class... Properties>
class DynRankView;

template <class T>
inline constexpr bool is_dyn_rank_view_v = false;
template <class T, class... Properties>
inline constexpr bool is_dyn_rank_view_v<DynRankView<T, Properties...>> = true;
template <class T>
inline constexpr bool is_dyn_rank_view_v<const T> = is_dyn_rank_view_v<T>;
template <class T>
struct is_dyn_rank_view : std::bool_constant<is_dyn_rank_view_v<T>> {};

namespace detail {

/// What a DynRankView stores. Strides for all layouts let it be padded at any rank.
template <class Traits>
using SevenAxes = View<typename Traits::value_type*******, LayoutStride,
                       typename Traits::device_type, typename Traits::memory_traits>;

[[noreturn]] void throw_wrong_rank(const char* operation, const ViewInfo& view, int wanted);

template <class T, class... P>
WEFT_FUNCTION ViewInfo info_of(const DynRankView<T, P...>& view) {
  return {PhysicalLayout(view), memory_of<DynRankView<T, P...>>,
          ViewAccess::owner(WrapperAccess::stored(view)).label()};
}

template <class V>
[[noreturn]] __attribute__((cold, noinline)) WEFT_FUNCTION void fail_rank(
    [[maybe_unused]] const char* operation, const V& view, int wanted) {
#ifdef WEFT_ON_DEVICE
  ::printf("a DynRankView of rank %d is used as one of rank %d\n", int(view.rank()), wanted);
  trap();
#else
  throw_wrong_rank(operation, info_of(view), wanted);
#endif
}

}  // namespace detail

/// A View whose rank, from 0 to 7, is the number of extents that it was made with.
template <class T, class... Properties>
class DynRankView : public detail::ViewWrapper<detail::SevenAxes<ViewTraits<T, Properties...>>,
                                               DynRankView, T, Properties...> {
 public:
  using traits = ViewTraits<T, Properties...>;
  using array_layout = typename traits::array_layout;
  using pointer_type = T*;
  using reference_type = typename detail::Accessor<traits>::reference;
  /// The View of the same elements, with extent 1 on the axes from rank() on.
  using view_type = View<T*******, Properties...>;

 private:
  static_assert(traits::dimension::rank == 0, "DynRankView: give the value type, with no * or [n]");
  using Stored = detail::SevenAxes<traits>;
  using Base = detail::ViewWrapper<Stored, weft::DynRankView, T, Properties...>;
  using Ranked = detail::RankedLayout<array_layout>;
  template <class Other, std::size_t Rank>
  static constexpr bool can_refer_to =
      detail::can_refer_to<ViewTraits<detail::DataTypeOf<T, detail::Shape<Rank>>, Properties...>,
                           Other>;

 public:
  /// Has rank 0, extents of 0, and no memory.
  DynRankView() = default;

  // As for a View, `shape` is a list of extents or a layout.
  template <detail::Allocates<pointer_type> What, class... Shape>
  explicit DynRankView(What&& what, Shape... shape)
      : Base(Stored(what, Ranked(shape...).template strides_for<T, std::remove_cvref_t<What>>())),
        rank_(Ranked(shape...).rank) {}
  template <detail::Wraps<pointer_type> P, class... Shape>
  WEFT_FUNCTION explicit DynRankView(P&& data, Shape... shape)
      : Base(Stored(pointer_type(data), Ranked(shape...).strides())),
        rank_(Ranked(shape...).rank) {}
  template <class Space, class... Shape>
  WEFT_FUNCTION explicit DynRankView(const ScratchMemorySpace<Space>& scratch, Shape... shape)
      : Base(Stored(scratch, Ranked(shape...).strides())), rank_(Ranked(shape...).rank) {}

  // These refer to another's elements, and fail if this layout cannot express its strides.
  template <class U, class... P>
  requires can_refer_to<ViewTraits<U*******, P...>, detail::max_dyn_rank> WEFT_FUNCTION
  DynRankView(const DynRankView<U, P...>& other)
      : DynRankView(detail::WrapperAccess::stored(other), other.rank()) {}
  template <class D, class... P>
  requires can_refer_to<ViewTraits<D, P...>, ViewTraits<D, P...>::dimension::rank> WEFT_FUNCTION
  DynRankView(const View<D, P...>& other)
      : DynRankView(other, other.rank()) {}
  /// The first `rank` axes of a View whose others have extent 1.
  template <class D, class... P>
  requires can_refer_to<ViewTraits<D, P...>, ViewTraits<D, P...>::dimension::rank> WEFT_FUNCTION
  DynRankView(const View<D, P...>& other, std::size_t rank)
      : Base(refer_to(other, static_cast<int>(rank))), rank_(static_cast<int>(rank)) {}
  /// The same as subview(other, slices...).
  template <class U, class... P, class First, class... Rest>
  WEFT_FUNCTION DynRankView(const DynRankView<U, P...>& other, First first, Rest... rest)
      : DynRankView(subview(other, first, rest...)) {}

  /// Requires: one index for each axis, and then only zeros.
  template <class... Index>
  WEFT_FORCEINLINE_FUNCTION reference_type operator()(Index... index) const {
    static_assert((detail::IndexLike<Index> && ...), "DynRankView: an index must be an integer");
    if constexpr (detail::checked) check_access(index...);
    return at(std::index_sequence_for<Index...>(), static_cast<std::ptrdiff_t>(index)...);
  }
  /// At rank 1, as operator(); at any other, element `index` of the span.
  template <detail::IndexLike Index>
  WEFT_FORCEINLINE_FUNCTION reference_type operator[](Index index) const {
    if (rank_ == 1) return (*this)(index);
    return detail::Rearranged<Stored, 1, LayoutRight>(this->data(), this->span())(index);
  }
  /// As operator(), but missing indices are 0.
  template <class... Index>
  WEFT_FORCEINLINE_FUNCTION reference_type access(Index... index) const {
    return this->view_.access(index...);
  }

  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t rank() const { return rank_; }
  /// Ensures: DynRankView(data(), layout()) refers to the same elements, with the same rank.
  WEFT_FUNCTION constexpr array_layout layout() const { return Ranked(this->view_, rank_).layout; }
  /// From 7 indices, with 0 for those beyond the rank, to an offset in the span.
  WEFT_FUNCTION constexpr auto mapping() const { return this->view_.mapping(); }
  /// Fails if view_type cannot express the strides, as for a padded LayoutRight below rank 7.
  WEFT_FUNCTION view_type ConstDownCast() const { return this->view_; }
  WEFT_FUNCTION view_type DownCast() const { return this->view_; }

  template <class... Shape>
  WEFT_FUNCTION static constexpr std::size_t required_allocation_size(Shape... shape) {
    return Stored::required_allocation_size(Ranked(shape...).strides());
  }
  template <class... Shape>
  WEFT_FUNCTION static constexpr std::size_t shmem_size(Shape... shape) {
    return Stored::shmem_size(Ranked(shape...).strides());
  }

  /// A new one of this shape, with neither padding nor gaps.
  template <class Mirror, class Options>
  Mirror allocate_like(const Options& options) const {
    if (rank_ == 0 && !this->is_allocated()) return Mirror();
    return Mirror(options, detail::packed_layout(*this));
  }

  /// Whether both refer to the same elements in the same way.
  template <class U, class... P>
  WEFT_FUNCTION bool operator==(const DynRankView<U, P...>& other) const {
    return std::is_same_v<array_layout, typename DynRankView<U, P...>::array_layout> &&
           rank() == other.rank() && this->view_ == detail::WrapperAccess::stored(other);
  }

 private:
  template <class V>
  WEFT_FUNCTION static Stored refer_to(const V& other, int rank) {
    constexpr int axes = V::dimension::rank;
    static_assert(axes <= detail::max_dyn_rank, "DynRankView: the rank is at most 7");
    if (rank == 0 && other.size() == 0) return Stored();
    bool fits = 0 <= rank && rank <= axes;
    for (int d = rank; fits && d < axes; ++d) fits = other.extent(d) == 1;
    if (detail::checks_views_here() && !fits) detail::fail_rank("DynRankView", other, rank);

    const LayoutStride own = Ranked(other, rank).strides();
    Stored result = detail::ViewAccess::assemble<Stored>(other.data(), own.dimension, own.stride,
                                                         detail::ViewAccess::owner(other));
    for (int d = 0; d < rank; ++d)
      if (own.stride[d] != other.stride(d) && other.extent(d) > 1 && other.size() > 0)
        detail::fail_conversion(detail::info_of(other), PhysicalLayout(result));
    return result;
  }

  /// The compiler sees which stride is 1, and so vectorises. In LayoutRight it is that of the last
  /// index: if that one is surplus, it is 0.
  template <std::size_t... D, class... Index>
  WEFT_FORCEINLINE_FUNCTION reference_type at(std::index_sequence<D...>, Index... index) const {
    [[maybe_unused]] constexpr std::size_t unit = Ranked::strided ? max_rank
                                                  : Ranked::left  ? 0
                                                                  : sizeof...(D) - 1;
    return detail::Accessor<traits>::at(
        this->data() +
        (std::ptrdiff_t{0} + ... +
         (D == unit ? index : index * static_cast<std::ptrdiff_t>(this->stride(D)))));
  }

  template <class... Index>
  WEFT_FUNCTION void check_access(Index... index) const {
    if (int{sizeof...(Index)} < rank_) detail::fail_rank("operator()", *this, sizeof...(Index));
    static_cast<void>(this->view_.access(index...));
  }

  int rank_ = 0;
};

}  // namespace weft
