// Makes one Gauss-Seidel sweep on the default device, and checks every bit against plain loops.
// Usage: wavefront [height] [width]
#include "wavefront.hpp"

#include <cstdio>
#include <cstdlib>

#include "values.hpp"

bool run(int height, int width) {
  const values::Matrix u = values::random_matrix("u", height, width, 16);
  const values::Matrix wanted = wavefront::swept_in_order(u);
  wavefront::sweep(u);
  const long long wrong = values::count_wrong(u, wanted);
  std::printf("%s: swept %d x %d, with %lld wrong elements\n", weft::DefaultExecutionSpace::name(),
              height, width, wrong);
  return wrong == 0;
}

int main(int argc, char** argv) try {
  const weft::ScopeGuard runtime(argc, argv);
  const int height = argc > 1 ? std::atoi(argv[1]) : 1003;
  const int width = argc > 2 ? std::atoi(argv[2]) : 716;
  if (height < 2 || width < 2) {
    std::fprintf(stderr, "usage: wavefront [height] [width], each 2 or more\n");
    return EXIT_FAILURE;
  }
  return run(height, width) ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const weft::Error& error) {
  std::fprintf(stderr, "wavefront: %s\n", error.what());
  return EXIT_FAILURE;
}
