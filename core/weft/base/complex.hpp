// std::complex for kernels.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <type_traits>
#include <utility>
#include <weft/base/associated.hpp>
#include <weft/base/macros.hpp>
#include <weft/base/numeric_traits.hpp>

namespace weft {

template <class T>
class complex;

namespace detail {

template <class T>
inline constexpr bool is_complex = false;
template <class T>
inline constexpr bool is_complex<complex<T>> = true;

/// std::complex, known by its shape, since <complex> is slow to compile.
template <class Z>
concept StdComplex = !is_complex<Z> && requires(Z z, typename Z::value_type part) {
  Z(z.real(), z.imag());
  z.imag(part);
  requires sizeof(Z) == 2 * sizeof(part) && !std::is_reference_v<decltype(z.real())>;
};
template <class Z, class T>
concept StdComplexOf = StdComplex<Z> && std::is_same_v<typename Z::value_type, T>;

template <class T>
concept Arithmetic = std::is_arithmetic_v<T>;

template <class A, class B>
using CommonComplex = complex<std::common_type_t<A, B>>;

}  // namespace detail

/// Aligned to its whole size, so that a GPU moves it in one instruction. An array of std::complex
/// may be aligned less, and then must not be read as one of these. Whatever involves std::complex
/// or a stream works on the host only.
template <class T>
class alignas(2 * sizeof(T)) complex : Kokkos::WeftAssociated<complex<T>> {
  static_assert(!std::is_integral_v<T> && std::is_same_v<T, std::remove_cv_t<T>>,
                "complex: the parts must be of a floating-point type, not const or volatile");

 public:
  using value_type = T;

  /// Zero.
  complex() = default;
  WEFT_FUNCTION constexpr complex(T re) noexcept : re_(re) {}
  WEFT_FUNCTION constexpr complex(T re, T im) noexcept : re_(re), im_(im) {}
  template <class U>
  WEFT_FUNCTION constexpr complex(const complex<U>& z) noexcept
      : re_(static_cast<T>(z.real())), im_(static_cast<T>(z.imag())) {}

  template <detail::StdComplex Z>
  constexpr complex(const Z& z) noexcept
      : re_(static_cast<T>(z.real())), im_(static_cast<T>(z.imag())) {}
  template <detail::StdComplexOf<T> Z>
  constexpr operator Z() const noexcept {
    return Z(re_, im_);
  }

  WEFT_FUNCTION constexpr complex& operator=(T re) noexcept { return *this = complex(re); }

  WEFT_FUNCTION constexpr T& real() noexcept { return re_; }
  WEFT_FUNCTION constexpr T& imag() noexcept { return im_; }
  WEFT_FUNCTION constexpr T real() const noexcept { return re_; }
  WEFT_FUNCTION constexpr T imag() const noexcept { return im_; }
  WEFT_FUNCTION constexpr void real(T re) noexcept { re_ = re; }
  WEFT_FUNCTION constexpr void imag(T im) noexcept { im_ = im; }

  WEFT_FUNCTION constexpr complex& operator+=(T x) noexcept { return set(re_ + x, im_); }
  WEFT_FUNCTION constexpr complex& operator-=(T x) noexcept { return set(re_ - x, im_); }
  WEFT_FUNCTION constexpr complex& operator*=(T x) noexcept { return set(re_ * x, im_ * x); }
  WEFT_FUNCTION constexpr complex& operator/=(T x) noexcept { return set(re_ / x, im_ / x); }

  WEFT_FUNCTION constexpr complex& operator+=(const complex& z) noexcept {
    return set(re_ + z.re_, im_ + z.im_);
  }
  WEFT_FUNCTION constexpr complex& operator-=(const complex& z) noexcept {
    return set(re_ - z.re_, im_ - z.im_);
  }
  /// The textbook product, which vectorises. It recovers no infinity from a NaN.
  WEFT_FUNCTION constexpr complex& operator*=(const complex& z) noexcept {
    return set(re_ * z.re_ - im_ * z.im_, re_ * z.im_ + im_ * z.re_);
  }
  /// Smith's method, which squares nothing: it overflows only if the quotient does.
  WEFT_FUNCTION constexpr complex& operator/=(complex z) noexcept {
    if (z.re_ == 0 && z.im_ == 0) return *this /= z.re_;
    // Each sum below is at most twice the larger part, so halving makes room for it.
    const T scale = make_room() / z.make_room();
    if (size_of(z.re_) >= size_of(z.im_)) {
      const T ratio = z.im_ / z.re_;
      set(re_ + im_ * ratio, im_ - re_ * ratio) /= z.re_ + z.im_ * ratio;
    } else {
      const T ratio = z.re_ / z.im_;
      set(re_ * ratio + im_, im_ * ratio - re_) /= z.re_ * ratio + z.im_;
    }
    return *this *= scale;
  }

