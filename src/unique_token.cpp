#include <map>
#include <mutex>
#include <weft/dispatch/unique_token.hpp>

namespace weft::detail {

unsigned* global_token_flags(Executor executor, std::size_t& count) {
  static std::mutex mutex;
  // Never destroyed, since the GPU's runtime may end first.
  static auto& arrays = *new std::map<int, Shared>;

  int device = is_accelerator(executor.backend) ? 0 : -1;
#ifdef WEFT_ENABLE_GPU
  if (is_gpu(executor)) device = native_device(executor);
#endif
  const std::lock_guard lock(mutex);
  Shared& owner = arrays[device];
  if (owner.record() == nullptr) {
    const PhysicalLayout words(View<unsigned*, HostSpace>(nullptr, count));
    owner = allocate_view({words, device < 0 ? Memory::Host : Memory::Device, "UniqueToken"},
                          alignof(unsigned), &executor, true);
    fence(executor);
  }
  count = allocation_of(owner).count;
  return static_cast<unsigned*>(allocation_of(owner).data);
}

}  // namespace weft::detail
