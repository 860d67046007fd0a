#include <cmath>

#include "commands/plan.hpp"

namespace bench {
namespace {

/// Rows and columns: all pairs if both are given, and otherwise squares.
std::vector<std::pair<Index, Index>> shapes_of(const Arguments& arguments, Index elements) {
  std::vector<std::pair<Index, Index>> shapes;
  if (arguments.has("--rows") && arguments.has("--columns")) {
    const auto heights = arguments.list("--rows", ""), widths = arguments.list("--columns", "");
    require_few({heights.size(), widths.size()});
    for (const Index rows : heights) {
      for (const Index columns : widths) shapes.emplace_back(rows, columns);
    }
    return shapes;
  }
  // Whole cache lines in a row, but no large power of two, whose columns would share cache sets.
  const auto root = static_cast<Index>(std::sqrt(elements));
  const Index edge = root < 128 ? root : (root - 64) / 128 * 128 + 64;
  for (const Index side :
       arguments.list(arguments.has("--columns") ? "--columns" : "--rows", join(edge)))
    shapes.emplace_back(side, side);
  return shapes;
}

int run_transpose(const Arguments& arguments, Session& session) {
  const auto kernels =
      arguments.choices("--kernel", {std::begin(Transpose::names), std::end(Transpose::names)});
  plan(session, [&](const Device& device) {
    Workloads workloads;
    for (const Index scalar : real_scalars(arguments)) {
      const auto shapes = shapes_of(arguments, device.streaming_elements() * 8 / scalar);
      require_few({shapes.size(), kernels.size()});
      for (const auto& [rows, columns] : shapes) {
        for (const int kernel : kernels)
          workloads.emplace_back(
              Transpose{static_cast<Transpose::Kernel>(kernel), scalar, rows, columns});
      }
    }
    return workloads;
  });
  return 0;
}

Command describe_transpose() {
  return {"transpose",
          "From LayoutRight to LayoutLeft, by a plain loop and by the copy engine",
          {{"-r,--rows", "LIST", "By default as many as columns, or enough to defeat the cache"},
           {"-c,--columns", "LIST", "By default as many as rows"},
           {"--scalar", "NAMES", "float, double (the default), or both with a comma"},
           {"-k,--kernel", "NAMES", "Some of those below, with commas; by default all"}},
          join("  copy       deep_copy with no change of layout: the speed to aim for\n"
               "  loop       to(i, j) = from(i, j) in a box loop, with i running fastest\n"
               "  deep_copy  weft::deep_copy(to, from)\n"
               "Each element counts twice: read, and written.\n\n",
               lists_help,
               "\n\nExamples:\n"
               "  weft-bench transpose --rows 8191..8193 --scalar float,double\n"
               "  weft-bench transpose --rows 16M --columns 2..8"),
          run_transpose};
}

const Registration transpose_command(describe_transpose);

}  // namespace
}  // namespace bench
