// Random shapes, layouts and memories for copies.
#pragma once

#include "copy/model.hpp"
#include "property/rounds.hpp"

namespace test {

class Dice : public Random {
 public:
  using Random::Random;

  Memory memory() { return memories()[below(memories().size())]; }

  std::size_t element_size() {
    if (below(2) == 0) return std::size_t{1} << below(5);
    return below(8) != 0 ? 1 + below(32) : 1 + below(600);
  }

  /// A shape of any rank, with up to about `most` elements.
  Sizes extents(std::size_t most) {
    Sizes result(below(weft::max_rank + 1), 1);
    for (std::size_t size = 1; !result.empty();) {
      const std::size_t d = below(result.size());
      const std::size_t longer = below(3) == 0 ? result[d] + 1 : result[d] * (2 + below(3));
      size = size / result[d] * longer;
      if (size > most) break;
      result[d] = longer;
    }
    return result;
  }

  /// Distinct places for the elements: the axes in some order, with gaps here and there.
  Placed place(std::size_t size, const Sizes& extents) {
    Sizes order(extents.size()), strides(extents.size());
    std::iota(order.begin(), order.end(), 0);
    if (below(3) != 0) shuffle(order);
    std::size_t stride = below(6) == 0 ? 2 : 1;
    for (const std::size_t d : order) {
      strides[d] = stride;
      stride = stride * extents[d] + (below(5) == 0 ? 1 + below(4) : 0);
    }
    return {strided(size, extents, strides), below(2) == 0 ? 0 : below(9) << below(4)};
  }
};

}  // namespace test
