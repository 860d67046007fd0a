// std::array for kernels.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>
#include <weft/base/macros.hpp>

namespace weft {

/// An aggregate of exactly N elements, laid out as T[N].
template <class T, std::size_t N>
struct Array {
  using value_type = T;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using reference = T&;
  using const_reference = const T&;
  using pointer = T*;
  using const_pointer = const T*;

 private:
  struct Nothing {};

 public:
  /// Public only because an aggregate needs it to be.
  std::conditional_t<N == 0, Nothing, T[N == 0 ? 1 : N]> elements;

  WEFT_FUNCTION static constexpr bool empty() noexcept { return N == 0; }
  WEFT_FUNCTION static constexpr size_type size() noexcept { return N; }
  WEFT_FUNCTION constexpr size_type max_size() const noexcept { return N; }

  /// Requires: i < N.
  WEFT_FUNCTION constexpr T& operator[](size_type i) { return data()[i]; }
  WEFT_FUNCTION constexpr const T& operator[](size_type i) const { return data()[i]; }

  WEFT_FUNCTION constexpr T* data() noexcept {
    if constexpr (N == 0) {
      return nullptr;
    } else {
      return elements;
    }
  }
  WEFT_FUNCTION constexpr const T* data() const noexcept {
    if constexpr (N == 0) {
      return nullptr;
    } else {
      return elements;
    }
  }

  WEFT_FUNCTION constexpr T* begin() noexcept { return data(); }
  WEFT_FUNCTION constexpr const T* begin() const noexcept { return data(); }
  WEFT_FUNCTION constexpr const T* cbegin() const noexcept { return data(); }
  WEFT_FUNCTION constexpr T* end() noexcept { return data() + N; }
  WEFT_FUNCTION constexpr const T* end() const noexcept { return data() + N; }
  WEFT_FUNCTION constexpr const T* cend() const noexcept { return data() + N; }

  WEFT_FUNCTION friend constexpr bool operator==(const Array& a, const Array& b) {
    for (size_type i = 0; i != N; ++i) {
      if (!(a[i] == b[i])) return false;
    }
    return true;
  }
};

template <class T, class... Rest>
WEFT_FUNCTION Array(T, Rest...)->Array<T, 1 + sizeof...(Rest)>;

namespace detail {

/// `Element` is the reference type through which each element is read: it copies or moves.
template <class Element, class T, std::size_t... I>
WEFT_FUNCTION constexpr Array<std::remove_cv_t<T>, sizeof...(I)> array_from(
    T* source, std::index_sequence<I...> /*indices*/) {
  return {{static_cast<Element>(source[I])...}};
}

}  // namespace detail

template <class T, std::size_t N>
WEFT_FUNCTION constexpr Array<std::remove_cv_t<T>, N> to_array(T (&source)[N]) {
  return detail::array_from<T&>(source, std::make_index_sequence<N>());
}
template <class T, std::size_t N>
WEFT_FUNCTION constexpr Array<std::remove_cv_t<T>, N> to_array(T (&&source)[N]) {
  return detail::array_from<T&&>(source, std::make_index_sequence<N>());
}

template <std::size_t I, class T, std::size_t N>
WEFT_FUNCTION constexpr T& get(Array<T, N>& array) noexcept {
  static_assert(I < N, "get: the index must be less than the size of the Array");
  return array[I];
}
template <std::size_t I, class T, std::size_t N>
WEFT_FUNCTION constexpr const T& get(const Array<T, N>& array) noexcept {
  static_assert(I < N, "get: the index must be less than the size of the Array");
  return array[I];
}
template <std::size_t I, class T, std::size_t N>
WEFT_FUNCTION constexpr T&& get(Array<T, N>&& array) noexcept {
  return static_cast<T&&>(weft::get<I>(array));
}
template <std::size_t I, class T, std::size_t N>
WEFT_FUNCTION constexpr const T&& get(const Array<T, N>&& array) noexcept {
  return static_cast<const T&&>(weft::get<I>(array));
}

template <class T, std::size_t N>
WEFT_FUNCTION constexpr T* begin(Array<T, N>& array) noexcept {
  return array.begin();
}
template <class T, std::size_t N>
WEFT_FUNCTION constexpr const T* begin(const Array<T, N>& array) noexcept {
  return array.begin();
}
template <class T, std::size_t N>
WEFT_FUNCTION constexpr T* end(Array<T, N>& array) noexcept {
  return array.end();
}
template <class T, std::size_t N>
WEFT_FUNCTION constexpr const T* end(const Array<T, N>& array) noexcept {
  return array.end();
}

}  // namespace weft

template <class T, std::size_t N>
struct std::tuple_size<weft::Array<T, N>> : std::integral_constant<std::size_t, N> {};
template <std::size_t I, class T, std::size_t N>
struct std::tuple_element<I, weft::Array<T, N>> : std::type_identity<T> {};
