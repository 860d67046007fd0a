// One elementwise loop, over elements of 1 to 32 bytes.
#include "harness/data.hpp"

namespace compare {
namespace {

template <class T, int N>
void negate(Bench& bench, const Shape& shape) {
  using Element = Pack<T, N>;
  const int n = shape[0];
  const View<Element*> in = filled(View<Element*>("in", n)), out("out", n);
  const auto body = KOKKOS_LAMBDA(int i) {
    Element element = in(i);
    for (T& part : element.part) part = static_cast<T>(-part);
    out(i) = element;
  };
  bench.time([&] { Kokkos::parallel_for("negate", n, body); });
  check_view(bench, out, [](Index i) { return -datum(i); });
}

template <class T, int N>
void add(Bench& bench) {
  bench.run("negate_" + std::to_string(N * sizeof(T)) + "b", negate<T, N>, {large<Pack<T, N>>});
}

void cases(Bench& bench) {
  add<std::int8_t, 1>(bench);
  add<std::int16_t, 1>(bench);
  add<std::int8_t, 3>(bench);
  add<float, 1>(bench);
  add<double, 1>(bench);
  add<float, 3>(bench);
  add<double, 2>(bench);
  add<double, 3>(bench);
  add<double, 4>(bench);
}

const Group group("elements", cases);

}  // namespace
}  // namespace compare
