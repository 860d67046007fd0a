// ReproducibleSum: a floating-point sum with the same bits on any device and number of threads.
#pragma once

#include <type_traits>
#include <weft/backend/host/lanes.hpp>
#include <weft/sum/digits.hpp>

namespace weft {

/// Use it as the value of a reduction or a scan, in place of a T.
///
/// Ensures: value() depends only on which terms were added, not on their order or grouping. It is
/// their exact sum, rounded once, but that a term may lose what lies below 2^-129 of the largest.
template <class T>
class ReproducibleSum {
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>,
                "ReproducibleSum: the type must be float or double");

 public:
  WEFT_FORCEINLINE_FUNCTION ReproducibleSum& operator+=(T term) {
    if (detail::DigitSums::magnitude(last_) != 0) sums_.add(last_);
    last_ = term;
    return *this;
  }
  WEFT_FORCEINLINE_FUNCTION ReproducibleSum& operator-=(T term) { return *this += -term; }

  WEFT_FUNCTION ReproducibleSum& operator+=(const ReproducibleSum& other) {
    const T last = other.last_;
    sums_.add(other.sums_);
    return *this += last;
  }

  /// NaN if a term was, or if there were infinities of both signs. Only the total can overflow.
  WEFT_FUNCTION T value() const {
    detail::DigitSums all = sums_;
    all.add(last_);
    return all.rounded<T>();
  }
  WEFT_FUNCTION explicit operator T() const { return value(); }

 private:
  template <int, class, class, class>
  friend class detail::Lanes;

  detail::DigitSums sums_;
  T last_ = 0;  // Not yet among the sums.
};

namespace detail {

template <class T>
inline constexpr bool resists_vectors<ReproducibleSum<T>> = true;
template <class T>
inline constexpr bool ignores_order<ReproducibleSum<T>> = true;

/// A host thread only collects the last term of each iteration, in a loop that vectorises, and
/// adds many of them at a time.
template <int N, class Reduction, class Body, class T>
class Lanes<N, Reduction, Body, ReproducibleSum<T>> {
  static_assert(N <= DigitSums::most_terms);

 public:
  WEFT_FUNCTION Lanes(const Reduction&, const Body&, int) {}

  WEFT_DETAIL_EITHER_SIDE
  template <class Step>
  WEFT_FORCEINLINE_FUNCTION void update(int count, const Step& step) {
    if (held_ + count > DigitSums::most_terms) flush();
    ReproducibleSum<T> value;
    value.sums_ = sums_;
    double* const free = terms_ + held_;
    for (int n = 0; n < count; ++n) {
      value.last_ = 0;
      step(n, value);
      free[n] = value.last_;
    }
    sums_ = value.sums_;
    held_ += count;
  }

  WEFT_FUNCTION void join_into(ReproducibleSum<T>& total) {
    flush();
    total.sums_.add(sums_);
  }

 private:
  WEFT_FUNCTION void flush() {
    WEFT_IF_ON_HOST((sums_.add(terms_, held_);))
    held_ = 0;
  }

  alignas(64) double terms_[DigitSums::most_terms];
  int held_ = 0;
  DigitSums sums_;
};

}  // namespace detail
}  // namespace weft
