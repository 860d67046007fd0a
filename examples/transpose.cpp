// Transposes a matrix by tiles on the default device, and checks every element.
// Usage: transpose [height] [width]
#include "transpose.hpp"

#include <cstdio>
#include <cstdlib>

#include "values.hpp"

bool run(int height, int width) {
  const values::Matrix from = values::random_matrix("from", height, width, 24);
  const values::Matrix to("to", width, height);
  transposition::transpose(to, from);
  const long long wrong = values::count_wrong(
      to, WEFT_LAMBDA(int i, int j) { return from(j, i); });
  std::printf("%s: transposed %d x %d, with %lld wrong elements\n",
              weft::DefaultExecutionSpace::name(), height, width, wrong);
  return wrong == 0;
}

int main(int argc, char** argv) try {
  const weft::ScopeGuard runtime(argc, argv);
  const int height = argc > 1 ? std::atoi(argv[1]) : 1003;
  const int width = argc > 2 ? std::atoi(argv[2]) : 716;
  if (height < 1 || width < 1) {
    std::fprintf(stderr, "usage: transpose [height] [width], each 1 or more\n");
    return EXIT_FAILURE;
  }
  return run(height, width) ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const weft::Error& error) {
  std::fprintf(stderr, "transpose: %s\n", error.what());
  return EXIT_FAILURE;
}
