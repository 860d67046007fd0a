// Copies that change the layout. The reference of each is a contiguous copy of as many bytes.
#include "operations/copies.hpp"

namespace compare {
namespace {

void time_contiguous(Bench& bench, Index bytes) {
  const View<std::int8_t*> from = filled(View<std::int8_t*>("from", bytes)), to("to", bytes);
  bench.time_reference([&] { Kokkos::deep_copy(to, from); });
}

template <class T, int Rank, class From = Left>
void copy(Bench& bench, const Shape& shape) {
  relayout<T, Rank, From>(bench, shape);
  time_contiguous(bench, shape.count() * sizeof(T));
}

template <class T, int Rank>
void add(Bench& bench) {
  bench.run(std::to_string(Rank) + "d_" + std::to_string(sizeof(T)) + "b", copy<T, Rank>,
            uneven(Rank, large<T>));
}

void cases(Bench& bench) {
  add<std::int8_t, 2>(bench);
  add<std::int16_t, 2>(bench);
  add<Pack<std::int8_t, 3>, 2>(bench);
  add<float, 2>(bench);
  add<double, 2>(bench);
  add<Pack<float, 3>, 2>(bench);
  add<Pack<double, 2>, 2>(bench);
  add<Pack<double, 3>, 2>(bench);
  add<Pack<double, 4>, 2>(bench);
  add<float, 3>(bench);
  add<double, 4>(bench);
  add<std::int16_t, 5>(bench);
  add<double, 6>(bench);

  constexpr int n = large<double>;
  bench.run("2d_right_to_left", copy<double, 2, Right>, uneven(2, n));
  bench.run("2d_power_of_two", copy<double, 2>, {4096, n / 4096});
  bench.run("2d_nx3", copy<double, 2>, {n / 3, 3});
  bench.run("2d_3xn", copy<double, 2>, {3, n / 3});
  bench.run("2d_in_cache", copy<double, 2>, {301, 403});
  bench.run("3d_5xnx7", copy<float, 3>, {5, large<float> / 35, 7});
  bench.run("3d_nx2xn", copy<float, 3>, {4099, 2, large<float> / 2 / 4099});
}

const Group group("copies", cases);

}  // namespace
}  // namespace compare
