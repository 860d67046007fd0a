#include <weft/containers/misuse.hpp>

#include "fail.hpp"

namespace weft::detail {

std::uint32_t checked_count(const char* container, const char* label, const char* quantity,
                            std::int64_t count, std::uint32_t most) {
  if (count < 0 || count > most)
    fail(container, ' ', quote(label), ": the ", quantity, " must be from 0 to ", most, ", but is ",
         count);
  return static_cast<std::uint32_t>(count);
}

void require_dual_pair(const ViewInfo& device, const ViewInfo& host, bool one_memory) {
  require_same_extents("DualView", device, host);
  if (!one_memory || device.layout.size() == 0) return;
  bool same = device.layout.data == host.layout.data;
  for (int d = 0; d < device.layout.rank; ++d)
    if (device.layout.extent[d] > 1)
      same = same && device.layout.stride[d] == host.layout.stride[d];
  if (!same)
    fail("DualView: both sides share one memory, so ", quote(device.label), " and ",
         quote(host.label), " must be the same elements; use create_mirror_view");
}

void throw_modified_on_both_sides(const char* label, bool now_on_host) {
  const char* const side = now_on_host ? "host" : "device";
  fail("DualView ", quote(label), ": modify_", side, " would lose the changes on the ",
       now_on_host ? "device" : "host", "; first call sync_", side, " or clear_sync_state");
}

void throw_unequal_bitsets(const char* dst_label, unsigned dst_size, const char* src_label,
                           unsigned src_size) {
  fail("deep_copy: Bitset ", quote(dst_label), " has ", dst_size, " bits, but ", quote(src_label),
       " has ", src_size);
}

}  // namespace weft::detail
