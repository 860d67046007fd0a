// Starting and stopping, timing, profiling, and what the machine holds.
#pragma once

#include <weft/machine.hpp>
#include <weft/weft.hpp>

using Kokkos_Profiling_SpaceHandle = weft::Profiling::SpaceHandle;

namespace Kokkos {

using weft::device_id, weft::num_threads, weft::print_configuration, weft::show_warnings;
using weft::fence, weft::finalize, weft::initialize, weft::is_finalized, weft::is_initialized;
using weft::InitializationSettings, weft::push_finalize_hook, weft::ScopeGuard, weft::Timer;

namespace Impl {
/// A program that holds this header reads the --kokkos-* flags and the KOKKOS_* variables.
inline const bool reads_kokkos_settings = (weft::detail::accept_kokkos_settings(), true);
}  // namespace Impl

/// -1 in a build without a GPU back end.
inline int num_devices() {
  return weft::detail::runs_on_gpu<weft::DefaultExecutionSpace>
             ? static_cast<int>(weft::gpu_info().size())
             : -1;
}

namespace Tools {

using weft::Profiling::createProfileSection, weft::Profiling::destroyProfileSection;
using weft::Profiling::declareMetadata, weft::Profiling::profileLibraryLoaded;
using weft::Profiling::markEvent, weft::Profiling::popRegion, weft::Profiling::pushRegion;
using weft::Profiling::SpaceHandle, weft::Profiling::startSection, weft::Profiling::stopSection;

namespace Experimental {
using weft::Profiling::pause_tools, weft::Profiling::resume_tools,
    weft::Profiling::set_finalize_callback;
using weft::Profiling::set_allocate_data_callback, weft::Profiling::set_deallocate_data_callback;
using weft::Profiling::set_begin_deep_copy_callback, weft::Profiling::set_end_deep_copy_callback;
using weft::Profiling::set_begin_fence_callback, weft::Profiling::set_end_fence_callback;
using weft::Profiling::set_begin_parallel_for_callback,
    weft::Profiling::set_end_parallel_for_callback;
using weft::Profiling::set_begin_parallel_reduce_callback,
    weft::Profiling::set_end_parallel_reduce_callback;
using weft::Profiling::set_begin_parallel_scan_callback,
    weft::Profiling::set_end_parallel_scan_callback;
using weft::Profiling::set_create_profile_section_callback,
    weft::Profiling::set_destroy_profile_section_callback;
using weft::Profiling::set_dual_view_modify_callback, weft::Profiling::set_dual_view_sync_callback;
using weft::Profiling::set_init_callback, weft::Profiling::set_request_tool_settings_callback;
using weft::Profiling::set_pop_region_callback, weft::Profiling::set_push_region_callback;
using weft::Profiling::set_profile_event_callback, weft::Profiling::set_declare_metadata_callback;
using weft::Profiling::set_provide_tool_programming_interface_callback;
using weft::Profiling::set_start_profile_section_callback,
    weft::Profiling::set_stop_profile_section_callback;
using weft::Profiling::ToolProgrammingInterface, weft::Profiling::ToolSettings;
}  // namespace Experimental

}  // namespace Tools

namespace Profiling {

using Tools::createProfileSection, Tools::destroyProfileSection, Tools::profileLibraryLoaded;
using Tools::markEvent, Tools::popRegion, Tools::pushRegion, Tools::SpaceHandle;
using Tools::startSection, Tools::stopSection;
using weft::Profiling::ProfilingSection, weft::Profiling::ScopedRegion;
using KokkosPDeviceInfo = weft::Profiling::DeviceInfo;

namespace Experimental {
using namespace Tools::Experimental;
}

}  // namespace Profiling

namespace hwloc {

/// Always true: without hwloc, Weft reports one NUMA node with a core for each hardware thread.
inline bool available() { return true; }
inline unsigned get_available_numa_count() { return weft::host_info().numa_nodes; }
inline unsigned get_available_cores_per_numa() {
  const weft::HostInfo host = weft::host_info();
  return weft::max(1, host.cores / host.numa_nodes);
}
inline unsigned get_available_threads_per_core() {
  const weft::HostInfo host = weft::host_info();
  return host.hardware_threads / host.cores;
}

}  // namespace hwloc
}  // namespace Kokkos
