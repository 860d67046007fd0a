// The messages of the errors that templates raise.
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <weft/backend/host/walk.hpp>
#include <weft/policy/reduction.hpp>

#include "fail.hpp"

namespace weft::detail {
namespace {

thread_local const char* running_kernel = "";

template <class Number>
std::string list(const Number* numbers, int count, const char* separator) {
  std::ostringstream text;
  for (int n = 0; n < count; ++n) text << (n > 0 ? separator : "") << numbers[n];
  return text.str();
}

}  // namespace

RunningKernel::RunningKernel(const char* label) : outer_(running_kernel) { running_kernel = label; }
RunningKernel::~RunningKernel() { running_kernel = outer_; }

std::string in_running_kernel() {
  return *running_kernel != '\0' ? " in kernel " + quote(running_kernel) : "";
}

std::string describe_bytes(std::size_t bytes) {
  auto amount = static_cast<double>(bytes);
  const char* unit = "bytes";
  for (const char* larger : {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"})
    if (amount >= 1024) amount /= 1024, unit = larger;
  return join_text(std::setprecision(4), amount, ' ', unit);
}

void throw_error(const char* message) { throw Error(message); }

void abort_process(const char* message) {
  std::cerr << message << std::endl;
  std::abort();
}

void throw_bad_extents(const char* operation, const char* label, const BadExtents& extents) {
  const std::string where = join_text(operation, ' ', quote(label), in_running_kernel(), ": ");
  if (extents.given >= 0 && extents.given < extents.rank_dynamic)
    fail(where, "it has ", extents.rank_dynamic, " run-time extents, but got ", extents.given);
  for (int d = 0; d < extents.rank; ++d) {
    const auto extent = static_cast<std::ptrdiff_t>(extents.extent[d]);
    const bool missing = extents.extent[d] == unspecified;
    if (d < extents.rank_dynamic && missing && extents.given < 0)
      fail(where, "the extent of axis ", d, " is missing or negative");
    if (d < extents.rank_dynamic && extent < 0)
      fail(where, "the extent of axis ", d, " is negative: ", extent);
    if (d >= extents.rank_dynamic && !missing && extents.extent[d] != extents.fixed[d])
      fail(where, "its type fixes the extent of axis ", d, " at ", extents.fixed[d], ", but got ",
           extent);
  }
  if (extents.rank < max_rank && extents.extent[extents.rank] + 1 > 2)
    fail(where, "its rank is ", extents.rank, ", but it got an extent for axis ", extents.rank);
  fail(where, "a stride of its layout is negative, or does not suit its extents");
}

void throw_bad_conversion(const ViewInfo& from, const PhysicalLayout& to) {
  fail("View ", quote(from.label), in_running_kernel(), " is ", from.layout,
       ", but the type that it is assigned to would make it ", to);
}

void throw_out_of_bounds(const ViewInfo& view, const std::ptrdiff_t* index) {
  const PhysicalLayout& layout = view.layout;
  const std::string where = join_text("View ", quote(view.label), in_running_kernel(), ": index (",
                                      list(index, layout.rank, ", "), ')');
  if (layout.data == nullptr && layout.size() > 0) fail(where, " is used, but it has no memory");
  fail(where, " is out of bounds for extents ", list(layout.extent, layout.rank, " x "));
}

void throw_bad_slice(const ViewInfo& view, int axis, std::ptrdiff_t begin, std::ptrdiff_t end) {
  fail("subview of ", quote(view.label), in_running_kernel(), ": [", begin, ", ", end, ") is ",
       end < begin ? "reversed" : "out of bounds", " on axis ", axis, ", of extent ",
       view.layout.extent[axis]);
}

void throw_inaccessible(const ViewInfo& view) {
  if (view.memory == Memory::Host)
    fail("View ", quote(view.label), in_running_kernel(),
         " is in host memory, which a GPU kernel cannot access");
  fail("View ", quote(view.label), in_running_kernel(),
       " is in GPU memory, which the host cannot access: copy it to a mirror");
}

void throw_overlap(const ViewInfo& dst, const ViewInfo& src) {
  fail("deep_copy: ", quote(dst.label), " and ", quote(src.label),
       " overlap, and their elements are not trivially copyable: copy through a third View");
}

void throw_out_of_scratch(int level, std::size_t wanted, std::size_t left) {
  fail("a View", in_running_kernel(), " needs ", wanted, " bytes of scratch at level ", level,
       ", but ", left, " are left: ask set_scratch_size for the sum of each View's shmem_size");
}

void throw_bad_result(const ViewInfo& result, std::size_t values) {
  fail("the result ", quote(result.label), " must hold ", values,
       values == 1 ? " value" : " values", ", but holds ",
       result.layout.data != nullptr ? result.layout.size() : 0);
}

void throw_bad_bounds(const char* policy, int axis, std::int64_t begin, std::int64_t end) {
  fail(policy, ": ", axis >= 0 ? join_text("in dimension ", axis, ", ") : "", "the end ", end,
       " is below the begin ", begin);
}

void throw_bound_too_wide(const char* policy, long double bound, int index_bytes,
                          bool index_is_signed) {
  fail(policy, ": the bound ", std::setprecision(20), bound, " does not fit its ",
       index_is_signed ? "signed " : "unsigned ", 8 * index_bytes, "-bit index");
}

}  // namespace weft::detail
