#define CL_TARGET_OPENCL_VERSION 120
#include "opencl/queue.hpp"

#include <CL/cl.h>

#include "framework/text.hpp"

namespace bench {
namespace {

using weft::opencl::Queue;
using Event = std::shared_ptr<_cl_event>;

void check(cl_int status, const Queue& queue) {
  if (status == CL_SUCCESS) return;
  fail("timing by events failed on '", queue.device().name, "' with OpenCL status ", status,
       "; give --wall");
}

Event mark(const Queue& queue) {
  cl_event event = nullptr;
  check(clEnqueueMarkerWithWaitList(queue.handle(), 0, nullptr, &event), queue);
  return {event, clReleaseEvent};
}

cl_ulong nanoseconds_at(const Event& event, const Queue& queue) {
  cl_ulong time = 0;
  check(clGetEventProfilingInfo(event.get(), CL_PROFILING_COMMAND_END, sizeof time, &time, nullptr),
        queue);
  return time;
}

}  // namespace

Queue make_timed_queue(const weft::opencl::DeviceInfo& device) {
  Queue plain(device);
  const std::shared_ptr<_cl_command_queue> timed(
      clCreateCommandQueue(plain.context(), device.handle, CL_QUEUE_PROFILING_ENABLE, nullptr),
      clReleaseCommandQueue);
  return timed ? Queue(timed.get()) : plain;
}

double seconds_between_markers(const Queue& queue, const Pass& work) {
  const Event before = mark(queue);
  work();
  const Event after = mark(queue);
  queue.fence();
  const cl_ulong start = nanoseconds_at(before, queue), end = nanoseconds_at(after, queue);
  check(end > start ? CL_SUCCESS : CL_PROFILING_INFO_NOT_AVAILABLE, queue);
  return 1e-9 * static_cast<double>(end - start);
}

}  // namespace bench
