#include "host/topology.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <span>
#include <thread>
#include <weft/base/macros.hpp>
#include <weft/machine.hpp>

#ifdef WEFT_ENABLE_OPENMP
#include <omp.h>
#endif
#ifdef WEFT_HAS_HWLOC
#include <hwloc.h>
#endif

#include "local_rank.hpp"
#include "settings.hpp"

namespace weft {
namespace detail {
namespace {

/// Empty if the system does not tell.
std::vector<int> mask_of(pid_t process) {
  std::vector<int> all;
  std::vector<cpu_set_t> mask(16);
  const std::size_t bytes = mask.size() * sizeof(cpu_set_t);
  if (sched_getaffinity(process, bytes, mask.data()) == 0)
    for (std::size_t cpu = 0; cpu < 8 * bytes; ++cpu)
      if (CPU_ISSET_S(cpu, bytes, mask.data())) all.push_back(static_cast<int>(cpu));
  return all;
}

/// The numbers of the processors in the mask that the process started with.
const std::vector<int>& processors() {
  static const std::vector<int>& found = *new std::vector<int>([] {
    std::vector<int> all;
#ifdef WEFT_ENABLE_OPENMP
    // Under OMP_PROC_BIND the main thread is bound before main, and only the places keep the mask.
    for (int place = 0; place < omp_get_num_places(); ++place) {
      std::vector<int> ids(omp_get_place_num_procs(place));
      omp_get_place_proc_ids(place, ids.data());
      all.insert(all.end(), ids.begin(), ids.end());
    }
    std::sort(all.begin(), all.end());
    all.erase(std::unique(all.begin(), all.end()), all.end());
#endif
    if (all.empty()) all = mask_of(getpid());
    if (all.empty())
      for (unsigned cpu = 0; cpu < std::max(std::thread::hardware_concurrency(), 1U); ++cpu)
        all.push_back(static_cast<int>(cpu));
    return all;
  }());
  return found;
}

void confine_thread(std::span<const int> cpus) {
  std::vector<cpu_set_t> mask(processors().back() / CPU_SETSIZE + 1);
  const std::size_t bytes = mask.size() * sizeof(cpu_set_t);
  for (const int cpu : cpus) CPU_SET_S(cpu, bytes, mask.data());
  sched_setaffinity(0, bytes, mask.data());  // A refusal costs speed only.
}

/// What follows the colon on the first line of the file that starts with `key`.
std::string field(const std::string& path, const std::string& key) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);)
    if (line.starts_with(key))
      return line.substr(std::min(line.find_first_not_of(" \t", line.find(':') + 1), line.size()));
  return "";
}

struct Topology {
  int cores = static_cast<int>(processors().size());
  int numa_nodes = 1;
  std::vector<CacheInfo> caches;
  std::vector<int> order;  ///< The processors, neighbours side by side. Empty without hwloc.
};

#ifdef WEFT_HAS_HWLOC
void ask_hwloc(Topology& result) {
  hwloc_topology_t machine = nullptr;
  if (hwloc_topology_init(&machine) != 0) return;
  hwloc_bitmap_t mask = hwloc_bitmap_alloc();
  for (const int cpu : processors()) hwloc_bitmap_set(mask, cpu);
  const auto in_mask = [&](hwloc_obj_type_t type) {
    std::vector<hwloc_obj_t> objects;
    for (hwloc_obj_t at = nullptr; (at = hwloc_get_next_obj_by_type(machine, type, at)) != nullptr;)
      if (hwloc_bitmap_intersects(at->cpuset, mask) != 0) objects.push_back(at);
    return objects;
  };
  if (hwloc_topology_load(machine) == 0) {
    for (hwloc_obj_t unit : in_mask(HWLOC_OBJ_PU))
      result.order.push_back(static_cast<int>(unit->os_index));
    if (const auto cores = in_mask(HWLOC_OBJ_CORE); !cores.empty())
      result.cores = static_cast<int>(cores.size());
    result.numa_nodes = std::max(static_cast<int>(in_mask(HWLOC_OBJ_NUMANODE).size()), 1);
    for (const auto type : {HWLOC_OBJ_L1CACHE, HWLOC_OBJ_L2CACHE, HWLOC_OBJ_L3CACHE})
      if (const auto caches = in_mask(type); !caches.empty())
        result.caches.push_back({static_cast<int>(caches[0]->attr->cache.depth),
                                 caches[0]->attr->cache.size, static_cast<int>(caches.size())});
  }
  hwloc_bitmap_free(mask);
  hwloc_topology_destroy(machine);
}
#endif

