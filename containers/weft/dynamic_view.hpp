// DynamicView: an array of rank 1 that grows and shrinks without moving its elements.
#pragma once

#include <weft/view_kinds/chunks.hpp>
#include <weft/view_kinds/traits.hpp>

namespace weft {

/// Copies refer to the same elements, and all see a resize of any.
template <class DataType, class... Properties>
class DynamicView : public detail::KindTraits<DynamicView, DataType, Properties...> {
 public:
  using traits = ViewTraits<DataType, Properties...>;
  using value_type = typename traits::value_type;
  using reference_type = typename detail::Accessor<traits>::reference;
  static_assert(traits::dimension::rank == 1 && traits::dimension::rank_dynamic == 1,
                "DynamicView: the data type is T*");

  DynamicView() = default;

  /// Has no elements until resize_serial. `what` is a label or view_alloc(...). The chunk size is
  /// rounded up to a power of two, and the greatest extent to whole chunks.
  template <detail::Allocates<value_type*> What>
  explicit DynamicView(What&& what, std::size_t min_chunk_size, std::size_t max_extent)
      : chunks_(make_chunks(what, min_chunk_size, max_extent)) {}

  template <class D, class... P>
  requires detail::can_refer_to<traits, ViewTraits<D, P...>> WEFT_FUNCTION
  DynamicView(const DynamicView<D, P...>& other)
      : chunks_(other.chunks()) {}

  /// Keeps the elements below both sizes, at their addresses. Call it on the host, while no other
  /// thread uses the DynamicView. A size above the greatest extent throws, and changes nothing.
  void resize_serial(std::size_t size) { chunks_.resize(size); }

  /// Requires: 0 <= index < size(). Further indices are 0.
  template <detail::IndexLike Index, class... Zeros>
  WEFT_FORCEINLINE_FUNCTION reference_type operator()(Index index, Zeros... /*zeros*/) const {
    if constexpr (detail::checked) check_access(static_cast<std::ptrdiff_t>(index));
    return detail::Accessor<traits>::at(chunks_.address<value_type>(index));
  }
  template <detail::IndexLike Index>
  WEFT_FORCEINLINE_FUNCTION reference_type operator[](Index index) const {
    return (*this)(index);
  }

  WEFT_FUNCTION std::size_t size() const noexcept { return chunks_.size(); }
  WEFT_FUNCTION std::size_t extent(std::size_t axis) const { return axis == 0 ? size() : 1; }
  WEFT_FUNCTION int extent_int(std::size_t axis) const { return static_cast<int>(extent(axis)); }
  WEFT_FUNCTION std::size_t chunk_size() const noexcept { return chunks_.chunk_size(); }
  /// The most chunks that it can have.
  WEFT_FUNCTION std::size_t chunk_max() const noexcept { return chunks_.max_chunks(); }
  /// The size, rounded up to whole chunks.
  WEFT_FUNCTION std::size_t allocation_extent() const noexcept {
    return (size() + chunk_size() - 1) & ~(chunk_size() - 1);
  }
  WEFT_FUNCTION bool is_allocated() const { return size() > 0; }
  std::string label() const { return chunks_.owner().label(); }
  WEFT_FUNCTION int use_count() const { return chunks_.owner().use_count(); }

  // No pointer and strides describe the elements.
  WEFT_FUNCTION constexpr value_type* data() const { return nullptr; }
  WEFT_FUNCTION constexpr std::size_t span() const { return 0; }
  WEFT_FUNCTION constexpr bool span_is_contiguous() const { return false; }
  template <detail::IndexLike Axis>
  WEFT_FUNCTION constexpr std::size_t stride(Axis /*axis*/) const {
    return 0;
  }
  template <class Integer>
  WEFT_FUNCTION void stride(Integer* out) const {
    *out = 0;
  }
  WEFT_DETAIL_NUMBERED_STRIDES

  /// A new one with this size, chunk size and greatest extent.
  template <class Mirror, class Options>
  Mirror allocate_like(const Options& options) const {
    Mirror mirror(options, chunk_size(), chunk_max() * chunk_size());
    mirror.resize_serial(size());
    return mirror;
  }
  WEFT_FUNCTION const detail::Chunks& chunks() const { return chunks_; }
  /// For messages: its label and size.
  WEFT_FUNCTION detail::ViewInfo info() const {
    detail::ViewInfo result{{}, detail::memory_of<traits>, chunks_.owner().label()};
    result.layout.rank = 1;
    result.layout.extent[0] = size();
    result.layout.data = this;
    return result;
  }

