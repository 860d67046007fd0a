// What each workload is called, what is counted for it, and the memory that it needs.
#include "framework/text.hpp"
#include "workload.hpp"

namespace bench {
namespace {

struct Account {
  Result result;
  Needs needs;
};

const char* scalar_name(Index bytes) {
  return bytes == 4 ? "float" : bytes == 8 ? "double" : "complex";
}

Needs arrays(int count, double elements, Index scalar_bytes) {
  return {count * elements * scalar_bytes, elements * scalar_bytes, scalar_bytes > 4};
}

/// For whole numbers, which a device without doubles holds as integers.
Needs word_arrays(int count, double elements) { return {8 * count * elements, 8 * elements}; }

Count passes_over(int count, double elements, Index scalar_bytes) {
  return {arrays(count, elements, scalar_bytes).bytes,
          join("each element touched, in ", counted(count, "array"))};
}

Account account_of(Gather gather) {
  gather.repeats = 1;
  return {{"gather",
           "gather",
           "",
           {{"scalar", scalar_name(4 * gather.scalar)},
            {"entities", gather.entities},
            {"gathers", gather.gathers},
            {"distance", gather.distance},
            {"unroll", gather.unroll},
            {"rounds", gather.rounds}},
           {gather.bytes(), "A, B and the index for each neighbour, and C for each entity"},
           {gather.flops(), "2 F U + 2 (U - 1) for each neighbour, also if complex"},
           {gather.loads(), "Gather"}},
          {gather.footprint(), gather.largest_array(), gather.scalar != 1}};
}

Account account_of(const Stride& stride) {
  const int count = stride.reads() && stride.writes() ? 2 : 1;
  return {{"stride",
           name_of(stride.access),
           "",
           {{"elements", stride.elements}, {"stride", stride.stride}},
           passes_over(count, stride.touched(), sizeof(double))},
          word_arrays(count, stride.elements)};
}

Account account_of(const Sweep& sweep) {
  const double elements = 1.0 * sweep.rows * sweep.columns;
  return {{"stride",
           "sweep",
           "",
           {{"layout", name_of(sweep.layout)},
            {"order", name_of(sweep.order)},
            {"rows", sweep.rows},
            {"columns", sweep.columns}},
           passes_over(2, elements, sizeof(double))},
          word_arrays(2, elements)};
}

Account account_of(const Stream& stream) {
  const int flops = stream.kernel >= Stream::Triad ? 2 : 1;
  return {{"stream",
           Stream::names[stream.kernel],
           "",
           {{"scalar", scalar_name(stream.scalar_bytes)}, {"elements", stream.elements}},
           passes_over(stream.arrays(), stream.elements, stream.scalar_bytes),
           stream.kernel == Stream::Copy
               ? Count()
               : Count{1.0 * flops * stream.elements, join(flops, " for each element")}},
          arrays(stream.arrays(), stream.elements, stream.scalar_bytes)};
}

Account account_of(const Transpose& transpose) {
  const double elements = 1.0 * transpose.rows * transpose.columns;
  return {{"transpose",
           Transpose::names[transpose.kernel],
           "",
           {{"scalar", scalar_name(transpose.scalar_bytes)},
            {"rows", transpose.rows},
            {"columns", transpose.columns}},
           passes_over(2, elements, transpose.scalar_bytes)},
          arrays(2, elements, transpose.scalar_bytes)};
}

Account account_of(const Call& call) {
  return {{"latency", Call::names[call.kernel], "", {{"items", call.items}}},
          word_arrays(1, call.items)};
}

Account account_of(const Chase& chase) {
  return {{"latency",
           "chase",
           "",
           {{"bytes", chase.nodes * Chase::node_bytes}, {"steps", chase.steps}},
           {},
           {},
           {1.0 * chase.steps, "load"}},
          word_arrays(1, 1.0 * chase.nodes * Chase::node_words)};
}

Account account_of(const Arithmetic& arithmetic) {
  return {{"peak",
           "arithmetic",
           "",
           {{"scalar", scalar_name(arithmetic.scalar_bytes)}},
           {},
           {2.0 * Arithmetic::chains * Arithmetic::rounds * arithmetic.elements,
            "2 for each multiply-add"}},
          arrays(2, arithmetic.elements, arithmetic.scalar_bytes)};
}

Account account_of_any(const Workload& workload) {
  return std::visit([](const auto& one) { return account_of(one); }, workload);
}

}  // namespace

Result result_of(const Workload& workload) { return account_of_any(workload).result; }

Needs needs_of(const Workload& workload) { return account_of_any(workload).needs; }

}  // namespace bench
