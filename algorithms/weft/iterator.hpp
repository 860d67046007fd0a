// Random-access iterators over Views of rank 1.
#pragma once

#include <iterator>
#include <weft/base/min_max.hpp>
#include <weft/view.hpp>

namespace weft {
namespace detail {

template <class It>
concept RandomAccessIterator =
    std::is_base_of_v<std::random_access_iterator_tag,
                      typename std::iterator_traits<It>::iterator_category>;

/// Like a pointer, it does not keep the elements alive.
template <class T, Memory In, bool Strided, bool IsAtomic = false>
class ViewIterator {
 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using reference = std::conditional_t<IsAtomic, AtomicRef<T>, T&>;

  ViewIterator() = default;
  WEFT_FUNCTION ViewIterator(T* data, difference_type stride) : data_(data), stride_(stride) {}
  /// To drop a stride takes a cast, and fails unless the stride is 1.
  template <class U, bool S, bool A>
  requires std::is_convertible_v<U (*)[1], T (*)[1]>  //
      WEFT_FUNCTION explicit(S && !Strided) ViewIterator(const ViewIterator<U, In, S, A>& other)
      : data_(other.data_), stride_(other.stride_) {
    if constexpr (S && !Strided) {
      if (stride_ != 1) {
        WEFT_IF_ON_HOST((throw_error("an iterator over a contiguous View cannot take a stride");))
        WEFT_IF_ON_DEVICE((weft::abort("an iterator over a contiguous View cannot take a stride");))
      }
    }
    *this += other.index_;
  }

  WEFT_FUNCTION reference operator[](difference_type n) const {
    if constexpr (IsAtomic)
      return reference(address(n));
    else
      return *address(n);
  }
  WEFT_FUNCTION reference operator*() const { return (*this)[0]; }
  WEFT_FUNCTION pointer operator->() const { return address(0); }

  WEFT_FUNCTION ViewIterator& operator+=(difference_type n) {
    if constexpr (Strided)
      index_ += n;
    else
      data_ += n;
    return *this;
  }
  WEFT_FUNCTION ViewIterator& operator-=(difference_type n) { return *this += -n; }
  WEFT_FUNCTION ViewIterator& operator++() { return *this += 1; }
  WEFT_FUNCTION ViewIterator& operator--() { return *this -= 1; }
  WEFT_FUNCTION ViewIterator operator++(int) { return ++*this - 1; }
  WEFT_FUNCTION ViewIterator operator--(int) { return --*this + 1; }
  WEFT_FUNCTION ViewIterator operator+(difference_type n) const { return ViewIterator(*this) += n; }
  WEFT_FUNCTION ViewIterator operator-(difference_type n) const { return *this + -n; }
  WEFT_FUNCTION friend ViewIterator operator+(difference_type n, ViewIterator it) { return it + n; }

  template <class U, bool A>
  WEFT_FUNCTION difference_type operator-(const ViewIterator<U, In, Strided, A>& other) const {
    const difference_type apart = data_ - other.data_;
    if constexpr (Strided) return index_ - other.index_ + (apart != 0 ? apart / stride_ : 0);
    return apart;
  }

  // Not <=>, whose result only the host can read.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define WEFT_DETAIL_COMPARE(op)                                                        \
  template <class U, bool A>                                                           \
  WEFT_FUNCTION bool operator op(const ViewIterator<U, In, Strided, A>& other) const { \
    return (*this - other) op 0;                                                       \
  }
  // NOLINTEND(bugprone-macro-parentheses)
  WEFT_DETAIL_COMPARE(==)
  WEFT_DETAIL_COMPARE(<)
  WEFT_DETAIL_COMPARE(>)
  WEFT_DETAIL_COMPARE(<=)
  WEFT_DETAIL_COMPARE(>=)
#undef WEFT_DETAIL_COMPARE

 private:
  template <class, Memory, bool, bool>
  friend class ViewIterator;

  WEFT_FUNCTION T* address(difference_type n) const {
    return data_ + (Strided ? (index_ + n) * stride_ : n);
  }

  // A strided iterator counts, since its stride may be 0, and its end lie far beyond the memory.
  T* data_ = nullptr;
  difference_type stride_ = 1, index_ = 0;
};

template <class V>
concept RankOneView = is_view_v<V> &&(V::dimension::rank == 1);

template <class V, class T = typename V::value_type>
using IteratorOf = ViewIterator<T, memory_of<V>, V::array_layout::type == LayoutType::Stride,
                                V::memory_traits::is_atomic && !std::is_const_v<T>>;

template <class T>
struct SwapTwo {
  T *a, *b;
  WEFT_FUNCTION void operator()(int /*only*/) const { weft::swap_values(*a, *b); }
};

}  // namespace detail

template <detail::RankOneView V>
WEFT_FUNCTION detail::IteratorOf<V> begin(const V& view) {
  return {view.data(), static_cast<std::ptrdiff_t>(view.stride(0))};
}
template <detail::RankOneView V>
WEFT_FUNCTION detail::IteratorOf<V> end(const V& view) {
  return weft::begin(view) + static_cast<std::ptrdiff_t>(view.extent(0));
}
template <detail::RankOneView V>
WEFT_FUNCTION detail::IteratorOf<V, const typename V::value_type> cbegin(const V& view) {
  return weft::begin(view);
}
template <detail::RankOneView V>
WEFT_FUNCTION detail::IteratorOf<V, const typename V::value_type> cend(const V& view) {
  return weft::end(view);
}

/// Being constrained, it wins over std::distance where both are visible.
template <detail::RandomAccessIterator It>
WEFT_FUNCTION constexpr typename std::iterator_traits<It>::difference_type distance(It first,
                                                                                    It last) {
  return last - first;
}

/// Called on the host. In memory that a GPU can reach, it is a kernel, and waits for it.
template <class T, detail::Memory In, bool Strided, bool IsAtomic>
void iter_swap(detail::ViewIterator<T, In, Strided, IsAtomic> a,
               detail::ViewIterator<T, In, Strided, IsAtomic> b) {
  const detail::SwapTwo<T> swap{a.operator->(), b.operator->()};
  if constexpr (In == detail::Memory::Host) {
    swap(0);
  } else {
    const auto space = detail::instance_near<DefaultExecutionSpace>(swap.a);
    weft::parallel_for("weft::iter_swap", RangePolicy<>(space, 0, 1), swap);
    space.fence();
  }
}

}  // namespace weft
