// The exponential integral E1.
#pragma once

#include <weft/base/math.hpp>
#include <weft/base/numbers.hpp>

namespace weft {

/// The integral of exp(-t) / t from x to infinity. Below 0, where it is not real, this gives minus
/// infinity, as Kokkos does.
template <detail::Number T>
WEFT_INLINE_FUNCTION detail::Real<T> expint1(T argument) {
  using Result = detail::Real<T>;
  const auto x = static_cast<double>(argument);
  if (!(x > 0)) return x == 0 ? +infinity_v<Result> : x < 0 ? -infinity_v<Result> : Result(x);
  double tail = 0;
  if (x <= 1) {  // DLMF 6.6.2.
    for (int k = 20; k > 0; --k) tail = x / k * (1.0 / k - tail);
    return static_cast<Result>(tail - numbers::egamma - weft::log(x));
  }
  // The even part of DLMF 6.9.1, from its end. After n steps, its error is near exp(-4 sqrt(n x)).
  for (int k = 8 + static_cast<int>(100 / x); k > 0; --k) tail = k * k / (x + (2 * k + 1) - tail);
  return static_cast<Result>(weft::exp(-x) / (x + 1 - tail));
}

}  // namespace weft
