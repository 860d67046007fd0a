#include "framework/device.hpp"

#include <algorithm>
#include <weft/machine.hpp>
#include <weft/space/allocation.hpp>
#include <weft/space/gpu_spaces.hpp>
#include <weft/space/host_spaces.hpp>
#include <weft/space/runtime.hpp>

#include "framework/text.hpp"
#include "runner.hpp"

namespace bench {
namespace {

Device describe(const weft::HostInfo& host) {
  const weft::DefaultHostExecutionSpace space;
  Device device;
  device.id = "cpu";
  device.name = join(host.name, ", ", counted(space.concurrency(), "thread"));
  device.kind = "cpu";
  device.backend = space.name();
  device.units = space.concurrency();
  device.memory_bytes = static_cast<Index>(host.memory_bytes);
  device.free_bytes = [] {
    weft::release_cached_memory();
    return weft::host_info().available_bytes;
  };

  std::string cores =
      join(counted(host.cores, "core"), ", ", counted(host.hardware_threads, "hardware thread"),
           ", ", counted(host.numa_nodes, "NUMA node"));
  if (host.cpu_quota > 0) cores += join(", a quota of ", host.cpu_quota, " CPUs");

  std::string caches;
  for (const weft::CacheInfo& cache : host.caches) {
    caches += join(caches.empty() ? "" : ", ", 'L', cache.level, ' ', cache.instances, " x ",
                   binary_size(cache.bytes));
    device.caches.push_back({cache.level, static_cast<Index>(cache.bytes), cache.instances});
  }
  device.start = [evicting = device.eviction_elements()] { return make_host_runner(evicting); };
  device.facts = {{"back end", device.backend},
                  {"cores", cores},
                  {"caches", caches.empty() ? "unknown" : caches},
                  {"memory", binary_size(host.memory_bytes)}};
  return device;
}

Device describe(const weft::GpuInfo& gpu) {
  Device device;
  device.id = join("gpu", gpu.id);
  device.name = gpu.name;
  device.kind = "gpu";
  device.backend = weft::DefaultExecutionSpace::name();
  device.units = gpu.multiprocessors;
  device.memory_bytes = static_cast<Index>(gpu.memory_bytes);
  device.caches = {{2, static_cast<Index>(gpu.l2_bytes), 1}};
  device.gpu = gpu.id;
#ifdef WEFT_ENABLE_GPU
  device.start = [id = gpu.id, evicting = device.eviction_elements()] {
    return make_gpu_runner(id, evicting);
  };
#endif
  device.free_bytes = [id = gpu.id] {
    weft::release_cached_memory();
    return weft::gpu_available_bytes(id);
  };
  device.facts = {
      {"back end", device.backend},
      {"cores", join(counted(gpu.multiprocessors, "multiprocessor"), ", warps of ", gpu.warp_size)},
      {"caches", join("L2 ", binary_size(gpu.l2_bytes), ", shared memory ",
                      binary_size(gpu.shared_bytes_per_block), " per block")},
      {"memory", binary_size(gpu.memory_bytes)}};
  return device;
}

bool is_named(const Device& device, const std::string& choice) {
  return choice == device.id || choice == "all" || (choice == "opencl" && device.is_opencl()) ||
         (choice == "gpu" && device.gpu && *device.gpu == weft::device_id());
}

}  // namespace

double Device::cache_bytes() const {
  double largest = 0;
  for (const Cache& cache : caches)
    largest = std::max(largest, 1.0 * cache.bytes * cache.instances);
  return largest;
}

Index Device::streaming_elements() const {
  // Four times the cache is STREAM's rule. A GPU passes over less than 1 GiB so quickly that the
  // launch and the fence would show.
  const double wanted = std::max(4 * cache_bytes(), kind == "cpu" ? 0x1p28 : 0x1p30);
  return std::max<Index>(1, std::min({wanted, free_bytes() / 8, max_array_bytes}) / sizeof(double));
}

Index Device::eviction_elements() const {
  return static_cast<Index>(std::min(std::max(2 * cache_bytes(), 0x1p27), max_array_bytes) /
                            sizeof(double));
}

void Device::require_room(const std::string& what, double bytes, double largest_array) const {
  if (const double free = free_bytes(); bytes > free) {
    fail(what, " needs ", fixed(bytes, 0), " bytes (", binary_size(bytes), "), but ", id, " has ",
         binary_size(free), " free");
  }
  if (largest_array > max_array_bytes) {
    fail(what, " needs an array of ", fixed(largest_array, 0), " bytes (",
         binary_size(largest_array), "), but ", id, " allows ", binary_size(max_array_bytes),
         " for one");
  }
}

Devices find_devices() {
  Devices devices{describe(weft::host_info())};
  for (const weft::GpuInfo& gpu : weft::gpu_info()) devices.push_back(describe(gpu));
  return devices;
}

#ifndef WEFT_ENABLE_OPENCL
Devices find_opencl_devices() {
  fail("this build has no OpenCL; configure it with -DWEFT_ENABLE_OPENCL=ON");
}
#endif

Selection select_devices(const std::string& choices) {
  Devices known = find_devices();
  Selection selection;
  bool has_asked_opencl = false;
  for (const std::string& choice : split(lower_case(choices), ',')) {
    const auto is_chosen = [&](const Device& device) { return is_named(device, choice); };
    const auto is_known = [&] { return std::any_of(known.begin(), known.end(), is_chosen); };
    if (!has_asked_opencl && (choice == "all" || !is_known())) {
      has_asked_opencl = true;
      try {
        for (const Device& device : find_opencl_devices()) known.push_back(device);
      } catch (const std::runtime_error& error) {
        if (choice.starts_with("cl") || choice == "opencl") throw;
#ifdef WEFT_ENABLE_OPENCL
        selection.opencl_absence = error.what();
#endif
      }
    }
    if (!is_known()) {
      std::string ids;
      for (const Device& device : known) ids += join(ids.empty() ? "" : ", ", device.id);
#ifndef WEFT_ENABLE_GPU
      ids += " (this build has no GPU back end)";
#endif
      fail("--device: there is no '", choice, "'; choose from ", ids);
    }
    Devices& chosen = selection.devices;
    for (const Device& device : known) {
      const auto is_same = [&](const Device& other) { return other.id == device.id; };
      if (is_chosen(device) && std::none_of(chosen.begin(), chosen.end(), is_same))
        chosen.push_back(device);
    }
  }
  return selection;
}

}  // namespace bench
