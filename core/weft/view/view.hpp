// View: a multidimensional array with shared ownership and an explicit layout.
#pragma once

#include <string>
#include <type_traits>
#include <weft/view/accessor.hpp>
#include <weft/view/capture.hpp>
#include <weft/view/elements.hpp>
#include <weft/view/mapping.hpp>
#include <weft/view/refusal.hpp>
#include <weft/view/view_errors.hpp>

namespace weft {

template <class DataType, class... Properties>
class View;

template <class T>
inline constexpr bool is_view_v = false;
template <class DataType, class... Properties>
inline constexpr bool is_view_v<View<DataType, Properties...>> = true;
template <class T>
inline constexpr bool is_view_v<const T> = is_view_v<T>;
template <class T>
struct is_view : std::bool_constant<is_view_v<T>> {};

template <class DataType, class... Properties, class... Slices>
WEFT_FORCEINLINE_FUNCTION auto subview(const View<DataType, Properties...>& view, Slices... slices);

namespace detail {

/// The door to a View's private parts, for the rest of the library.
struct ViewAccess {
  template <class V>
  WEFT_FORCEINLINE_FUNCTION static const Shared& owner(const V& view) {
    return view.owner_;
  }
  template <class V>
  WEFT_FORCEINLINE_FUNCTION static V assemble(typename V::pointer_type data,
                                              const std::size_t* extents,
                                              const std::size_t* strides, const Shared& owner) {
    return V(typename V::Mapping(extents, strides), data, owner);
  }
  /// Whether To can express every value of From, and this one.
  template <class To, class From>
  static constexpr bool holds_any = To::Mapping::template holds_any<typename From::Mapping>;
  template <class To, class From>
  WEFT_FUNCTION static constexpr bool holds(const From& view) {
    return To::Mapping::from(view.mapping_).equals(view.mapping_);
  }
  /// Throws unless V can have this layout, of which the caller passed `given` extents.
  template <class V>
  static auto mapping(const char* operation, const char* label,
                      const typename V::array_layout& layout, int given) {
    return V::checked_mapping(operation, label, layout, given);
  }
};

template <class V>
WEFT_FUNCTION ViewInfo info_of(const V& view) {
  return {PhysicalLayout(view), memory_of<V>, ViewAccess::owner(view).label()};
}

/// Whether V is a DynamicView, which has no pointer to all its elements.
template <class V>
inline constexpr bool lies_in_chunks = requires(const V& view) {
  view.chunks();
};

/// A constructor's first argument is memory if it converts to the View's pointer, except that a
/// string literal is always a label.
template <class Arg, class Pointer>
concept Wraps =
    std::is_convertible_v<Arg, Pointer> && !(std::is_array_v<std::remove_reference_t<Arg>> &&
                                             std::is_same_v<std::decay_t<Arg>, const char*>);
template <class Arg, class Pointer>
concept Allocates = !Wraps<Arg, Pointer> &&
                    (Text<std::remove_cvref_t<Arg>> || is_alloc_options<std::remove_cvref_t<Arg>>);

}  // namespace detail

// Kokkos 4's members, for each kind of View. A base class would be instantiated with every View.
#define WEFT_DETAIL_NUMBERED_STRIDES                                         \
  WEFT_FUNCTION constexpr std::size_t stride_0() const { return stride(0); } \
  WEFT_FUNCTION constexpr std::size_t stride_1() const { return stride(1); } \
  WEFT_FUNCTION constexpr std::size_t stride_2() const { return stride(2); } \
  WEFT_FUNCTION constexpr std::size_t stride_3() const { return stride(3); } \
  WEFT_FUNCTION constexpr std::size_t stride_4() const { return stride(4); } \
  WEFT_FUNCTION constexpr std::size_t stride_5() const { return stride(5); } \
  WEFT_FUNCTION constexpr std::size_t stride_6() const { return stride(6); } \
  WEFT_FUNCTION constexpr std::size_t stride_7() const { return stride(7); }

/// View<double**[3], LayoutLeft, HostSpace, MemoryTraits<Atomic>>: each * is a run-time extent and
/// each [n] a compile-time one. Copies of a View refer to the same elements; the last owner frees
/// them. A const View still writes: View<const double*> is the one that cannot.
template <class DataType, class... Properties>
class View : public ViewTraits<DataType, Properties...> {
 public:
  using traits = ViewTraits<DataType, Properties...>;
  using value_type = typename traits::value_type;
  using array_layout = typename traits::array_layout;
  using pointer_type = value_type*;
  using reference_type = typename detail::Accessor<traits>::reference;

