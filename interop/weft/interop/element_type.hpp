// The type of an element as plain data, the form in which files and other libraries state it.
#pragma once

#include <cstddef>
#include <string>
#include <type_traits>

namespace weft {

template <int ExponentBits>
class Float16;

struct ElementType {
  enum class Kind : char { Bool, Signed, Unsigned, Float, BFloat, Complex };
  Kind kind = Kind::Bool;
  std::size_t bytes = 0;  ///< Of both parts of a complex number.

  friend bool operator==(const ElementType&, const ElementType&) = default;
};

/// NumPy's name, such as "int32" or "complex128"; or "bfloat16".
std::string to_string(ElementType type);

namespace detail {

template <class T>
concept IeeeFloat =
    std::is_same_v<T, float> || std::is_same_v<T, double> || std::is_same_v<T, Float16<5>>;

/// The complex numbers of Weft, of the standard library and of Kokkos.
template <class T>
concept TwoFloats = IeeeFloat<typename T::value_type> &&
                        sizeof(T) == 2 * sizeof(typename T::value_type) &&
                    requires(T z) {
  z.imag();
};

template <class T>
constexpr ElementType::Kind kind_of() {
  using Kind = ElementType::Kind;
  static_assert(
      std::is_integral_v<T> || IeeeFloat<T> || TwoFloats<T> || std::is_same_v<T, Float16<8>>,
      "an element must be a bool, an integer, a float of 16 to 64 bits, or a complex number");
  if (std::is_same_v<T, bool>) return Kind::Bool;
  if (std::is_integral_v<T>) return std::is_signed_v<T> ? Kind::Signed : Kind::Unsigned;
  return IeeeFloat<T> ? Kind::Float : TwoFloats<T> ? Kind::Complex : Kind::BFloat;
}

}  // namespace detail

template <class T>
inline constexpr ElementType element_type_of{detail::kind_of<std::remove_cv_t<T>>(), sizeof(T)};

}  // namespace weft