 private:
  WEFT_FUNCTION constexpr complex& set(T re, T im) noexcept {
    re_ = re;
    im_ = im;
    return *this;
  }
  WEFT_FUNCTION static constexpr T size_of(T x) noexcept { return x < 0 ? -x : x; }
  /// Halves the number if a part is near overflow. Returns the factor that undoes it.
  WEFT_FUNCTION constexpr T make_room() noexcept {
    constexpr T large = finite_max_v<T> / 2;
    if (size_of(re_) <= large && size_of(im_) <= large) return 1;
    *this /= T(2);
    return 2;
  }

  T re_ = 0;
  T im_ = 0;
};

template <class T>
WEFT_FUNCTION constexpr complex<T> operator+(const complex<T>& z) noexcept {
  return z;
}
template <class T>
WEFT_FUNCTION constexpr complex<T> operator-(const complex<T>& z) noexcept {
  return {-z.real(), -z.imag()};
}

// Mixed operands give the common type of their parts. `real_on_left` computes `a op z`.
#define WEFT_DETAIL_COMPLEX_OP(op, real_on_left)                                                  \
  template <class A, class B>                                                                     \
  WEFT_FUNCTION constexpr detail::CommonComplex<A, B> operator op(const complex<A>& a,            \
                                                                  const complex<B>& b) noexcept { \
    return detail::CommonComplex<A, B>(a) op## = detail::CommonComplex<A, B>(b);                  \
  }                                                                                               \
  template <class A, detail::Arithmetic B>                                                        \
  WEFT_FUNCTION constexpr detail::CommonComplex<A, B> operator op(const complex<A>& a,            \
                                                                  B b) noexcept {                 \
    return detail::CommonComplex<A, B>(a) op## = static_cast<std::common_type_t<A, B>>(b);        \
  }                                                                                               \
  template <detail::Arithmetic A, class B>                                                        \
  WEFT_FUNCTION constexpr detail::CommonComplex<A, B> operator op(A a,                            \
                                                                  const complex<B>& z) noexcept { \
    return real_on_left;                                                                          \
  }                                                                                               \
  template <class A, detail::StdComplex Z>                                                        \
  constexpr auto operator op(const complex<A>& a, const Z& b) noexcept {                          \
    return a op complex<typename Z::value_type>(b);                                               \
  }                                                                                               \
  template <detail::StdComplex Z, class B>                                                        \
  constexpr auto operator op(const Z& a, const complex<B>& b) noexcept {                          \
    return complex<typename Z::value_type>(a) op b;                                               \
  }
WEFT_DETAIL_COMPLEX_OP(+, (z + a))
WEFT_DETAIL_COMPLEX_OP(-, (-z + a))
WEFT_DETAIL_COMPLEX_OP(*, (z * a))
WEFT_DETAIL_COMPLEX_OP(/, (detail::CommonComplex<A, B>(a) / z))
#undef WEFT_DETAIL_COMPLEX_OP

// The language derives != and the reversed forms.
template <class A, class B>
WEFT_FUNCTION constexpr bool operator==(const complex<A>& a, const complex<B>& b) noexcept {
  return a.real() == b.real() && a.imag() == b.imag();
}
template <class A, detail::Arithmetic B>
WEFT_FUNCTION constexpr bool operator==(const complex<A>& a, B b) noexcept {
  return a.real() == b && a.imag() == 0;
}
template <class A, detail::StdComplex Z>
constexpr bool operator==(const complex<A>& a, const Z& b) noexcept {
  return a.real() == b.real() && a.imag() == b.imag();
}

/// The real part for I == 0 and the imaginary part for I == 1, as in `auto& [re, im] = z`.
template <std::size_t I, class T>
WEFT_FUNCTION constexpr T& get(complex<T>& z) noexcept {
  static_assert(I < 2, "get: a complex has the parts 0 and 1");
  return I == 0 ? z.real() : z.imag();
}
template <std::size_t I, class T>
WEFT_FUNCTION constexpr const T& get(const complex<T>& z) noexcept {
  return weft::get<I>(const_cast<complex<T>&>(z));
}
template <std::size_t I, class T>
WEFT_FUNCTION constexpr T&& get(complex<T>&& z) noexcept {
  return static_cast<T&&>(weft::get<I>(z));
}
template <std::size_t I, class T>
WEFT_FUNCTION constexpr const T&& get(const complex<T>&& z) noexcept {
  return static_cast<const T&&>(weft::get<I>(z));
}

/// As for std::complex: writes (re,im); reads that, (re) or re. For float, double and long double.
template <class T>
std::ostream& operator<<(std::ostream& out, const complex<T>& z);
template <class T>
std::istream& operator>>(std::istream& in, complex<T>& z);

}  // namespace weft

template <class T>
struct std::tuple_size<weft::complex<T>> : std::integral_constant<std::size_t, 2> {};
template <std::size_t I, class T>
struct std::tuple_element<I, weft::complex<T>> : std::type_identity<T> {};