const Topology& topology() {
  static const Topology& found = *new Topology([] {
    Topology result;
#ifdef WEFT_HAS_HWLOC
    ask_hwloc(result);
#endif
#ifdef _SC_LEVEL1_DCACHE_SIZE
    if (result.caches.empty()) {
      int level = 0;
      for (const int name :
           {_SC_LEVEL1_DCACHE_SIZE, _SC_LEVEL2_CACHE_SIZE, _SC_LEVEL3_CACHE_SIZE}) {
        const long bytes = sysconf(name);
        ++level;
        if (bytes > 0)
          result.caches.push_back(
              {level, static_cast<std::size_t>(bytes), level < 3 ? result.cores : 1});
      }
    }
#endif
    return result;
  }());
  return found;
}

/// The nearest ancestor outside this process's group. Launchers start a new group, and a script
/// that they run in place of the program stays in it.
pid_t launcher() {
  pid_t ancestor = getppid();
  while (ancestor > 1 && getpgid(ancestor) == getpgrp())
    ancestor = std::atoi(field("/proc/" + std::to_string(ancestor) + "/status", "PPid").c_str());
  return ancestor > 0 ? ancestor : getpid();
}

/// What this process has of its mask, beside its job's other ranks on the node.
struct Portion {
  int ranks;
  int count;
  bool shares_mask;
  std::span<const int> own;  ///< Neighbours side by side. Empty if it cannot tell which they are.
};

const Portion& portion() {
  static const Portion found = [] {
    const LocalRank me = local_rank();
    const auto in_mask = static_cast<int>(processors().size());
    if (me.size == 1) return Portion{1, in_mask, false, {}};
    auto on_node = static_cast<int>(mask_of(launcher()).size());
    if (me.processors > 0) on_node = std::min(on_node, me.processors);
    const auto [count, first] = share_processors(me, in_mask, topology().cores, on_node);
    const std::span all(std::ssize(topology().order) == in_mask ? topology().order : processors());
    return Portion{me.size, count, count < in_mask,
                   first < 0 ? all.first(0) : all.subspan(first, count)};
  }();
  return found;
}

/// The processors on which no other rank runs; none if the user asked for more threads than that.
std::span<const int> own_processors() {
  if (!portion().shares_mask) return topology().order;
  return portion().own.first(settings().threads <= portion().count ? portion().own.size() : 0);
}

void release_thread() {
  const bool keeps_apart = portion().shares_mask && !own_processors().empty();
  confine_thread(keeps_apart ? own_processors() : processors());
}

}  // namespace

int usable_threads() {
  const double most = portion().count;
  const std::optional<double> quota = read_cgroup_limits().cpus;
  // Rounding a quota up would let spinning threads use it up, and all would then be throttled.
  return static_cast<int>(
      std::clamp(quota ? std::floor(*quota / portion().ranks) : most, 1.0, most));
}

bool user_places_threads() {
#ifdef WEFT_ENABLE_OPENMP
  // Ranks with one mask have the same places, and OpenMP would pile their threads on the first.
  if (omp_get_proc_bind() != omp_proc_bind_false) return !portion().shares_mask;
#endif
  return std::getenv("OMP_PROC_BIND") != nullptr;
}

void place_rank() {
  if (!portion().shares_mask) return;
#ifdef WEFT_ENABLE_OPENMP
  if (std::getenv("OMP_NUM_THREADS") == nullptr)
    omp_set_num_threads(std::min(omp_get_max_threads(), usable_threads()));
#endif
  if (settings().bind != false && !user_places_threads()) release_thread();
}

void place_thread(int rank, int size) {
  if (settings().bind == false) return;
  const std::span<const int> own = own_processors();
  const auto units = static_cast<int>(own.size());
  // With fewer threads, other processes or instances may share the mask, and all would pick the
  // same processors.
  if (size == settings().threads && size <= units && settings().bind.value_or(size == units))
    confine_thread(own.subspan(std::int64_t{rank} * units / size, 1));
  else
    release_thread();
}

std::size_t host_bytes() {
  static const std::size_t bytes = host_info().memory_bytes;
  return bytes;
}

}  // namespace detail

HostInfo host_info() {
  const detail::Topology& topology = detail::topology();
  const detail::CgroupLimits limits = detail::read_cgroup_limits();
  HostInfo info;
  info.name = detail::field("/proc/cpuinfo", "model name");
  if (info.name.empty()) info.name = "CPU";
  info.hardware_threads = static_cast<int>(detail::processors().size());
  info.cores = topology.cores;
  info.numa_nodes = topology.numa_nodes;
  info.cpu_quota = limits.cpus.value_or(0);
  info.caches = topology.caches;
  const auto physical = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  info.memory_bytes = std::min(physical, limits.memory_bytes.value_or(physical));
  const std::string free = detail::field("/proc/meminfo", "MemAvailable");
  info.available_bytes = free.empty()
                             ? info.memory_bytes
                             : std::min<std::size_t>(std::stoull(free) << 10, info.memory_bytes);
  return info;
}

#ifndef WEFT_ENABLE_GPU
std::vector<GpuInfo> gpu_info() { return {}; }
std::size_t gpu_available_bytes(int /*id*/) { return 0; }
#endif

}  // namespace weft