  using type =
      View<DataType, array_layout, typename traits::device_type, typename traits::memory_traits>;
  using const_type = View<typename traits::const_data_type, array_layout,
                          typename traits::device_type, typename traits::memory_traits>;
  using non_const_type = View<typename traits::non_const_data_type, array_layout,
                              typename traits::device_type, typename traits::memory_traits>;
  using host_mirror_type =
      View<typename traits::non_const_data_type, array_layout,
           Device<DefaultHostExecutionSpace, typename traits::host_mirror_space::memory_space>>;
  using mirror_source_type = View;  // Also in a class that derives from it.
  template <class Space>
  using mirror_type_in = View<typename traits::non_const_data_type, array_layout, Space>;
  // Kokkos 4's names. Members cannot be added from outside.
  using HostMirror = host_mirror_type;
  using array_type = type;
  static constexpr int Rank = traits::dimension::rank;
  static constexpr bool reference_type_is_lvalue_reference =
      std::is_lvalue_reference_v<reference_type>;
  // std::mdspan's names.
  using element_type = value_type;
  using index_type = std::size_t;
  using rank_type = std::size_t;
  using reference = reference_type;

 private:
  using Shape = typename traits::dimension;
  using Mapping = detail::Mapping<array_layout::type, Shape>;
  static constexpr int axes = Shape::rank;

  using RuntimeData = detail::DataTypeOf<value_type, detail::Shape<axes>>;
  using ConstRuntimeData = detail::DataTypeOf<const value_type, detail::Shape<axes>>;
  template <class Data, class MemorySpace = typename traits::memory_space>
  using Uniform = View<Data, std::conditional_t<axes == 0, LayoutLeft, array_layout>,
                       Device<typename traits::execution_space, MemorySpace>, MemoryTraits<>>;

 public:
  // One spelling for the Views that are alike, so that a template is compiled once for them all.
  using uniform_type = Uniform<DataType>;
  using uniform_const_type = Uniform<typename traits::const_data_type>;
  using uniform_runtime_type = Uniform<RuntimeData>;
  using uniform_runtime_const_type = Uniform<ConstRuntimeData>;
  using uniform_nomemspace_type = Uniform<DataType, AnonymousSpace>;
  using uniform_const_nomemspace_type = Uniform<typename traits::const_data_type, AnonymousSpace>;
  using uniform_runtime_nomemspace_type = Uniform<RuntimeData, AnonymousSpace>;
  using uniform_runtime_const_nomemspace_type = Uniform<ConstRuntimeData, AnonymousSpace>;

  View() = default;
  WEFT_FORCEINLINE_FUNCTION View(const View& other)
      : data_(other.data_), mapping_(other.mapping_), owner_(other.share()) {}
  /// A move takes the ownership only: the source keeps its extents, and its pointer.
  View(View&&) noexcept = default;
  View& operator=(const View&) = default;
  View& operator=(View&&) noexcept = default;
  /// A static_assert would make std::is_assignable say yes, so the error names the `Advice`.
  template <class From, class Advice = typename detail::Refusal<traits, From>::type>
  void operator=(const From&) = delete;
  ~View() = default;

  /// Allocates, and value-initialises the elements. `what` is a label or view_alloc(...).
  template <detail::Allocates<pointer_type> What, detail::Extent... N>
  explicit View(What&& what, N... extents) {
    allocate(what, layout_of(extents...), sizeof...(N));
  }
  template <detail::Allocates<pointer_type> What>
  explicit View(What&& what, const array_layout& layout) {
    allocate(what, layout, -1);
  }

