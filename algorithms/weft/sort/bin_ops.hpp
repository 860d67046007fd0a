// Bins of equal width, along one axis or three. For BinSort, an operator has:
//   max_bins()         the number of bins
//   bin(keys, i)       the bin of key i
//   (keys, i, j)       whether key i goes before key j within a bin
#pragma once

#include <cstdint>
#include <type_traits>
#include <weft/base/macros.hpp>

namespace weft {
namespace detail::sorting {

/// Throws Error unless the axis has a bin, its bounds are finite and in order, and an int can count
/// `all_bins`.
void require_axis(const char* name, int bins, double all_bins, double min, double max);

struct BinAxis {
  double min = 0, bins_per_unit = 0;
  int last = 0;

  /// A key outside goes to the nearest bin, and a NaN to the first.
  WEFT_FUNCTION int bin(double key) const {
    const double place = (key - min) * bins_per_unit;
    return static_cast<int>(place > 0 ? (place < last ? place : last) : 0);
  }
};

inline double bins_per_unit(int bins, double min, double max) {
  return max > min ? bins / (max - min) : 0;
}

}  // namespace detail::sorting

/// `bins` bins cover [min, max), and one more takes `max`. Integers that span no more than `bins`
/// get a bin each.
template <class Keys>
class BinOp1D {
 public:
  using value_type = typename Keys::non_const_value_type;

  /// One bin.
  BinOp1D() = default;
  BinOp1D(int bins, value_type min, value_type max) {
    const auto low = static_cast<double>(min), high = static_cast<double>(max);
    detail::sorting::require_axis("BinOp1D", bins, bins + 1.0, low, high);
    const bool one_each = std::is_integral_v<value_type> && high - low <= bins;
    axis_ = {low, one_each ? 1 : detail::sorting::bins_per_unit(bins, low, high), bins};
  }

  WEFT_FUNCTION int max_bins() const { return axis_.last + 1; }
  template <class V>
  WEFT_FUNCTION int bin(const V& keys, std::int64_t i) const {
    return axis_.bin(static_cast<double>(keys(i)));
  }
  template <class V>
  WEFT_FUNCTION bool operator()(const V& keys, std::int64_t i, std::int64_t j) const {
    return keys(i) < keys(j);
  }

 private:
  detail::sorting::BinAxis axis_;
};

/// A key is a row of three coordinates. The bins are numbered with the last axis fastest. Within a
/// bin, keys descend in lexicographic order, as in Kokkos.
template <class Keys>
class BinOp3D {
 public:
  using value_type = typename Keys::non_const_value_type;

  /// One bin.
  BinOp3D() = default;
  BinOp3D(const int bins[3], const value_type min[3], const value_type max[3]) {
    for (int d = 0; d < 3; ++d) {
      const auto low = static_cast<double>(min[d]), high = static_cast<double>(max[d]);
      detail::sorting::require_axis("BinOp3D", bins[d], 1.0 * bins[0] * bins[1] * bins[2], low,
                                    high);
      axes_[d] = {low, detail::sorting::bins_per_unit(bins[d], low, high), bins[d] - 1};
    }
  }

  WEFT_FUNCTION int max_bins() const {
    return (axes_[0].last + 1) * (axes_[1].last + 1) * (axes_[2].last + 1);
  }
  template <class V>
  WEFT_FUNCTION int bin(const V& keys, std::int64_t i) const {
    int number = 0;
    for (int d = 0; d < 3; ++d)
      number = number * (axes_[d].last + 1) + axes_[d].bin(static_cast<double>(keys(i, d)));
    return number;
  }
  template <class V>
  WEFT_FUNCTION bool operator()(const V& keys, std::int64_t i, std::int64_t j) const {
    const int d = keys(i, 0) != keys(j, 0) ? 0 : keys(i, 1) != keys(j, 1) ? 1 : 2;
    return keys(j, d) < keys(i, d);
  }

 private:
  detail::sorting::BinAxis axes_[3];
};

}  // namespace weft
