#include <algorithm>
#include <fstream>
#include <sstream>

#include "host/topology.hpp"

namespace weft::detail {
namespace {

/// The n-th word of a file, if it is a positive number. "max" and -1 mean no limit.
std::optional<double> read_limit(const std::string& path, int n = 0) {
  std::ifstream file(path);
  std::string word;
  for (; n >= 0; --n)
    if (!(file >> word)) return std::nullopt;
  double value = 0;
  if (std::istringstream(word) >> value && value > 0) return value;
  return std::nullopt;
}

template <class T>
void tighten(std::optional<T>& limit, T value) {
  limit = std::min(limit.value_or(value), value);
}

void read_group(const std::string& folder, CgroupLimits& limits) {
  const auto cpus = [&](std::optional<double> quota, std::optional<double> period) {
    if (quota && period) tighten(limits.cpus, *quota / *period);
  };
  cpus(read_limit(folder + "/cpu.max"), read_limit(folder + "/cpu.max", 1));
  cpus(read_limit(folder + "/cpu.cfs_quota_us"), read_limit(folder + "/cpu.cfs_period_us"));
  for (const char* name : {"/memory.max", "/memory.limit_in_bytes"})
    if (const auto bytes = read_limit(folder + name); bytes && *bytes < 0x1p62)
      tighten(limits.memory_bytes, static_cast<std::size_t>(*bytes));
}

}  // namespace

CgroupLimits read_cgroup_limits(const std::string& root) {
  CgroupLimits limits;
  std::ifstream groups(root + "/proc/self/cgroup");
  // Each line is "id:controllers:path". Version 1 mounts each list of controllers by its name.
  for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, path);) {
    std::string mount = root + "/sys/fs/cgroup/";
    mount += controllers;
    // A container sees its own group at the mount's top, so every ancestor is tried.
    for (;; path.erase(std::min(path.rfind('/'), path.size() - 1))) {
      read_group(mount + path, limits);
      if (path.empty()) break;
    }
  }
  return limits;
}

}  // namespace weft::detail