  /// Refers to memory that the caller owns.
  template <detail::Wraps<pointer_type> P, detail::Extent... N>
  WEFT_FORCEINLINE_FUNCTION explicit View(P&& data, N... extents)
      : data_{data}, mapping_(checked_mapping("View", "", layout_of(extents...), sizeof...(N))) {}
  template <detail::Wraps<pointer_type> P>
  WEFT_FORCEINLINE_FUNCTION explicit View(P&& data, const array_layout& layout)
      : data_{data}, mapping_(checked_mapping("View", "", layout, -1)) {}
  /// For 0 and NULL, which a deduced type would take for integers.
  template <detail::Extent... N>
  WEFT_FORCEINLINE_FUNCTION explicit View(std::nullptr_t, N... extents)
      : mapping_(checked_mapping("View", "", layout_of(extents...), sizeof...(N))) {}

  /// Takes its memory from a team's scratch, and fails if too little is left.
  template <class Space, detail::Extent... N>
  WEFT_FORCEINLINE_FUNCTION explicit View(const ScratchMemorySpace<Space>& scratch, N... extents)
      : View(scratch, layout_of(extents...)) {}
  template <class Space>
  WEFT_FORCEINLINE_FUNCTION explicit View(const ScratchMemorySpace<Space>& scratch,
                                          const array_layout& layout)
      : mapping_(checked_mapping("View", "", layout, -1)), owner_(detail::Shared::borrow(nullptr)) {
    data_.value = detail::ScratchAccess::take_elements<value_type>(scratch, span());
  }

  /// Refers to the elements of another type of View. Fails if this type cannot express its extents
  /// or strides.
  template <class D, class... P>
  requires detail::can_refer_to<traits, ViewTraits<D, P...>>  //
      WEFT_FORCEINLINE_FUNCTION View(const View<D, P...>& other)
      : View(Mapping::from(other.mapping_), other.data(), other.owner_) {
    if constexpr (!Mapping::template holds_any<decltype(other.mapping_)>)
      if (!mapping_.equals(other.mapping_))
        detail::fail_conversion(detail::info_of(other), PhysicalLayout(*this));
  }

  /// The same as subview(other, slices...).
  template <class D, class... P, class Slice, class... Slices>
  WEFT_FORCEINLINE_FUNCTION View(const View<D, P...>& other, Slice slice, Slices... slices)
      : View(weft::subview(other, slice, slices...)) {}

  template <class... Index>
  WEFT_FORCEINLINE_FUNCTION reference_type operator()(Index... index) const {
    static_assert(sizeof...(Index) == axes, "View: give one index for each axis");
    static_assert((detail::IndexLike<Index> && ...), "View: an index must be an integer");
    if constexpr (sizeof...(Index) == axes && (detail::IndexLike<Index> && ...)) {
      if constexpr (detail::checked) check_access(index...);
      return detail::Accessor<traits>::at(data_.value + mapping_.offset(index...));
    } else {
      __builtin_unreachable();
    }
  }

  template <class Index>
  WEFT_FORCEINLINE_FUNCTION reference_type operator[](Index index) const {
    return (*this)(index);
  }

  /// As operator(), for code of any rank: surplus indices are ignored, and missing ones are 0.
  template <class... Index>
  WEFT_FORCEINLINE_FUNCTION reference_type access(Index... index) const {
    const std::ptrdiff_t all[max_rank] = {static_cast<std::ptrdiff_t>(index)...};
    return element_at(all, std::make_index_sequence<axes>());
  }

