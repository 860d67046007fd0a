#define CATCH_CONFIG_RUNNER
#include <cstdlib>
#include <iostream>
#include <weft/machine.hpp>

#include "support/test.hpp"

bool test::has_gpu() {
  static const bool found = !weft::gpu_info().empty();
  return found;
}

int main(int argc, char** argv) try {
  const weft::ScopeGuard runtime(argc, argv);
#ifdef WEFT_ENABLE_GPU
  if (!test::has_gpu()) std::cout << "No GPU found: the tests run on the host only.\n";
#endif
  return Catch::Session().run(argc, argv);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
