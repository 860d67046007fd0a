// A team on a GPU is a block. A thread of the team is a run of neighbouring GPU threads, its lanes.
// Any compiler can read this file, though only kernels have members.
#pragma once

#include <weft/policy/team_member.hpp>

#ifdef WEFT_GPU_COMPILER
#include <weft/backend/gpu/warp.hpp>
#endif

namespace weft::detail {

#ifdef WEFT_GPU_COMPILER
/// Where a team's warps meet. One buffer serves all types, so a kernel's static shared memory is
/// bounded, and scratch_size_max can allow for it.
inline constexpr std::size_t meeting_bytes = 1024;
WEFT_DEVICE void* meeting_place() {
  alignas(64) __shared__ unsigned char bytes[meeting_bytes];
  return bytes;
}
#endif

template <class Space>
class TeamMember<Space, true> : public TeamMemberBase<TeamMember<Space, true>, Space> {
 public:
  WEFT_FUNCTION TeamMember(int league_rank, int league_size, int thread, int threads, int lane_bits,
                           const ScratchMemorySpace<Space>& scratch)
      : TeamMemberBase<TeamMember, Space>(league_rank, league_size, scratch),
        thread_(thread),
        threads_(threads),
        lane_bits_(lane_bits) {}

  WEFT_FUNCTION int team_rank() const { return thread_ >> lane_bits_; }
  WEFT_FUNCTION int team_size() const { return threads_ >> lane_bits_; }
  WEFT_FUNCTION void team_barrier() const { WEFT_IF_ON_DEVICE((__syncthreads();)) }

  WEFT_FUNCTION int lane_rank() const { return thread_ & (lane_count() - 1); }
  WEFT_FUNCTION int lane_count() const { return 1 << lane_bits_; }
  WEFT_FUNCTION void lane_barrier() const {
    WEFT_IF_ON_DEVICE((if (lane_bits_ > 0) vendor::sync_lanes(my_lanes());))
  }

  template <class T, class Join>
  WEFT_FUNCTION void scan_lanes([[maybe_unused]] T& value, [[maybe_unused]] T& before,
                                [[maybe_unused]] const Join& join) const {
#ifdef WEFT_ON_DEVICE
    if (lane_bits_ == 0) return;
    scan_in_warp(value, before, join, lane_rank(), 1, lane_count(), my_lanes());
    value = shuffle(value, lane_id() | (lane_count() - 1), my_lanes());
#endif
  }

  template <class T, class Join>
  WEFT_FUNCTION void scan_threads([[maybe_unused]] T& value, [[maybe_unused]] T& before,
                                  [[maybe_unused]] const Join& join) const {
#ifdef WEFT_ON_DEVICE
    static_assert(sizeof(T) <= meeting_bytes && alignof(T) <= 64,
                  "a value that a GPU team joins has 1024 bytes at most");
    constexpr int slots = meeting_bytes / sizeof(T);
    T* const totals = static_cast<T*>(meeting_place());
    const int warp = warp_id(), warps = (threads_ - 1) / warp_size + 1;
    const int last = (warp + 1 < warps ? (warp + 1) * warp_size : threads_) - lane_count();
    T in_warp = before, through_me = value;
    scan_in_warp(through_me, in_warp, join, lane_id(), lane_count(), warp_size, vendor::all_lanes);

    for (int first = 0; first < warps; first += slots) {
      if (thread_ == last && warp >= first && warp < first + slots)
        totals[warp - first] = through_me;
      __syncthreads();
      for (int w = first; w < warps && w < first + slots; ++w) {
        if (w == warp && w > 0) before = value;
        if (w == 0)
          value = totals[0];
        else
          join(value, totals[w - first]);
      }
      __syncthreads();
    }
    join(before, in_warp);
#endif
  }

  template <class T>
  WEFT_FUNCTION void share_from_thread([[maybe_unused]] T& value,
                                       [[maybe_unused]] int source) const {
#ifdef WEFT_ON_DEVICE
    static_assert(sizeof(T) <= meeting_bytes && alignof(T) <= 64,
                  "a value that a GPU team shares has 1024 bytes at most");
    T& place = *static_cast<T*>(meeting_place());
    if (thread_ == source << lane_bits_) place = value;
    __syncthreads();
    value = place;
    __syncthreads();
#endif
  }

  template <class T>
  WEFT_FUNCTION void share_from_first_lane([[maybe_unused]] T& value) const {
    WEFT_IF_ON_DEVICE((value = shuffle(value, lane_id() - lane_rank(), my_lanes());))
  }

 private:
#ifdef WEFT_GPU_COMPILER
  WEFT_DEVICE vendor::LaneMask my_lanes() const {
    return vendor::all_lanes >> (8 * sizeof(vendor::LaneMask) - lane_count())
                                    << (lane_id() - lane_rank());
  }

  /// Among every `step`-th of `width` lanes, of which the caller is at `place`. Ensures: `value` is
  /// the join through the caller, and `before` the join up to it, unless it is the first.
  template <class T, class Join>
  WEFT_DEVICE static void scan_in_warp(T& value, T& before, const Join& join, int place, int step,
                                       int width, vendor::LaneMask lanes) {
    for (int gap = step; gap < width; gap *= 2) {
      T earlier = shuffle(value, place >= gap ? lane_id() - gap : lane_id(), lanes);
      if (place >= gap) {
        join(earlier, value);
        value = earlier;
      }
    }
    const T earlier = shuffle(value, place >= step ? lane_id() - step : lane_id(), lanes);
    if (place >= step) before = earlier;
  }
#endif

  int thread_, threads_, lane_bits_;
};

}  // namespace weft::detail
