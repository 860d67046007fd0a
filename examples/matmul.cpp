// Multiplies two matrices by tiles on the default device, and checks every element.
// Usage: matmul [height] [width] [depth]
#include "matmul.hpp"

#include <cstdio>
#include <cstdlib>

#include "values.hpp"

bool run(int height, int width, int depth) {
  const values::Matrix a = values::random_matrix("a", height, depth, 4);
  const values::Matrix b = values::random_matrix("b", depth, width, 4);
  const values::Matrix c("c", height, width);
  product::multiply(c, a, b);
  const long long wrong = values::count_wrong(
      c, WEFT_LAMBDA(int i, int j) {
        float sum = 0;
        for (int k = 0; k < depth; ++k) sum += a(i, k) * b(k, j);
        return sum;
      });
  std::printf("%s: multiplied %d x %d by %d x %d, with %lld wrong elements\n",
              weft::DefaultExecutionSpace::name(), height, depth, depth, width, wrong);
  return wrong == 0;
}

int main(int argc, char** argv) try {
  const weft::ScopeGuard runtime(argc, argv);
  const int height = argc > 1 ? std::atoi(argv[1]) : 301;
  const int width = argc > 2 ? std::atoi(argv[2]) : 268;
  const int depth = argc > 3 ? std::atoi(argv[3]) : 135;
  if (height < 1 || width < 1 || depth < 1) {
    std::fprintf(stderr, "usage: matmul [height] [width] [depth], each 1 or more\n");
    return EXIT_FAILURE;
  }
  return run(height, width, depth) ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const weft::Error& error) {
  std::fprintf(stderr, "matmul: %s\n", error.what());
  return EXIT_FAILURE;
}
