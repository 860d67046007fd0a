// rand<Generator, T>: draws a T, for code that is generic in either.
#pragma once

#include <weft/base/complex.hpp>
#include <weft/half.hpp>

namespace weft {
namespace detail {

/// Empty for a type that Weft does not know.
template <class G, class T>
struct BuiltinRand {};

template <class G, class T>
requires std::is_integral_v<T>
struct BuiltinRand<G, T> {
  WEFT_FUNCTION static constexpr T max() {
    return static_cast<T>(finite_max_v<T> - (sizeof(T) == 8 ? 1 : 0));
  }
  WEFT_FUNCTION static T draw(G& generator) {
    if constexpr (sizeof(T) < 4)
      return static_cast<T>(generator.rand() & int{max()});
    else
      return call(generator);
  }
  WEFT_FUNCTION static T draw(G& generator, T end) { return call(generator, end); }
  WEFT_FUNCTION static T draw(G& generator, T start, T end) { return call(generator, start, end); }

 private:
  template <class... Bounds>
  WEFT_FORCEINLINE_FUNCTION static T call(G& generator, Bounds... bounds) {
    if constexpr (sizeof(T) == 8)
      return std::is_signed_v<T> ? T(generator.rand64(bounds...)) : T(generator.urand64(bounds...));
    else if constexpr (sizeof(T) == 4 && std::is_unsigned_v<T>)
      return generator.urand(bounds...);
    else
      return static_cast<T>(generator.rand(bounds...));
  }
};

template <class G, class T>
requires std::is_floating_point_v<T> || Half<T>
struct BuiltinRand<G, T> {
  WEFT_FUNCTION static constexpr T max() { return 1; }
  WEFT_FUNCTION static T draw(G& generator) { return draw(generator, max()); }
  WEFT_FUNCTION static T draw(G& generator, T end) { return call(generator, T(0), end, end); }
  WEFT_FUNCTION static T draw(G& generator, T start, T end) {
    return call(generator, start, end, start, end);
  }

 private:
  template <class... Bounds>
  WEFT_FORCEINLINE_FUNCTION static T call(G& generator, [[maybe_unused]] T start,
                                          [[maybe_unused]] T end, Bounds... bounds) {
    if constexpr (sizeof(T) > sizeof(float)) {
      return generator.drand(static_cast<double>(bounds)...);
    } else if constexpr (Half<T>) {
      // This rounding, too, can reach the end: so often that going to the start would move the
      // mean.
      const T value = generator.frand(bounds...);
      return value == end ? weft::nextafter(end, start) : value;
    } else {
      return generator.frand(bounds...);
    }
  }
};

/// The real part is drawn first. Each part has its own range.
template <class G, class T>
struct BuiltinRand<G, complex<T>> {
  WEFT_FUNCTION static complex<T> max() { return {1, 1}; }
  WEFT_FUNCTION static complex<T> draw(G& generator) { return draw(generator, max()); }
  WEFT_FUNCTION static complex<T> draw(G& generator, const complex<T>& end) {
    return draw(generator, complex<T>(), end);
  }
  WEFT_FUNCTION static complex<T> draw(G& generator, const complex<T>& start,
                                       const complex<T>& end) {
    const T first = BuiltinRand<G, T>::draw(generator, start.real(), end.real());
    return {first, BuiltinRand<G, T>::draw(generator, start.imag(), end.imag())};
  }
};

}  // namespace detail

/// draw(generator) lies in [0, max()], and for floating point below max(). draw(generator, end) and
/// draw(generator, start, end) lie below `end`. Specialise it for a type of your own.
template <class Generator, class T>
struct rand : detail::BuiltinRand<Generator, T> {};

}  // namespace weft
