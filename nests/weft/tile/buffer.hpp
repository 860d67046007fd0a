// TileBuffer: a View in a team's scratch whose shape and alignment the compiler knows.
#pragma once

#include <weft/policy/team_member.hpp>
#include <weft/view/view.hpp>

namespace weft {
namespace detail {

[[noreturn]] void throw_no_room_for_buffer(std::size_t bytes);

}  // namespace detail

/// TileBuffer<float[2][8][132]> is a row-major View with those extents, and uninitialised. Tiles
/// work on any View in scratch, but on this one they need no test of bounds or alignment.
template <class DataType, class Space = DefaultExecutionSpace>
class TileBuffer : public View<DataType, LayoutRight, ScratchMemorySpace<Space>, MemoryUnmanaged> {
  using Base = View<DataType, LayoutRight, ScratchMemorySpace<Space>, MemoryUnmanaged>;
  static_assert(Base::dimension::rank_dynamic == 0,
                "TileBuffer: every extent is a constant, as in TileBuffer<float[32][33]>");
  static constexpr std::size_t alignment = alignof(DataType) > 64 ? alignof(DataType) : 64;

 public:
  /// The scratch to ask for at level 0.
  static constexpr std::size_t bytes = sizeof(DataType) + alignment;

  /// Fails if too little scratch is left.
  template <detail::TeamHandle Team>
  WEFT_FORCEINLINE_FUNCTION explicit TileBuffer(const Team& team) : Base(take(team)) {}

 private:
  template <class Team>
  WEFT_FORCEINLINE_FUNCTION static typename Base::pointer_type take(const Team& team) {
    void* const data = team.team_scratch(0).get_shmem_aligned(sizeof(DataType), alignment);
    if (data == nullptr) {
      WEFT_IF_ON_DEVICE((weft::abort("TileBuffer: too little scratch is left at level 0");))
      WEFT_IF_ON_HOST((detail::throw_no_room_for_buffer(bytes);))
    }
    return static_cast<typename Base::pointer_type>(__builtin_assume_aligned(data, alignment));
  }
};

}  // namespace weft
