// What surrounds every kernel: its arrays, and the check of its result.
#pragma once

#include <limits>
#include <weft/weft.hpp>

#include "check.hpp"
#include "data.hpp"
#include "framework/timing.hpp"

namespace bench {

template <class T, class Space>
using Array = weft::View<T*, Space>;

template <class View, class Space, class... Extents>
View allocate(const Space& space, const char* label, Extents... extents) {
  return View(weft::view_alloc(space, weft::WithoutInitializing, label), extents...);
}

template <class Space>
weft::RangePolicy<Space> range(const Space& space, Index count) {
  return weft::RangePolicy<Space>(space, 0, count);
}

/// Calls use(float()) or use(double()).
template <class Use>
Timing with_real(Index scalar_bytes, const Use& use) {
  return scalar_bytes == sizeof(float) ? use(float()) : use(double());
}

template <class T, class Space>
struct FillInput {
  Array<T, Space> array;
  Input input;
  WEFT_FUNCTION void operator()(Index i) const { array(i) = static_cast<T>(input_value(input, i)); }
};

template <class T, class Space>
Array<T, Space> make_input(const Space& space, Index count, Input input = Input::Whole) {
  auto array = allocate<Array<T, Space>>(space, "input", count);
  weft::parallel_for("fill", range(space, count), FillInput<T, Space>{array, input});
  return array;
}

/// Sets every element to NaN, so that one which the kernel misses cannot pass.
template <class Space, class View>
void poison(const Space& space, const View& result) {
  using T = typename View::value_type;
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  weft::deep_copy(space, result, make_scalar<T>(nan, nan));
}

template <class T, class Space>
Array<T, Space> make_result(const Space& space, Index count) {
  auto array = allocate<Array<T, Space>>(space, "result", count);
  poison(space, array);
  return array;
}

inline Value to_value(double x) { return x; }
inline Value to_value(const weft::complex<double>& x) { return {x.real(), x.imag()}; }

template <class T, class Space>
struct CountNotFinite {
  Array<T, Space> array;
  // Zero times infinity or NaN is NaN, which is unequal to everything.
  WEFT_FUNCTION void operator()(Index i, Index& count) const {
    count += array(i) * T(0) == T(0) ? 0 : 1;
  }
};

/// Throws unless all elements are finite, and those that stretches_to_check picks are right.
template <class T, class Space>
void check_result(const Space& space, const Array<T, Space>& result, const Oracle& oracle) {
  Index not_finite = 0;
  weft::parallel_reduce("check", range(space, oracle.count), CountNotFinite<T, Space>{result},
                        not_finite);
  check_all_finite(oracle, not_finite);

  for (const Stretch stretch : stretches_to_check(oracle.count, oracle.cost)) {
    const Array<T, Space> part(result.data() + stretch.begin, stretch.end - stretch.begin);
    const auto found = weft::create_mirror_view(part);
    weft::deep_copy(space, found, part);
    space.fence();
    check_stretch(oracle, stretch, [&](Index i) { return to_value(found(i - stretch.begin)); });
  }
}

}  // namespace bench
