#include "commands/plan.hpp"

namespace bench {
namespace {

int run_stride(const Arguments& arguments, Session& session) {
  std::vector<std::string> names;
  for (const Access access : accesses) names.emplace_back(name_of(access));
  const auto sweep = static_cast<int>(names.size());
  names.emplace_back("sweep");
  const auto kernels = arguments.choices("--kernel", names);
  const auto strides = arguments.list("--strides", "1..32:x2");

  plan(session, [&](const Device& device) {
    const auto sizes = arguments.list("--elements", join(device.streaming_elements()));
    require_few({kernels.size(), sizes.size(), strides.size()});
    Workloads workloads;
    for (const int kernel : kernels) {
      for (const Index elements : sizes) {
        if (kernel != sweep) {
          for (const Index stride : strides)
            workloads.emplace_back(Stride{accesses[kernel], elements, stride});
          continue;
        }
        for (const Layout layout : {Layout::Left, Layout::Right}) {
          for (const Order order : {Order::Left, Order::Right, Order::Automatic})
            workloads.emplace_back(Sweep(layout, order, elements));
        }
      }
    }
    return workloads;
  });
  return 0;
}

Command describe_stride() {
  return {
      "stride",
      "Read, write and copy against stride, and 2-D loop order against layout",
      {{"-s,--strides", "LIST", "In doubles; by default 1..32:x2"},
       {"-n,--elements", "LIST", "Doubles in each array; by default enough to defeat the cache"},
       {"-k,--kernel", "NAMES", "Some of those below, with commas; by default all"}},
      join("  read       sum += from(i)              8 bytes for each element touched\n"
           "  write      to(i) = i                   8\n"
           "  copy       to(i) = from(i)            16\n"
           "  deep_copy  weft::deep_copy(to, from)  16\n"
           "  sweep      to(i, j) = from(i, j) + 1  16, at stride 1, in each layout and loop "
           "order\n\n",
           lists_help,
           "\n\nExamples:\n"
           "  weft-bench stride --strides 1,3,9 --elements 50M\n"
           "  weft-bench stride -k read -s 1 -n 1K..64M:x2        # through the caches"),
      run_stride};
}

const Registration stride_command(describe_stride);

}  // namespace
}  // namespace bench