  /// 1 from `rank` on.
  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t extent(std::size_t axis) const {
    return mapping_.extent(static_cast<int>(axis));
  }
  WEFT_FORCEINLINE_FUNCTION constexpr int extent_int(std::size_t axis) const {
    return static_cast<int>(extent(axis));
  }
  /// 0 for a run-time extent.
  WEFT_FUNCTION static constexpr std::size_t static_extent(std::size_t axis) {
    return Shape::static_extent(axis);
  }
  /// In elements; 0 from `rank` on.
  template <detail::IndexLike Axis>
  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t stride(Axis axis) const {
    return static_cast<int>(axis) < axes ? mapping_.stride(static_cast<int>(axis)) : 0;
  }
  WEFT_DETAIL_NUMBERED_STRIDES
  /// Writes each stride, and then the span.
  template <class Integer>
  WEFT_FUNCTION void stride(Integer* out) const {
    for (int d = 0; d < axes; ++d) out[d] = static_cast<Integer>(stride(d));
    out[axes] = static_cast<Integer>(span());
  }
  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t size() const { return mapping_.size(); }
  /// From the first element to one past the last, padding and gaps included.
  WEFT_FUNCTION constexpr std::size_t span() const { return mapping_.span(); }
  WEFT_FUNCTION constexpr bool span_is_contiguous() const { return span() == size(); }
  /// Ensures: View(data(), layout()) refers to the same elements.
  WEFT_FUNCTION constexpr array_layout layout() const {
    return mapping_.template layout<array_layout>();
  }
  /// Ensures: &(*this)(i...) == data() + mapping()(i...).
  WEFT_FUNCTION constexpr const Mapping& mapping() const { return mapping_; }

  WEFT_FORCEINLINE_FUNCTION constexpr pointer_type data() const { return data_.value; }
  /// Also true of a View that was allocated with no elements, whose data() is null.
  /// False once it was moved from: it keeps its pointer, but the elements are then another's.
  WEFT_FUNCTION constexpr bool is_allocated() const {
    return (data() != nullptr || owner_.record() != nullptr) && !owner_.was_moved();
  }
  /// Gives up ownership, and refers to other memory with the same layout.
  WEFT_FUNCTION void assign_data(pointer_type data) {
    data_.value = data;
    owner_ = {};
  }

  std::string label() const { return owner_.label(); }
  /// The Views that own the elements. Those captured by a running kernel only borrow.
  WEFT_FUNCTION int use_count() const { return owner_.use_count(); }

  template <detail::Extent... N>
  WEFT_FUNCTION static constexpr std::size_t required_allocation_size(N... extents) {
    return required_allocation_size(layout_of(extents...));
  }
  WEFT_FUNCTION static constexpr std::size_t required_allocation_size(const array_layout& layout) {
    return Mapping(layout).span() * sizeof(value_type);
  }

  /// The scratch to ask for: the elements, and the most that aligning them to their size can skip.
  template <detail::Extent... N>
  WEFT_FUNCTION static constexpr std::size_t shmem_size(N... extents) {
    return shmem_size(layout_of(extents...));
  }
  WEFT_FUNCTION static constexpr std::size_t shmem_size(const array_layout& layout) {
    return required_allocation_size(layout) + sizeof(value_type);
  }

  /// Whether both refer to the same elements in the same way.
  template <class D, class... P>
  WEFT_FUNCTION bool operator==(const View<D, P...>& other) const {
    using Other = View<D, P...>;
    if constexpr (axes == Other::axes &&
                  std::is_same_v<const value_type, const typename Other::value_type> &&
                  std::is_same_v<array_layout, typename Other::array_layout> &&
                  detail::memory_of<traits> == detail::memory_of<Other>) {
      return data() == other.data() && mapping_.equals(other.mapping_);
    } else {
      return false;
    }
  }

 private:
  template <class, class...>
  friend class View;
  friend detail::ViewAccess;

  WEFT_FORCEINLINE_FUNCTION View(const Mapping& mapping, pointer_type data,
                                 const detail::Shared& owner)
      : data_{data},
        mapping_(mapping),
        owner_(traits::is_managed || owner.is_borrowed() ? owner : detail::Shared()) {}

  template <class... N>
  WEFT_FORCEINLINE_FUNCTION static constexpr array_layout layout_of(N... extents) {
    static_assert(array_layout::is_extent_constructible || sizeof...(N) + axes == 0,
                  "View: extents alone do not give strides; pass a LayoutStride");
    if constexpr (array_layout::is_extent_constructible)
      return array_layout(extents...);
    else
      return array_layout();
  }

