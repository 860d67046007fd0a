// The drawing interface that all generators share: from random bits to numbers in a range.
#pragma once

#include <cstdint>
#include <type_traits>
#include <weft/base/math.hpp>
#include <weft/base/numbers.hpp>

namespace weft::detail {

/// `Engine` has next32() and next64(). A range includes its start and never its end; an empty one
/// gives its start. The arithmetic is chosen so that equal bits give the numbers that Kokkos gives.
template <class Engine>
class Generator {
 public:
  static constexpr std::uint32_t MAX_URAND = 0xFFFFFFFF;
  static constexpr std::uint64_t MAX_URAND64 = 0xFFFFFFFFFFFFFFFE;
  static constexpr std::int32_t MAX_RAND = 0x7FFFFFFF;
  static constexpr std::int64_t MAX_RAND64 = 0x7FFFFFFFFFFFFFFE;

  WEFT_FUNCTION std::uint32_t urand() { return engine_.next32(); }
  WEFT_FUNCTION std::uint32_t urand(std::uint32_t end) { return urand(0, end); }
  WEFT_FUNCTION std::uint32_t urand(std::uint32_t start, std::uint32_t end) {
    return integer<MAX_URAND>(start, end);
  }

  WEFT_FUNCTION std::uint64_t urand64() { return engine_.next64(); }
  WEFT_FUNCTION std::uint64_t urand64(std::uint64_t end) { return urand64(0, end); }
  WEFT_FUNCTION std::uint64_t urand64(std::uint64_t start, std::uint64_t end) {
    return integer<MAX_URAND64>(start, end);
  }

  WEFT_FUNCTION std::int32_t rand() { return static_cast<std::int32_t>(urand() >> 1); }
  WEFT_FUNCTION std::int32_t rand(std::int32_t end) { return rand(0, end); }
  WEFT_FUNCTION std::int32_t rand(std::int32_t start, std::int32_t end) {
    return integer<MAX_RAND>(start, end);
  }

  WEFT_FUNCTION std::int64_t rand64() { return static_cast<std::int64_t>(urand64() >> 1); }
  WEFT_FUNCTION std::int64_t rand64(std::int64_t end) { return rand64(0, end); }
  WEFT_FUNCTION std::int64_t rand64(std::int64_t start, std::int64_t end) {
    return integer<MAX_RAND64>(start, end);
  }

  WEFT_FUNCTION float frand() { return frand(1); }
  WEFT_FUNCTION float frand(float end) { return real(end); }
  WEFT_FUNCTION float frand(float start, float end) { return real(start, end); }

  WEFT_FUNCTION double drand() { return drand(1); }
  WEFT_FUNCTION double drand(double end) { return real(end); }
  WEFT_FUNCTION double drand(double start, double end) { return real(start, end); }

  /// By the method of Box and Muller. It is always finite.
  WEFT_FUNCTION double normal() {
    const double height = drand();
    const double angle = 2 * numbers::pi * drand();
    return weft::sqrt(-2 * weft::log(height > 0 ? height : 1)) * weft::cos(angle);
  }
  WEFT_FUNCTION double normal(double mean, double deviation = 1) {
    return mean + normal() * deviation;
  }

 protected:
  WEFT_FUNCTION explicit Generator(const Engine& engine) : engine_(engine) {}

  Engine engine_;

 private:
  /// Asks for a branch. A conditional move would make each draw wait for the test.
  WEFT_FORCEINLINE_FUNCTION static bool usually(bool condition) {
#ifdef __NVCC__
    return __builtin_expect(condition, true);
#else
    return __builtin_expect_with_probability(condition, true, 0.9999);
#endif
  }

  /// Draws again while in the last, partial copy of the range, so that no value is favoured.
  template <auto Max, class T>
  WEFT_FORCEINLINE_FUNCTION T integer(T start, T end) {
    if (end <= start) return start;
    using U = std::make_unsigned_t<T>;
    const U count = static_cast<U>(end) - static_cast<U>(start);
    // A signed range may be wider than the signed draws.
    const bool wide = count > static_cast<U>(Max);
    const U last_copy = (wide ? ~U{0} : static_cast<U>(Max)) - count;
    while (true) {
      U drawn = static_cast<U>(sizeof(T) == 4 ? urand() : urand64());
      if (std::is_signed_v<T> && !wide) drawn >>= 1;
      const U offset = drawn % count;
      if (usually(drawn - offset <= last_copy))
        return static_cast<T>(static_cast<U>(start) + offset);
    }
  }

  /// urand64() / 2^64, rounded. Before AVX-512, x86 converts an unsigned 64-bit integer by a branch
  /// on its top bit, which random bits mispredict half of the time. So these convert signed ones.
  template <class T>
  WEFT_FORCEINLINE_FUNCTION T fraction() {
    const std::uint64_t bits = urand64();
#if defined(__x86_64__) && !defined(__AVX512DQ__) && !defined(WEFT_ON_DEVICE)
    const auto convert = [](std::uint64_t x) {
      return static_cast<T>(static_cast<std::int64_t>(x));
    };
    if constexpr (std::is_same_v<T, double>) {
      return convert(bits >> 32) * 0x1p-32 + convert(bits & 0xFFFFFFFF) * 0x1p-64;
    } else {
      if (!usually(bits >> 32 != 0)) return convert(bits) * 0x1p-64F;
      return convert(bits >> 1 | (bits & 1)) * 0x1p-63F;
    }
#else
    return static_cast<T>(bits) * static_cast<T>(0x1p-64);
#endif
  }

  // Rounding can carry a value up to the end. It then becomes the start, which has only half of a
  // rounding interval of its own. The test also keeps a compiler from fusing the product with the
  // sum, so every machine gives the same bits.
  template <class T>
  WEFT_FORCEINLINE_FUNCTION T real(T end) {
    const T value = end * fraction<T>();
    return usually(value != end) ? value : 0;
  }
  template <class T>
  WEFT_FORCEINLINE_FUNCTION T real(T start, T end) {
    const T width = end - start;
    const T value = usually(!weft::isinf(width)) ? start + real(width)
                                                 : 2 * (start / 2 + real(end / 2 - start / 2));
    return usually(value != end) ? value : start;
  }
};

}  // namespace weft::detail
