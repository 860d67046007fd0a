// partition_space: instances whose work may run side by side.
#pragma once

#include <weft/base/array.hpp>
#include <weft/base/error.hpp>
#include <weft/space/gpu_spaces.hpp>

namespace weft {
namespace detail {

/// That share of the instance's threads, and one at least. Throws Error for a bad weight.
int share_of_threads(Executor executor, double weight, double total);

template <class Space>
Space part_of(const Space& space, double weight, double total) {
  [[maybe_unused]] const int threads =
      share_of_threads(runs_on_accelerator<Space> ? Executor{} : executor_of(space), weight, total);
  if constexpr (runs_on_accelerator<Space>)
    return space.on_new_stream();
  else if constexpr (Space::backend == Backend::Serial)
    return Space(NewInstance());
  else
    return Space(threads);
}

/// An Array that also converts to a standard container.
template <class Space, std::size_t N>
struct Instances : Array<Space, N> {
  const Space& at(std::size_t i) const {
    if (i >= N) throw_error("partition_space: there is no instance with that index");
    return (*this)[i];
  }
  template <class Container, class = typename Container::allocator_type>
  operator Container() const {
    return Container(this->data(), this->data() + N);
  }
};

}  // namespace detail

/// One instance for each weight. On a GPU each has a new stream, and weights mean nothing. On the
/// host each has that share of the threads; OpenMP instances run side by side when different
/// threads launch on them, while those of Threads take turns.
template <class Space, class... Weights>
requires(is_execution_space_v<Space> && (std::is_arithmetic_v<Weights> && ...))  //
    detail::Instances<Space, sizeof...(Weights)> partition_space(const Space& space,
                                                                 Weights... weights) {
  const double total = (0.0 + ... + static_cast<double>(weights));
  return {{{detail::part_of(space, static_cast<double>(weights), total)...}}};
}

/// The same, from a std::vector of weights to a std::vector of instances.
template <class Space, template <class...> class Vector, class Weight, class... Allocator>
Vector<Space> partition_space(const Space& space, const Vector<Weight, Allocator...>& weights) {
  double total = 0;
  for (const Weight weight : weights) total += static_cast<double>(weight);
  Vector<Space> parts;
  parts.reserve(weights.size());
  for (const Weight weight : weights)
    parts.push_back(detail::part_of(space, static_cast<double>(weight), total));
  return parts;
}

}  // namespace weft

template <class Space, std::size_t N>
struct std::tuple_size<weft::detail::Instances<Space, N>> : std::integral_constant<std::size_t, N> {
};
template <std::size_t I, class Space, std::size_t N>
struct std::tuple_element<I, weft::detail::Instances<Space, N>> {
  using type = Space;
};
