#include "commands/plan.hpp"

namespace bench {
namespace {

int run_stream(const Arguments& arguments, Session& session) {
  const auto kernels =
      arguments.choices("--kernel", {std::begin(Stream::names), std::end(Stream::names)});
  plan(session, [&](const Device& device) {
    Workloads workloads;
    for (const Index scalar : real_scalars(arguments)) {
      const auto sizes =
          arguments.list("--elements", join(device.streaming_elements() * 8 / scalar));
      require_few({sizes.size(), kernels.size()});
      for (const Index elements : sizes) {
        for (const int kernel : kernels)
          workloads.emplace_back(Stream{static_cast<Stream::Kernel>(kernel), scalar, elements});
      }
    }
    return workloads;
  });
  return 0;
}

Command describe_stream() {
  return {"stream",
          "The five kernels of BabelStream, counted its way",
          {{"-n,--elements", "LIST", "In each array; by default enough to defeat the cache"},
           {"--scalar", "NAMES", "float, double (the default), or both with a comma"},
           {"-k,--kernel", "NAMES", "Some of those below, with commas; by default all"}},
          join("  copy   z = x           2 arrays\n"
               "  mul    z = 0.4 x       2 arrays\n"
               "  add    z = x + y       3 arrays\n"
               "  triad  z = x + 0.4 y   3 arrays\n"
               "  dot    sum += x y      2 arrays\n"
               "GB/s is the bytes of those arrays over the fastest time, in units of 10^9.\n\n",
               lists_help,
               "\n\nExamples:\n"
               "  weft-bench stream --elements 32M --samples 100      # BabelStream's defaults\n"
               "  weft-bench stream -k triad -n 1K..256M:x4 --csv     # through the caches"),
          run_stream};
}

const Registration stream_command(describe_stream);

}  // namespace
}  // namespace bench
