// The checks and messages of Slice, permute, reshape, gather and scatter.
#include <weft/gather.hpp>
#include <weft/reshape.hpp>

#include "fail.hpp"

namespace weft::detail {
namespace {

template <class Number>
std::string signed_list(const Number* numbers, int count) {
  std::string text;
  for (int n = 0; n < count; ++n)
    text += join_text(n > 0 ? ", " : "", static_cast<std::ptrdiff_t>(numbers[n]));
  return '(' + text + ')';
}

}  // namespace

void throw_bad_step(const char* label, int axis, std::ptrdiff_t step) {
  fail("subview of ", quote(label), in_running_kernel(), ": the step on axis ", axis, " is ", step,
       ", but must be at least 1");
}

void throw_bad_permutation(const ViewInfo& view, const std::ptrdiff_t* axes) {
  fail("permute of ", quote(view.label), in_running_kernel(), ": ",
       signed_list(axes, view.layout.rank), " does not name each axis from 0 to ",
       view.layout.rank - 1, " once");
}

void throw_bad_reshape(const ViewInfo& view, ReshapeFault fault, LayoutType order, int rank,
                       const std::size_t* extents) {
  const std::string where = join_text("reshape of ", quote(view.label), " (", view.layout, ") to ",
                                      signed_list(extents, rank), in_running_kernel(), ": ");
  const char* const layout = order == LayoutType::Left ? "LayoutLeft" : "LayoutRight";
  if (fault == ReshapeFault::Size)
    fail(where, "the extents must multiply to ", view.layout.size(), ", and none be negative");
  if (fault == ReshapeFault::Layout)
    fail(where, "only LayoutStride has the strides for it: call reshape<", layout, '>');
  fail(where, "in the order of ", layout,
       ", the elements of a new axis are not evenly spaced: reshape a packed copy");
}

void require_rows_match(const char* operation, const ViewInfo& listed, const ViewInfo& indexed,
                        const ViewInfo& indices) {
  if (listed.layout.extent[0] != indices.layout.extent[0])
    fail(operation, ": ", quote(indices.label), " has ", indices.layout.extent[0], " indices, but ",
         quote(listed.label), " has ", listed.layout.extent[0], " rows");
  for (int d = 1; d < listed.layout.rank; ++d)
    if (listed.layout.extent[d] != indexed.layout.extent[d])
      fail(operation, ": the extents differ on axis ", d, ": ", quote(listed.label), " has ",
           listed.layout.extent[d], ", but ", quote(indexed.label), " has ",
           indexed.layout.extent[d]);
}

void throw_rows_overlap(const char* operation, const ViewInfo& dst, const ViewInfo& src) {
  fail(operation, ": ", quote(dst.label), " and ", quote(src.label),
       " overlap, and their elements are not trivially copyable: go through a third View");
}

void throw_bad_index(const char* operation, const char* label, std::int64_t position,
                     std::int64_t value, std::uint64_t limit) {
  fail(operation, ": element ", position, " of ", quote(label), " is ", value, ", which is ",
       limit == no_limit ? "negative or too large" : join_text("outside [0, ", limit, ')'));
}

}  // namespace weft::detail
