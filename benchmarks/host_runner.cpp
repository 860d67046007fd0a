// The host compiler takes this file in every build: it optimises host loops best.
#include "kernels/space_runner.hpp"

std::unique_ptr<bench::Runner> bench::make_host_runner(Index eviction_elements) {
  using Space = weft::DefaultHostExecutionSpace;
  return std::make_unique<SpaceRunner<Space>>(Space(), eviction_elements);
}
