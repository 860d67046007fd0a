#include <algorithm>
#include <cstdint>

#include "block_cache.hpp"
#include "support/test.hpp"

namespace {

template <class Space>
void check_raw_memory() {
  using Ints = weft::View<int*, Space>;
  const auto held = [] { return weft::detail::bytes_in_use(Space::memory); };
  const std::size_t before = held();
  const auto count_sevens = [](void* data, int count) {
    const auto values = test::to_vector(Ints(static_cast<int*>(data), count));
    return std::count(values.begin(), values.end(), 7);
  };

  void* data = weft::malloc<Space>("raw", 100 * sizeof(int));
  CHECK(reinterpret_cast<std::uintptr_t>(data) % 64 == 0);
  weft::deep_copy(Ints(static_cast<int*>(data), 100), 7);
  data = weft::realloc<Space>(data, 1000 * sizeof(int));
  CHECK(count_sevens(data, 100) == 100);
  CHECK_ERROR(weft::realloc<Space>(data, ~std::size_t{0}), "'raw'");
  data = weft::realloc<Space>(data, 3 * sizeof(int));
  CHECK(count_sevens(data, 3) == 3);
  CHECK(weft::realloc<Space>(data, 0) == nullptr);
  CHECK_ERROR(weft::free<Space>(data), "freed already");

  CHECK(weft::malloc<Space>(0) == nullptr);
  weft::free<Space>(nullptr);
  weft::free<Space>(weft::realloc<Space>(nullptr, 8));

  const Space space;
  space.deallocate(space.allocate(8), 8);
  space.deallocate("named", space.allocate("named", 8), 8);
  space.deallocate(space.allocate(typename Space::execution_space(), 8), 8);
  CHECK(held() == before);
}

}  // namespace

TEST_CASE("raw memory keeps its bytes through realloc, and is all given back") {
  check_raw_memory<weft::HostSpace>();
  if (!test::has_gpu()) return;
  check_raw_memory<weft::DefaultExecutionSpace::memory_space>();
  check_raw_memory<weft::SharedSpace>();
  check_raw_memory<weft::SharedHostPinnedSpace>();
}

TEST_CASE("free refuses what its space did not allocate") {
  const weft::View<int*, weft::HostSpace> view("view", 4);
  CHECK_ERROR(weft::free<weft::HostSpace>(view.data()), "did not come from");
#ifdef WEFT_ENABLE_GPU
  void* const data = weft::malloc<weft::HostSpace>("homely", 8);
  CHECK_ERROR(weft::free<weft::SharedSpace>(data), "'homely'", "another memory space");
  weft::free<weft::HostSpace>(data);
#endif
}
