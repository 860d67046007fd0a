#include "device.hpp"

#include <algorithm>
#include <weft/machine.hpp>
#include <weft/weft.hpp>

#include "text.hpp"

namespace bench {
namespace {

std::string counted(int count, const char* noun) {
  return join(count, ' ', noun, count == 1 ? "" : "s");
}

Device describe(const weft::HostInfo& host) {
  const weft::DefaultHostExecutionSpace space;
  Device device;
  device.id = "cpu";
  device.name = join(host.name, ", ", counted(space.concurrency(), "thread"));

  std::string cores =
      join(counted(host.cores, "core"), ", ", counted(host.hardware_threads, "hardware thread"),
           ", ", counted(host.numa_nodes, "NUMA node"));
  if (host.cpu_quota > 0) cores += join(", a quota of ", host.cpu_quota, " CPUs");

  std::string caches;
  for (const weft::CacheInfo& cache : host.caches) {
    caches += join(caches.empty() ? "" : ", ", 'L', cache.level, ' ', cache.instances, " x ",
                   binary_size(cache.bytes));
    device.cache_bytes =
        std::max(device.cache_bytes, static_cast<double>(cache.bytes) * cache.instances);
  }
  device.facts = {{"back end", space.name()},
                  {"cores", cores},
                  {"caches", caches.empty() ? "unknown" : caches},
                  {"memory", binary_size(host.memory_bytes)}};
  return device;
}

Device describe(const weft::GpuInfo& gpu) {
  Device device;
  device.id = join("gpu", gpu.id);
  device.name = gpu.name;
  device.gpu = gpu.id;
  device.cache_bytes = gpu.l2_bytes;
  device.facts = {
      {"back end", weft::DefaultExecutionSpace::name()},
      {"cores", join(counted(gpu.multiprocessors, "multiprocessor"), ", warps of ", gpu.warp_size)},
      {"caches", join("L2 ", binary_size(gpu.l2_bytes), ", shared memory ",
                      binary_size(gpu.shared_bytes_per_block), " per block")},
      {"memory", binary_size(gpu.memory_bytes)}};
  return device;
}

}  // namespace

std::unique_ptr<Runner> Device::start() const {
#ifdef WEFT_ENABLE_GPU
  if (gpu) return make_gpu_runner(*gpu);
#endif
  return make_host_runner();
}

double Device::free_bytes() const {
  weft::release_cached_memory();
  return gpu ? weft::gpu_available_bytes(*gpu) : weft::host_info().available_bytes;
}

Index Device::streaming_elements() const {
  // Four times the cache is STREAM's rule. A GPU passes over less than 1 GiB so quickly that the
  // launch and the fence would show.
  const double wanted = std::max(4 * cache_bytes, gpu ? 0x1p30 : 0x1p28);
  return std::max<Index>(1, std::min(wanted, free_bytes() / 8) / sizeof(double));
}

std::vector<Device> find_devices() {
  std::vector<Device> devices{describe(weft::host_info())};
  for (const weft::GpuInfo& gpu : weft::gpu_info()) devices.push_back(describe(gpu));
  return devices;
}

std::vector<Device> select_devices(const std::vector<Device>& devices, const std::string& choice) {
  if (choice == "all") return devices;
  std::string ids;
  for (const Device& device : devices) {
    const bool is_default_gpu = device.gpu && *device.gpu == weft::device_id();
    if (device.id == choice || (choice == "gpu" && is_default_gpu)) return {device};
    ids += join(ids.empty() ? "" : ", ", device.id);
  }
#ifndef WEFT_ENABLE_GPU
  ids += " (this build has no GPU back end)";
#endif
  fail("--device: there is no '", choice, "'; choose from ", ids);
}

}  // namespace bench
