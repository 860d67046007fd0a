// Checks the arguments of BinSort and of its operators.
#include <climits>
#include <cmath>
#include <weft/sort/bin_ops.hpp>
#include <weft/sort/bin_steps.hpp>

#include "fail.hpp"

namespace weft::detail::sorting {
namespace {

void require_within(const char* label, std::int64_t extent, std::int64_t begin, std::int64_t end) {
  if (begin < 0 || begin > end || end > extent)
    fail("BinSort: [", begin, ", ", end, ") is no range of ", quote(label), ", whose extent is ",
         extent);
}

}  // namespace

void require_axis(const char* name, int bins, double all_bins, double min, double max) {
  if (bins < 1) fail(name, ": an axis needs a bin at least, and has ", bins);
  if (all_bins > INT_MAX) fail(name, ": an int cannot count ", all_bins, " bins");
  if (!(min <= max) || !std::isfinite(max - min))
    fail(name, ": [", min, ", ", max, "] is no finite interval");
}

void require_binnable(const char* label, std::int64_t extent, std::int64_t begin, std::int64_t end,
                      std::int64_t bins, std::uint64_t most) {
  require_within(label, extent, begin, end);
  if (bins < 1 || bins > INT_MAX)
    fail("BinSort: the operator for ", quote(label), " has ", bins, " bins");
  if (static_cast<std::uint64_t>(end) > most)
    fail("BinSort: its size type counts to ", most, ", and the range of ", quote(label),
         " ends at ", end);
}

void require_permutable(bool created, const char* label, std::int64_t extent, std::int64_t begin,
                        std::int64_t end, std::int64_t count) {
  if (!created && count > 0)
    fail("BinSort: call create_permute_vector before sorting ", quote(label));
  require_within(label, extent, begin, end);
  if (end - begin != count)
    fail("BinSort: there are ", count, " keys, but ", end - begin, " values in [", begin, ", ", end,
         ") of ", quote(label));
}

void throw_bad_bin(const char* label, std::int64_t key, int bin, int bins) {
  fail("BinSort: the operator puts key ", key, " of ", quote(label), " into bin ", bin,
       ", but has ", bins, " bins");
}

}  // namespace weft::detail::sorting
