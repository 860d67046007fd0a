// Compiled with -ffinite-math-only, and so a program of its own.
#include <limits>

#include "support/test.hpp"

static_assert(weft::reduction_identity<float>::min() == std::numeric_limits<float>::max());
static_assert(weft::reduction_identity<double>::max() == std::numeric_limits<double>::lowest());

TEST_ON_ALL_SPACES("where no infinity may occur, Min and Max are right for finite values") {
  for (const int n : {1, 3, 1000}) {
    float least = 0;
    double most = 0;
    weft::parallel_reduce(
        weft::RangePolicy(space, 0, n),
        WEFT_LAMBDA(int i, float& low, double& high) {
          low = weft::min(low, static_cast<float>(n - i));
          high = weft::max(high, -1.0 - i);
        },
        weft::Min(least), weft::Max(most));
    CHECK((least == 1 && most == -1));
  }
}
