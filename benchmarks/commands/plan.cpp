#include "commands/plan.hpp"

namespace bench {

void require_few(std::initializer_list<std::size_t> lengths) {
  double product = 1;
  for (const std::size_t length : lengths) product *= static_cast<double>(length);
  if (product > max_cases)
    fail("the lists make ", fixed(product, 0), " cases, but a run holds at most ", max_cases);
}

std::vector<Index> real_scalars(const Arguments& arguments) {
  std::vector<Index> sizes;
  for (const int choice : arguments.choices("--scalar", {"float", "double"}, "double"))
    sizes.push_back(4 << choice);
  return sizes;
}

void require_fit(const Device& device, const Workloads& workloads) {
  Device asked_once = device;
  asked_once.free_bytes = [free = device.free_bytes()] { return free; };
  for (const Workload& workload : workloads) {
    const Needs needs = needs_of(workload);
    const Result result = result_of(workload);
    if (needs.doubles && !device.has_doubles) {
      fail(result.benchmark, ": ", device.id, " (", device.name,
           ") has no doubles; give --scalar float");
    }
    asked_once.require_room(result.title(), needs.bytes, needs.largest_array);
  }
}

Case case_of(const Device& device, const Workload& workload, const StopRule& rule) {
  Case planned{result_of(workload), [=](Runner& runner) { return runner.run(workload, rule); }};
  planned.result.device = device.id;
  return planned;
}

void plan(Session& session, const std::function<Workloads(const Device&)>& workloads_for) {
  std::map<std::string, Workloads> workloads;
  const auto fit = [&](const Device& device) {
    require_fit(device, workloads[device.id] = workloads_for(device));
  };
  for (const Device& device : session.admitted(fit)) {
    for (const Workload& workload : workloads[device.id])
      session.add(case_of(device, workload, session.rule()));
  }
}

}  // namespace bench
