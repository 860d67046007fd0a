#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>
#include <thread>
#include <weft/machine.hpp>

#include "block_cache.hpp"
#include "host/topology.hpp"
#include "support/restart.hpp"
#include "support/test.hpp"

namespace {

using test::Restart;

/// Initializes from an argv with no closing null, and returns what is left of it.
std::vector<std::string> start_with(std::vector<std::string> words) {
  std::vector<char*> argv;
  argv.reserve(words.size());
  for (std::string& word : words) argv.push_back(word.data());
  int argc = static_cast<int>(argv.size());
  weft::initialize(argc, argv.data());
  return {argv.begin(), argv.begin() + argc};
}

using HostView = weft::View<char*, weft::HostSpace>;

}  // namespace

TEST_CASE("a flag overrides its variable, and leaves argv") {
  const Restart restart("WEFT_NUM_THREADS", "5");
  CHECK((weft::is_finalized() && !weft::is_initialized()));
  weft::initialize();
  CHECK(weft::DefaultHostExecutionSpace().concurrency() == 5);
  CHECK_ERROR(weft::initialize(), "initialized already");
  weft::finalize();
  CHECK_ERROR(weft::finalize(), "not initialized");

  using Words = std::vector<std::string>;
  CHECK(start_with({"app", "--weft-num-threads=3", "in", "--weft-x",
                    "--weft-print-configuration=false", "--", "--weft-num-threads=9"}) ==
        Words{"app", "in", "--weft-x", "--", "--weft-num-threads=9"});
  CHECK(weft::num_threads() == 3);
}

TEST_CASE("a bad setting names its source, and starts nothing") {
  const Restart restart("WEFT_BIND", "perhaps");
  CHECK_ERROR(weft::initialize(), "WEFT_BIND", "'perhaps'");
  CHECK_ERROR(start_with({"app", "--weft-num-threads=0"}), "--weft-num-threads", "is 0");
  CHECK_ERROR(start_with({"app", "--weft-device-id=1x"}), "--weft-device-id", "'1x'");
  CHECK_ERROR(start_with({"app", "--weft-num-threads", "2"}), "--weft-num-threads=VALUE");
  CHECK_FALSE(weft::is_initialized());
}

TEST_CASE("after a thread count of 0 is refused, a second start works") {
  const Restart restart("WEFT_NUM_THREADS", "0");
  CHECK_ERROR(weft::initialize(), "WEFT_NUM_THREADS", "is 0");
  CHECK_ERROR(weft::initialize(weft::InitializationSettings().set_num_threads(0)), "is 0");
  weft::initialize(weft::InitializationSettings().set_num_threads(2));
  int total = 0;
  weft::parallel_scan(
      weft::RangePolicy<weft::Threads>(0, 100), [](int i, int& sum, bool) { sum += i; }, total);
  CHECK(total == 4950);
}

TEST_CASE("an error handler may call finalize from any thread of a kernel") {
  for (const int caller : {0, 1}) {
    weft::parallel_for(weft::RangePolicy(weft::Threads(2), 0, 2), [=](int i) {
      if (i == caller) weft::finalize();
    });
    CHECK(weft::is_finalized());
    weft::initialize();
  }
}

TEST_CASE("WEFT_FOLLOW_LAYOUT=0 keeps the default order") {
  const Restart restart("WEFT_FOLLOW_LAYOUT", "0");
  weft::initialize();
  const weft::View<int**, weft::LayoutLeft, weft::HostSpace> left("left", 2, 3);
  int visits = 0, *const counter = &visits;
  weft::parallel_for(weft::MDRangePolicy(weft::Threads(1), {0, 0}, {2, 3}),
                     [=](int i, int j) { left(i, j) = (*counter)++; });
  CHECK(left(0, 1) == 1);
}

TEST_CASE("a View outlives finalize") {
  const std::size_t before = weft::detail::bytes_in_use(weft::detail::Memory::Host);
  HostView survivor("survivor", 3 << 20);
  const Restart restart;
  survivor(5) = 1;
  CHECK(survivor.label() == "survivor");
  survivor = {};
  CHECK(weft::detail::bytes_in_use(weft::detail::Memory::Host) == before);
}

