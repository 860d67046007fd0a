// Host memory that a DualView takes for a device's, so that its copying is tested without a GPU.
#pragma once

#include <weft/dual_view.hpp>

namespace test {

struct FarSpace
    : weft::detail::MemorySpaceBase<FarSpace, weft::detail::Memory::Host, weft::Serial> {};

}  // namespace test

template <>
inline constexpr bool weft::detail::needs_host_copy<test::FarSpace> = true;
