#include "commands/plan.hpp"

namespace bench {
namespace {

constexpr Index default_steps = 65'536, most_steps = 1 << 24;

void add_chases(Workloads& workloads, const Arguments& arguments, const Device& device,
                Index seed) {
  const Index largest = std::max<Index>(4096, device.streaming_elements() * sizeof(double));
  const auto sizes = arguments.list("--bytes", join("4K..", largest, ":x2"), Chase::node_bytes);
  const auto lengths = arguments.list("--steps", join(default_steps));
  require_few({sizes.size(), lengths.size()});
  for (const Index steps : lengths) {
    if (steps > most_steps) fail("--steps must be at most ", most_steps, ", not ", steps);
    for (const Index bytes : sizes) {
      // OpenCL may report only a small cache.
      const bool fits_cache = bytes <= 8 * device.eviction_elements();
      workloads.emplace_back(Chase{bytes / Chase::node_bytes, steps, seed, fits_cache});
    }
  }
}

int run_latency(const Arguments& arguments, Session& session) {
  std::vector<std::string> names(std::begin(Call::names), std::end(Call::names));
  const auto chase = static_cast<int>(names.size());
  names.emplace_back("chase");
  const auto kernels = arguments.choices("--kernel", names);
  const auto counts = arguments.list("--items", "1K");
  plan(session, [&](const Device& device) {
    Workloads workloads;
    for (const int kernel : kernels) {
      if (kernel == chase) {
        add_chases(workloads, arguments, device, session.seed());
      } else if (kernel == Call::Fence) {
        workloads.emplace_back(Call{Call::Fence, 0});
      } else {
        for (const Index items : counts)
          workloads.emplace_back(Call{static_cast<Call::Kernel>(kernel), items});
      }
    }
    return workloads;
  });
  return 0;
}

Command describe_latency() {
  return {
      "latency",
      "The cost of a launch, a fence, a small reduction, and of a load against working set",
      {{"-k,--kernel", "NAMES", "Some of those below, with commas; by default all"},
       {"-n,--items", "LIST", "Iterations of a launch or a reduction; by default 1K"},
       {"-b,--bytes", "LIST",
        "Working sets of the chase; by default doubling from 4K to beyond\nthe cache"},
       {"--steps", "LIST", join("Loads in one pass of the chase; by default ", default_steps)}},
      join("  launch        a parallel_for that adds 1 to each item, queued back to back\n"
           "  fence         with nothing queued\n"
           "  launch+fence  the round trip\n"
           "  reduce        a parallel_reduce whose sum comes back to the host\n"
           "  chase         one thread follows links between 128-byte nodes, in a random cycle\n"
           "The first four go by the wall clock. On a CPU, Weft runs a loop on the calling thread\n"
           "if its work costs less than a launch; with WEFT_SOLO_LOOPS=0 in the environment,\n"
           "every loop starts the threads.\n\n",
           lists_help,
           "\n\nExamples:\n"
           "  weft-bench latency -k launch+fence,reduce --items 1..1M:x32\n"
           "  weft-bench latency -k chase --bytes 16M..64M:4M --device gpu"),
      run_latency};
}

const Registration latency_command(describe_latency);

}  // namespace
}  // namespace bench
