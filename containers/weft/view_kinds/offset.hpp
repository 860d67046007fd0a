// The class OffsetView.
#pragma once

#include <weft/view_kinds/offset_bounds.hpp>
#include <weft/view_kinds/wrapper.hpp>

namespace weft {

/// Ensures: &v(i...) == &v.view()(i - v.begin(axis)...).
template <class DataType, class... Properties>
class OffsetView : public detail::ViewWrapper<View<DataType, Properties...>, OffsetView, DataType,
                                              Properties...> {
 public:
  using traits = ViewTraits<DataType, Properties...>;
  using view_type = View<DataType, Properties...>;
  using array_layout = typename traits::array_layout;
  using pointer_type = typename view_type::pointer_type;
  using reference_type = typename view_type::reference_type;
  using begins_type = Array<std::int64_t, traits::dimension::rank>;
  using index_list_type = std::initializer_list<std::int64_t>;
  static constexpr std::size_t Rank = traits::dimension::rank;

 private:
  using Base = detail::ViewWrapper<view_type, weft::OffsetView, DataType, Properties...>;
  using List = detail::IndexList;
  static constexpr int axes = Rank;

 public:
  OffsetView() = default;

  /// Allocates. Each axis has a range {first, last}, which includes its last index.
  template <detail::Allocates<pointer_type> What>
  // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): the concept refuses an OffsetView.
  explicit OffsetView(What&& what, List r0 = {}, List r1 = {}, List r2 = {}, List r3 = {},
                      List r4 = {}, List r5 = {}, List r6 = {}, List r7 = {}) {
    const List ranges[] = {r0, r1, r2, r3, r4, r5, r6, r7};
    std::string name;
    if constexpr (detail::is_alloc_options<std::remove_cvref_t<What>>)
      name = what.label;
    else
      name = what;
    List begins, ends;
    detail::split_ranges(name.c_str(), axes, ranges, begins, ends);
    *this = OffsetView(what, detail::layout_between<array_layout>(name.c_str(), axes, begins, ends),
                       begins);
  }
  template <detail::Allocates<pointer_type> What, class Layout>
  requires is_array_layout_v<Layout> OffsetView(What&& what, const Layout& layout,
                                                const List& begins)
      : OffsetView(view_type(what, layout), begins) {}

  /// Refers to memory that the caller owns. Each end is one past the last index.
  template <detail::Wraps<pointer_type> P>
  WEFT_FUNCTION OffsetView(P&& data, const List& begins, const List& ends)
      : OffsetView(data, detail::layout_between<array_layout>("", axes, begins, ends), begins) {}
  template <detail::Wraps<pointer_type> P, class Layout>
  requires is_array_layout_v<Layout> WEFT_FUNCTION OffsetView(P&& data, const Layout& layout,
                                                              const List& begins)
      : OffsetView(view_type(pointer_type(data), layout), begins) {}

  // These refer to another's elements, by the rules of a View's conversions.
  template <class D, class... P>
  requires detail::can_refer_to<traits, ViewTraits<D, P...>> WEFT_FUNCTION
  OffsetView(const View<D, P...>& view)
      : Base(view) {}
  template <class D, class... P>
  requires detail::can_refer_to<traits, ViewTraits<D, P...>> WEFT_FUNCTION
  OffsetView(const View<D, P...>& view, const List& begins)
      : Base(view) {
    detail::require_count(detail::ViewAccess::owner(view).label(), "begins", begins.size, axes);
    for (int d = 0; d < axes; ++d) begins_[d] = begins.at[d];
  }
  template <class D, class... P>
  requires detail::can_refer_to<traits, ViewTraits<D, P...>> WEFT_FUNCTION
  OffsetView(const OffsetView<D, P...>& other)
      : Base(other.view()), begins_(other.begins()) {}

  template <class... Index>
  WEFT_FORCEINLINE_FUNCTION reference_type operator()(Index... index) const {
    static_assert(sizeof...(Index) == axes && (detail::IndexLike<Index> && ...),
                  "OffsetView: give one integer for each axis");
    return at(std::index_sequence_for<Index...>(), static_cast<std::int64_t>(index)...);
  }
  template <class Index>
  WEFT_FORCEINLINE_FUNCTION reference_type operator[](Index index) const {
    return (*this)(index);
  }

  /// The first index; 0 from the rank on.
  WEFT_FORCEINLINE_FUNCTION std::int64_t begin(std::size_t axis) const {
    return static_cast<int>(axis) < axes ? begins_[axis] : 0;
  }
  /// One past the last index.
  WEFT_FORCEINLINE_FUNCTION std::int64_t end(std::size_t axis) const {
    return begin(axis) + static_cast<std::int64_t>(this->extent(axis));
  }
  WEFT_FUNCTION begins_type begins() const { return begins_; }
  /// The same elements, indexed from 0.
  WEFT_FORCEINLINE_FUNCTION view_type view() const { return this->view_; }
  WEFT_FUNCTION constexpr array_layout layout() const { return this->view_.layout(); }

  /// A new one with these bounds, and with neither padding nor gaps.
  template <class Mirror, class Options>
  Mirror allocate_like(const Options& options) const {
    return Mirror(options, detail::packed_layout(this->view_), begins_);
  }

  template <class D, class... P>
  WEFT_FUNCTION bool operator==(const OffsetView<D, P...>& other) const {
    for (int d = 0; d < axes; ++d)
      if (begin(d) != other.begin(d)) return false;
    return *this == other.view();
  }
  /// Ignores the begins.
  template <class D, class... P>
  WEFT_FUNCTION bool operator==(const View<D, P...>& other) const {
    return this->view_ == other;
  }

 private:
  template <std::size_t... D, class... Index>
  WEFT_FORCEINLINE_FUNCTION reference_type at(std::index_sequence<D...>, Index... index) const {
    if constexpr (detail::checked) (detail::require_offsets(*this, D, index, index + 1), ...);
    return this->view_((index - begins_[D])...);
  }

  begins_type begins_ = {};
};

template <class T>
inline constexpr bool is_offset_view_v = false;
template <class DataType, class... Properties>
inline constexpr bool is_offset_view_v<OffsetView<DataType, Properties...>> = true;
template <class T>
inline constexpr bool is_offset_view_v<const T> = is_offset_view_v<T>;
template <class T>
struct is_offset_view : std::bool_constant<is_offset_view_v<T>> {};

}  // namespace weft
