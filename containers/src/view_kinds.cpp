// The checks and messages of DynRankView, OffsetView, Crs and StaticCrsGraph.
#include <weft/dyn_rank_view.hpp>
#include <weft/offset_view.hpp>
#include <weft/static_crs_graph.hpp>

#include "fail.hpp"

namespace weft::detail {

void throw_wrong_rank(const char* operation, const ViewInfo& view, int wanted) {
  fail(operation, in_running_kernel(), ": ", quote(view.label), " has rank ", view.layout.rank,
       " (", view.layout, "), but is used with rank ", wanted);
}

void throw_bad_index_count(const char* label, const char* what, int given, int rank) {
  fail("OffsetView ", quote(label), in_running_kernel(), ": its rank is ", rank, ", but it got ",
       given, ' ', what);
}

void throw_bad_offsets(const char* label, int axis, std::int64_t begin, std::int64_t end) {
  fail("OffsetView ", quote(label), in_running_kernel(), ": the indices [", begin, ", ", end,
       ") of axis ", axis, end < begin ? " are reversed" : " are too many");
}

void throw_outside_offsets(const char* label, int axis, std::int64_t from, std::int64_t to,
                           std::int64_t begin, std::int64_t end) {
  fail("OffsetView ", quote(label), in_running_kernel(), ": [", from, ", ", to, ") is ",
       to < from ? "reversed or outside [" : "outside [", begin, ", ", end, ") on axis ", axis);
}

void split_ranges(const char* label, int rank, const IndexList* ranges, IndexList& begins,
                  IndexList& ends) {
  int given = max_rank;
  while (given > 0 && ranges[given - 1].size == 0) --given;
  require_count(label, "ranges", given, rank);
  for (int d = 0; d < rank; ++d) {
    if (ranges[d].size != 2 || ranges[d].at[1] == INT64_MAX)
      fail("OffsetView ", quote(label), ": the range of axis ", d,
           " must be {first, last}, with last below 2^63 - 1");
    begins.at[d] = ranges[d].at[0];
    ends.at[d] = ranges[d].at[1] + 1;
  }
  begins.size = ends.size = rank;
}

void throw_too_many_entries(const char* operation, const char* label, std::uint64_t total,
                            std::uint64_t most) {
  fail(operation, ": ", quote(label), " must count ", total, " entries, but its size type holds ",
       most, " at most");
}

void throw_negative_row(const char* label, std::size_t row, std::int64_t length) {
  fail("create_staticcrsgraph: row ", row, " of ", quote(label), " has the length ", length);
}

void require_blocks(const char* label, std::int64_t blocks, std::int64_t row_cost) {
  if (blocks < 1 || row_cost < 0)
    fail("create_block_partitioning of ", quote(label), ": it needs a block or more and a row cost",
         " of 0 or more, but got ", blocks, " and ", row_cost);
}

}  // namespace weft::detail