  WEFT_FORCEINLINE_FUNCTION static Mapping checked_mapping(const char* operation, const char* label,
                                                           const array_layout& layout, int given) {
    if (detail::checks_views_here() && !Mapping::accepts(layout))
      detail::fail_extents<Shape>(operation, label, layout, given);
    return Mapping(layout);
  }

  template <class What>
  void allocate(const What& what, array_layout layout, int given) {
    if constexpr (!detail::is_alloc_options<What>) {
      allocate(detail::AllocOptions<>{what}, layout, given);
    } else {
      static_assert(traits::is_managed, "View: an Unmanaged View cannot allocate; pass a pointer");
      mapping_ = checked_mapping("View", what.label.c_str(), layout, given);
      if constexpr (What::pad && Mapping::has_pitch) {
        if (layout.stride == unspecified)
          layout.stride = detail::padded_pitch(extent(Mapping::fastest), sizeof(value_type));
        mapping_ = Mapping(layout);
      }
      owner_ = detail::allocate_elements<traits>(what, PhysicalLayout(*this));
      data_.value = static_cast<pointer_type>(detail::allocation_of(owner_).data);
    }
  }

  /// The owner of a copy of this View.
  WEFT_FORCEINLINE_FUNCTION detail::Shared share() const {
#ifndef WEFT_ON_DEVICE
    if (!owner_.is_borrowed() && __builtin_expect(detail::active_capture != nullptr, 0)) {
      const detail::Counted* record = report(mapping_, owner_.record());
      return detail::Shared::borrow(record, record != owner_.record());
    }
#endif
    return owner_;
  }

  // It takes copies: were a View's address to escape, no View could live in registers. Were it to
  // throw, each copy of a body would need code to undo each of its Views.
  __attribute__((noinline)) static const detail::Counted* report(
      Mapping mapping, const detail::Counted* record) noexcept(!detail::checked) {
    detail::Capture& capture = *detail::active_capture;
    if constexpr (detail::ThreadState<value_type>) capture.has_thread_state |= record != nullptr;
    constexpr detail::Memory memory = detail::memory_of<traits>;
    const std::size_t bytes = mapping.size() * sizeof(value_type);
    if constexpr (axes < 2) {
      if (capture.witness != nullptr) note_view(*capture.witness, record, memory, bytes, nullptr);
    } else if (capture.rank > 0 || capture.witness != nullptr) {
      const PhysicalLayout layout(View(mapping, nullptr, {}));
      if (capture.rank > 0) note_layout(capture, layout);
      if (capture.witness != nullptr) note_view(*capture.witness, record, memory, bytes, &layout);
    }
    if constexpr (detail::checked)
      if (capture.gpu_labels) return detail::gpu_readable(record);
    return record;
  }

  template <std::size_t... D>
  WEFT_FORCEINLINE_FUNCTION reference_type element_at([[maybe_unused]] const std::ptrdiff_t* index,
                                                      std::index_sequence<D...>) const {
    return (*this)(index[D]...);
  }

  template <class... Index>
  WEFT_FUNCTION void check_access(Index... index) const {
    if (!detail::can_access_here(detail::memory_of<traits>))
      detail::fail_access(detail::info_of(*this));
#ifndef WEFT_ENABLE_GPU
    if (detail::in_debug_body() && !detail::is_on_debug_device(this))
      detail::throw_view_on_host(owner_.label());
#endif
    if (!mapping_.contains(index...) || data() == nullptr) {
      const std::ptrdiff_t all[] = {static_cast<std::ptrdiff_t>(index)..., 0};
      detail::fail_bounds(detail::info_of(*this), all);
    }
  }

  detail::Pointer<value_type, traits::memory_traits::is_restrict> data_;
  Mapping mapping_;
  detail::Shared owner_;  // Last: assigning it may free the source of the assignment.
};

}  // namespace weft
