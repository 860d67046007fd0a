// Copies and fills of DebugDevice's memory, in the order of its queues.
#include <vector>

#include "copy/host.hpp"
#include "debug/device.hpp"

namespace weft::detail::debug {
namespace {

void copy_now(copy::Plan plan) {
  plan.simplify();
  copy::host_copy({}, plan, copy::stores_for(0));
}

/// Work in the order of a host instance goes to the default queue, and is waited for.
void submit(Executor order, std::function<void()> work, bool must_wait, bool writes_host = false) {
  const Executor instance = order.backend == Backend::Debug ? order : default_accelerator;
  enqueue(instance, std::move(work), writes_host);
  if (must_wait || order.backend != Backend::Debug) wait(instance);
}

}  // namespace

void transfer(Executor order, const copy::Plan& plan, Memory to, Memory from, bool to_view) {
  if (from == Memory::Host && order.backend == Backend::Debug) {
    // A GPU's driver, too, has read ordinary host memory by the time that it returns.
    wait_for_host_writers();
    std::vector<std::byte> bytes(plan.bytes());
    const copy::Detour detour = copy::through(bytes.data(), plan);
    copy_now(detour.in);
    return submit(
        order, [out = detour.out, kept = std::move(bytes)] { copy_now(out); }, false);
  }
  // Memory that is no View's might be gone by the next wait.
  submit(
      order, [plan] { copy_now(plan); }, to == Memory::Host && !to_view, to == Memory::Host);
}

void transfer(Executor order, const copy::Plan& plan, copy::Pattern pattern) {
  const std::vector<std::byte> bytes(pattern.bytes, pattern.bytes + pattern.period);
  submit(
      order,
      [plan, bytes] {
        copy::host_fill({}, plan, {bytes.data(), std::ssize(bytes)}, copy::Stores::Cached);
      },
      false);
}

}  // namespace weft::detail::debug
