// std::pair for kernels.
#pragma once

#include <type_traits>
#include <utility>
#include <weft/base/associated.hpp>
#include <weft/base/macros.hpp>

namespace weft {

/// Two values. Trivial if both are, so `pair<int, int> p;` is uninitialised and `p{}` is zero.
/// Conversions with std::pair work on the host only.
template <class First, class Second>
struct pair : Kokkos::WeftAssociated<pair<First, Second>> {
  using first_type = First;
  using second_type = Second;

  First first;
  Second second;

  pair() = default;
  WEFT_FUNCTION constexpr pair(const First& a, const Second& b) : first(a), second(b) {}
  template <class A, class B>
  WEFT_FUNCTION constexpr pair(const pair<A, B>& other)
      : first(other.first), second(other.second) {}
  template <class A, class B>
  constexpr pair(const std::pair<A, B>& other) : first(other.first), second(other.second) {}

  constexpr std::pair<First, Second> to_std_pair() const { return {first, second}; }
};

/// A pair that holds a reference assigns through it.
template <class First, class Second>
requires std::is_reference_v<First> || std::is_reference_v<Second>
struct pair<First, Second> : Kokkos::WeftAssociated<pair<First, Second>> {
  using first_type = First;
  using second_type = Second;

  First first;
  Second second;

  WEFT_FUNCTION constexpr pair(First a, Second b) : first(a), second(b) {}
  pair(const pair&) = default;
  template <class A, class B>
  WEFT_FUNCTION constexpr pair(const pair<A, B>& other)
      : first(other.first), second(other.second) {}
  template <class A, class B>
  constexpr pair(const std::pair<A, B>& other) : first(other.first), second(other.second) {}

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): each member assigns itself safely.
  WEFT_FUNCTION constexpr pair& operator=(const pair& other) {
    first = other.first;
    second = other.second;
    return *this;
  }
  template <class A, class B>
  WEFT_FUNCTION constexpr pair& operator=(const pair<A, B>& other) {
    first = other.first;
    second = other.second;
    return *this;
  }

  constexpr std::pair<First, Second> to_std_pair() const { return {first, second}; }
};

template <class A, class B>
WEFT_FUNCTION pair(A, B)->pair<A, B>;
template <class A, class B>
pair(std::pair<A, B>) -> pair<A, B>;

template <class A, class B>
WEFT_FUNCTION constexpr pair<A, B> make_pair(A first, B second) {
  return {first, second};
}

/// References to both variables, so that `tie(a, b) = some_pair` unpacks it.
template <class A, class B>
WEFT_FUNCTION constexpr pair<A&, B&> tie(A& first, B& second) {
  return {first, second};
}

template <class A, class B, class C, class D>
WEFT_FUNCTION constexpr bool operator==(const pair<A, B>& x, const pair<C, D>& y) {
  return x.first == y.first && x.second == y.second;
}

/// Pairs are ordered by `first`, then by `second`, through operator< alone.
template <class A, class B, class C, class D>
WEFT_FUNCTION constexpr bool operator<(const pair<A, B>& x, const pair<C, D>& y) {
  return x.first < y.first || (!(y.first < x.first) && x.second < y.second);
}
template <class A, class B, class C, class D>
WEFT_FUNCTION constexpr bool operator>(const pair<A, B>& x, const pair<C, D>& y) {
  return y < x;
}
template <class A, class B, class C, class D>
WEFT_FUNCTION constexpr bool operator<=(const pair<A, B>& x, const pair<C, D>& y) {
  return !(y < x);
}
template <class A, class B, class C, class D>
WEFT_FUNCTION constexpr bool operator>=(const pair<A, B>& x, const pair<C, D>& y) {
  return !(x < y);
}

}  // namespace weft