 private:
  template <class What>
  static detail::Chunks make_chunks(const What& what, std::size_t chunk, std::size_t most) {
    if constexpr (!detail::is_alloc_options<What>) {
      return make_chunks(detail::AllocOptions<>{what}, chunk, most);
    } else {
      detail::Executor near;
      if constexpr (What::has_instance) near = executor_of(what.instance);
      return detail::Chunks(what.label.c_str(), detail::memory_of<traits>, near, sizeof(value_type),
                            detail::allocate_chunks<traits, What::initialize, What::sequential>,
                            chunk, most);
    }
  }

  WEFT_FUNCTION void check_access(std::ptrdiff_t index) const {
    if (!detail::can_access_here(detail::memory_of<traits>))
      detail::fail_access({{}, detail::memory_of<traits>, chunks_.owner().label()});
    if (static_cast<std::size_t>(index) >= size()) detail::fail_bounds(info(), &index);
  }

  detail::Chunks chunks_;
};

template <class T>
inline constexpr bool is_dynamic_view_v = false;
template <class DataType, class... Properties>
inline constexpr bool is_dynamic_view_v<DynamicView<DataType, Properties...>> = true;
template <class T>
inline constexpr bool is_dynamic_view_v<const T> = is_dynamic_view_v<T>;
template <class T>
struct is_dynamic_view : std::bool_constant<is_dynamic_view_v<T>> {};

namespace detail {

template <class A, class B>
concept DynamicPair = (is_dynamic_view_v<A> && (is_dynamic_view_v<B> || is_view_v<B>)) ||
                      (is_view_v<A> && is_dynamic_view_v<B>);

/// The default instance of the GPU that holds the elements, for any kind of View.
template <class V>
auto instance_for(const V& view) {
  using Space = typename V::execution_space;
  if constexpr (lies_in_chunks<V>)
    return instance_near<Space>(view.size() > 0 ? view.chunks().run_from(0).data : nullptr);
  else
    return instance_near<Space>(view.data());
}

/// As many of the elements from `first` on as one View can refer to.
template <class V>
auto piece_from(const V& view, std::size_t first) {
  if constexpr (is_view_v<V>) {
    return weft::subview(view, std::pair(first, view.extent(0)));
  } else {
    using T = typename V::value_type;
    const ChunkRun run = view.chunks().run_from(first);
    return View<T*, typename V::device_type>(static_cast<T*>(run.data), run.count);
  }
}

template <class Order, class Dst, class Src>
void copy_pieces(const Order& order, const Dst& dst, const Src& src) {
  if constexpr (std::is_same_v<Order, NoSpace>) fence_all();
  for (std::size_t done = 0; done < dst.extent(0) && done < src.extent(0);) {
    const auto to = piece_from(dst, done);
    const auto from = piece_from(src, done);
    const std::pair<std::size_t, std::size_t> both(
        0, to.size() < from.size() ? to.size() : from.size());
    copy_view(order, weft::subview(to, both), weft::subview(from, both));
    done += both.second;
  }
}

template <class Order, class Dst>
void fill_pieces(const Order& order, const Dst& dst, const typename Dst::value_type& value) {
  if constexpr (std::is_same_v<Order, NoSpace>) fence_all();
  for (std::size_t done = 0; done < dst.size();) {
    const auto piece = piece_from(dst, done);
    fill_view(order, piece, value);
    done += piece.size();
  }
}

}  // namespace detail

/// Either side may be a View of rank 1. It copies the elements that both have, so the sizes may
/// differ.
template <class Dst, class Src>
requires detail::DynamicPair<Dst, Src>
void deep_copy(const Dst& dst, const Src& src) { detail::copy_pieces(detail::NoSpace(), dst, src); }
template <detail::Instance Space, class Dst, class Src>
requires detail::DynamicPair<Dst, Src>
void deep_copy(const Space& space, const Dst& dst, const Src& src) {
  detail::copy_pieces(space, dst, src);
}

template <class D, class... P>
void deep_copy(const DynamicView<D, P...>& dst,
               typename ViewTraits<D, P...>::const_value_type& value) {
  detail::fill_pieces(detail::NoSpace(), dst, value);
}
template <detail::Instance Space, class D, class... P>
void deep_copy(const Space& space, const DynamicView<D, P...>& dst,
               typename ViewTraits<D, P...>::const_value_type& value) {
  detail::fill_pieces(space, dst, value);
}

}  // namespace weft
