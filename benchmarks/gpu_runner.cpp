#include "kernels/space_runner.hpp"

#ifdef WEFT_ENABLE_GPU
std::unique_ptr<bench::Runner> bench::make_gpu_runner(int id) {
  using Space = weft::DefaultExecutionSpace;
  return std::make_unique<SpaceRunner<Space>>(Space::on_device(id));
}
#endif
