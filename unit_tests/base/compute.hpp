// Calls a function in a kernel, for comparison with the host's standard library.
#pragma once

#include <vector>
#include <weft/weft.hpp>

#include "support/test.hpp"

namespace test {

template <class Space, class T>
weft::View<T*, Space> to_view(const std::vector<T>& values) {
  weft::View<T*, Space> view("values", values.size());
  const auto host = weft::create_mirror_view(view);
  for (std::size_t i = 0; i < values.size(); ++i) host(i) = values[i];
  weft::deep_copy(view, host);
  return view;
}

/// Runs body(i) for each i below count, and waits.
template <class Space, class Body>
void run(const Space& space, int count, const Body& body) {
  weft::parallel_for(weft::RangePolicy<Space>(space, 0, count), body);
  space.fence();
}

/// Function()(input) for each input, computed on `space`.
template <class Function, class Space, class In>
std::vector<std::invoke_result_t<Function, In>> compute(const Space& space,
                                                        const std::vector<In>& inputs) {
  const auto in = to_view<Space>(inputs);
  const weft::View<std::invoke_result_t<Function, In>*, Space> out("results", inputs.size());
  run(
      space, static_cast<int>(inputs.size()), WEFT_LAMBDA(int i) { out(i) = Function()(in(i)); });
  return to_vector(out);
}

}  // namespace test
