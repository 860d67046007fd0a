#include <algorithm>
#include <weft/machine.hpp>
#include <weft/space/allocation.hpp>

#include "framework/device.hpp"
#include "framework/text.hpp"
#include "opencl/opencl_runner.hpp"

namespace bench {
namespace {

namespace opencl = weft::opencl;
using opencl::DataType;

std::string maker_of(const opencl::DeviceInfo& info) {
  const auto& [model, architecture] = info.target;
  if (architecture == opencl::Architecture::Unknown) return to_string(info.vendor);
  return join(to_string(info.vendor), ", ", model, " (", to_string(architecture), ')');
}

std::string vectors_of(const opencl::DeviceInfo& info) {
  std::string text;
  for (const DataType type : {DataType::S8, DataType::S16, DataType::S32, DataType::S64,
                              DataType::F16, DataType::F32, DataType::F64}) {
    if (!info.supports(type)) continue;
    text +=
        join(text.empty() ? "" : ", ", type_name(type), " x ", info.preferred_vector_width(type));
  }
  return text;
}

Device describe(const opencl::DeviceInfo& info, std::size_t index) {
  Device device;
  device.id = join("cl", index);
  device.name = info.name;
  device.kind = info.kind == opencl::DeviceKind::Cpu   ? "cpu"
                : info.kind == opencl::DeviceKind::Gpu ? "gpu"
                                                       : "other";
  device.backend = "OpenCL";
  device.units = info.compute_units;
  device.memory_bytes = static_cast<Index>(info.memory_bytes);
  device.has_doubles = info.supports(DataType::F64);
  if (info.cache_bytes > 0) device.caches = {{0, static_cast<Index>(info.cache_bytes), 1}};
  device.max_array_bytes = info.max_buffer_bytes;
  device.start = [info, evicting = device.eviction_elements()] {
    return make_opencl_runner(info, evicting);
  };
  // OpenCL cannot tell how much of a device's own memory is in use. Each array is filled and
  // checked in a copy on the host.
  device.free_bytes = [info] {
    weft::release_cached_memory();
    return std::min<double>(info.memory_bytes, weft::host_info().available_bytes /
                                                   (info.shares_host_memory ? 2.0 : 1.0));
  };
  device.facts = {
      {"back end",
       join("OpenCL ", to_string(info.version), ", ", info.platform, ", driver ", info.driver)},
      {"vendor", maker_of(info)},
      {"cores", join(counted(info.compute_units, "compute unit"), ", ",
                     info.has_non_uniform_groups() ? "non-uniform" : "uniform",
                     " work-groups of up to ", info.max_group_size)},
      {"vectors", vectors_of(info)},
      {"doubles", device.has_doubles ? "yes" : "no: strides and sweeps move 64-bit integers"},
      {"caches",
       join(binary_size(info.cache_bytes), ", local memory ", binary_size(info.local_bytes))},
      {"memory", join(binary_size(info.memory_bytes), ", in buffers of up to ",
                      binary_size(info.max_buffer_bytes))}};
  return device;
}

}  // namespace

Devices find_opencl_devices() {
  std::vector<opencl::DeviceInfo> infos = opencl::devices();
  if (infos.empty()) infos.push_back(opencl::device());  // Throws, with the reason.
  Devices devices;
  for (std::size_t index = 0; index < infos.size(); ++index) {
    if (infos[index].version < opencl::Version{1, 2}) continue;
    devices.push_back(describe(infos[index], index));
  }
  if (devices.empty()) {
    fail("no OpenCL device was found of version 1.2 or later; '", infos[0].name, "' has ",
         to_string(infos[0].version));
  }
  return devices;
}

}  // namespace bench
