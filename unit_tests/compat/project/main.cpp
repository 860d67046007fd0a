#include <Kokkos_Core.hpp>
#include <Kokkos_Sort.hpp>
#include <Kokkos_Timer.hpp>
#include <impl/Kokkos_Error.hpp>

#if defined(KOKKOS_ENABLE_OPENMP) && !defined(_OPENMP)
#error "the OpenMP flag did not arrive"
#endif

#ifdef KOKKOS_ENABLE_HIP
static_assert(std::is_same_v<Kokkos::DefaultExecutionSpace, Kokkos::Experimental::HIP>);
static_assert(std::is_same_v<Kokkos::HIP::memory_space, Kokkos::Experimental::HIPSpace>);
static_assert(std::is_same_v<Kokkos::SharedSpace, Kokkos::Experimental::HIPManagedSpace>);
static_assert(std::is_same_v<Kokkos::SharedHostPinnedSpace, Kokkos::HIPHostPinnedSpace>);
static_assert(KOKKOS_ARCH_AMD_GPU[0] == 'g');
#endif

int plain();

#if (defined(KOKKOS_ENABLE_CUDA) && !defined(KOKKOS_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE)) || \
    (defined(KOKKOS_ENABLE_HIP) && !defined(KOKKOS_ENABLE_HIP_RELOCATABLE_DEVICE_CODE))
static KOKKOS_INLINE_FUNCTION int twice(int x) { return 2 * x; }
#else
KOKKOS_RELOCATABLE_FUNCTION int twice(int x);
#endif

/// A constant with no definition links only if nothing refers to it.
struct Sizes {
  static const int few = 3;
};

template <class Space>
int sum_on() {
  int sum = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, plain()),
      KOKKOS_LAMBDA(int i, int& part) {
#ifdef KOKKOS_ENABLE_CUDA_CONSTEXPR
        i = std::max(i, 0);
#endif
        part += twice(i);
      },
      sum);
  return sum;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const Kokkos::Threads five(5);
#ifdef FOR_KOKKOS_3
  if (Kokkos::Threads::concurrency() != 2) Kokkos::abort("a type must tell its default's threads");
#else
  if (five.concurrency() != 5) Kokkos::abort("an instance must tell its own threads");
#endif
  if (Kokkos::Experimental::UniqueToken<Kokkos::Threads>(five).size() != 5)
    Kokkos::abort("an instance needs a token for each of its own threads");
  const int list[] = {LIST};
  Kokkos::View<int*, Kokkos::HostSpace> grown("grown", 1);
  Kokkos::resize(grown, Sizes::few);
  if (Kokkos::num_devices() != 0) Kokkos::parallel_for(Sizes::few, KOKKOS_LAMBDA(int){});
  std::cout << "Kokkos " << KOKKOS_VERSION << " on " << Kokkos::DefaultHostExecutionSpace::name()
            << ": sum "
            << (Kokkos::num_devices() == 0 ? sum_on<Kokkos::Serial>()
                                           : sum_on<Kokkos::DefaultExecutionSpace>())
            << ", " << list[2] << ", " << TEXT << ", " << argc << " word\n";
}