TEST_CASE("the cache of freed blocks keeps the latest, within its bound") {
  using namespace weft::detail;
  const Restart restart("WEFT_CACHE_MB", "20");
  weft::initialize();
  // A block that is larger than was asked for can only have come from the cache.
  const std::size_t size = 8 << 20;
  const Block blocks[] = {take_block(Memory::Host, 0, size + 1),
                          take_block(Memory::Host, 0, size + 2),
                          take_block(Memory::Host, 0, size + 3)};
  for (const Block& block : blocks) give_block(block);
  const Block again[] = {take_block(Memory::Host, 0, size), take_block(Memory::Host, 0, size),
                         take_block(Memory::Host, 0, size)};
  CHECK((again[0].bytes == size + 2 && again[1].bytes == size + 3 && again[2].bytes == size));
  for (const Block& block : again) give_block(block);

  weft::release_cached_memory();
  const Block fresh = take_block(Memory::Host, 0, size - 1);
  CHECK(fresh.bytes == size - 1);
  give_block(fresh);
}

TEST_CASE("a host block below a huge page is cached too, unless it is tiny") {
  using namespace weft::detail;
  const Restart restart("WEFT_CACHE_MB", "20");
  weft::initialize();
  for (const auto& [size, spare] : {std::pair<std::size_t, std::size_t>{700'000, 1}, {7000, 0}}) {
    give_block(take_block(Memory::Host, 0, size + 1));
    const Block again = take_block(Memory::Host, 0, size);
    CHECK(again.bytes == size + spare);
    give_block(again);
  }
}

#ifndef WEFT_TESTS_EMULATED  // qemu passes neither the advice nor the limit to the kernel.
TEST_CASE("the kernel may take the pages of cached blocks") {
  const auto lazily_freed = [] {
    std::ifstream totals("/proc/self/smaps_rollup");
    std::size_t kib = 0;
    for (std::string word; totals >> word;)
      if (word == "LazyFree:" && totals >> kib) return std::optional(kib << 10);
    return std::optional<std::size_t>();
  };
  const std::size_t size = weft::host_info().memory_bytes / 512;
  const Restart restart("WEFT_CACHE_MB", std::to_string(size >> 19).c_str());
  weft::initialize();
  const auto before = lazily_freed();
  if (!before || size < (16 << 20)) {
    WARN("this system has too little memory, or does not count such pages");
    return;
  }
  weft::deep_copy(HostView("first", size), 1);
  CHECK(lazily_freed() > *before + size / 2);
  const HostView second("second", size);
  CHECK(std::count(second.data(), second.data() + size, 0) == static_cast<std::ptrdiff_t>(size));
}

TEST_CASE("under a limit on its mappings, a process caches no host block") {
  using namespace weft::detail;
  const Restart restart;
  weft::initialize();
  rlimit before{};
  REQUIRE(getrlimit(RLIMIT_AS, &before) == 0);
  const rlimit limited{std::min<rlim_t>(before.rlim_cur, rlim_t{1} << 60), before.rlim_max};
  REQUIRE(setrlimit(RLIMIT_AS, &limited) == 0);
  give_block(take_block(Memory::Host, 0, 3 * huge_page_bytes + 1));
  const Block fresh = take_block(Memory::Host, 0, 3 * huge_page_bytes);
  CHECK(fresh.bytes == 3 * huge_page_bytes);
  give_block(fresh);
  REQUIRE(setrlimit(RLIMIT_AS, &before) == 0);
}

// These sanitizers cannot live under a limit on mappings.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST_CASE("when memory runs out, each call says so, and works again once some is freed") {
  constexpr std::size_t size = 100 << 20;
  const weft::Serial serial;
  const auto raw = [&](const char* label) {
    return HostView(weft::view_alloc(label, weft::WithoutInitializing), size);
  };
  HostView small("small", 3);
  small(2) = 7;
  const auto grow = [&] {
    weft::resize(weft::view_alloc(serial, weft::WithoutInitializing), small, size);
  };
  const auto teams = weft::TeamPolicy(serial, 1, 1).set_scratch_size(1, weft::PerTeam(size));
  std::vector<HostView> hoard;
  hoard.reserve(100);

  weft::release_cached_memory();
  rlimit before{};
  REQUIRE(getrlimit(RLIMIT_AS, &before) == 0);
  rlim_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  const rlimit limited{pages * sysconf(_SC_PAGESIZE) + 5 * size / 2, before.rlim_max};
  REQUIRE(setrlimit(RLIMIT_AS, &limited) == 0);
  CHECK_ERROR(while (hoard.size() < 100) hoard.push_back(raw("hoard")), "'hoard'",
              "104857600 bytes", "host memory", " MiB there now");
  CHECK_ERROR(grow(), "'small'", "104857600 bytes");
  CHECK_ERROR(weft::parallel_for("teams", teams, [](const auto&) {}), "'teams'", "104857600 bytes");
  CHECK_ERROR(weft::malloc<weft::HostSpace>("raw", size), "'raw'", "104857600 bytes");
  hoard.clear();
  CHECK_NOTHROW(grow());
  REQUIRE(setrlimit(RLIMIT_AS, &before) == 0);
  CHECK((small.size() == size && small(2) == 7));
}
#endif
#endif

TEST_CASE("WEFT_SOLO_LOOPS=0 keeps a small loop on its threads") {
  const Restart restart("WEFT_SOLO_LOOPS", "0");
  weft::initialize();
  int solo = 0;
  for (int launch = 0; launch < 200; ++launch) {
    std::thread::id last;
    weft::parallel_for(weft::RangePolicy(weft::Threads(2), 0, 4), [&](int i) {
      if (i == 3) last = std::this_thread::get_id();
    });
    solo += last == std::this_thread::get_id();
  }
  CHECK(solo == 0);
}

TEST_CASE("cgroup limits are the tightest on the way to the root, in both versions") {
  namespace fs = std::filesystem;
  const fs::path root = fs::temp_directory_path() / ("weft-cgroup-" + std::to_string(getpid()));
  const auto write = [&](const char* path, const char* text) {
    fs::create_directories((root / path).parent_path());
    std::ofstream(root / path) << text;
  };
  const auto limits = [&] { return weft::detail::read_cgroup_limits(root); };
  CHECK_FALSE(limits().cpus);

  write("proc/self/cgroup", "0::/job/step\n");
  write("sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
  write("sys/fs/cgroup/job/step/memory.max", "max\n");
  CHECK((!limits().cpus && !limits().memory_bytes));
  write("sys/fs/cgroup/job/cpu.max", "250000 100000\n");
  write("sys/fs/cgroup/cpu.max", "800000 100000\n");
  write("sys/fs/cgroup/job/memory.max", "4096\n");
  CHECK((limits().cpus == 2.5 && limits().memory_bytes == 4096U));

  write("proc/self/cgroup", "5:memory:/docker/a\n4:cpu,cpuacct:/docker/a\n");
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "150000\n");
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  CHECK((limits().cpus == 1.5 && !limits().memory_bytes));
  fs::remove_all(root);
}

TEST_CASE("the configuration tells the machine as it is") {
  const weft::HostInfo host = weft::host_info();
  CHECK((host.cores >= 1 && host.cores <= host.hardware_threads));
  CHECK((host.available_bytes > 0 && host.available_bytes <= host.memory_bytes));
  CHECK(weft::detail::usable_threads() <= host.hardware_threads);
  std::ostringstream out;
  weft::print_configuration(out, true);
  CHECK(out.str().find(host.name) != std::string::npos);
  CHECK(out.str().find(weft::DefaultExecutionSpace::name()) != std::string::npos);
}

#ifdef WEFT_ENABLE_GPU
TEST_CASE("a missing GPU is an error only when it is used") {
  if (test::has_gpu()) {
    CHECK_ERROR(weft::DefaultExecutionSpace::on_device(99), "no GPU 99");
  } else {
    CHECK_NOTHROW(weft::fence());
    CHECK_ERROR(weft::View<int*>("lonely", 1), "'lonely'", "GPU was found");
  }
}
#endif
