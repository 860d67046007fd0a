// Policies, reducers and the parallel loops.
#pragma once

#include <weft/weft.hpp>
#include <weft/work_graph.hpp>

namespace Kokkos {

using weft::ChunkSize, weft::Dynamic, weft::IndexType, weft::LaunchBounds, weft::Schedule;
using weft::is_execution_policy, weft::is_execution_policy_v, weft::is_reducer, weft::is_reducer_v;
using weft::Iterate, weft::MDRangePolicy, weft::RangePolicy, weft::Rank, weft::Static;
using weft::parallel_for, weft::parallel_reduce, weft::parallel_scan;
using weft::WorkGraphPolicy;

using weft::AUTO, weft::AUTO_t, weft::is_team_handle, weft::is_team_handle_v, weft::TeamPolicy;
using weft::ParallelForTag, weft::ParallelReduceTag, weft::ParallelScanTag;
using weft::PerTeam, weft::PerThread, weft::single;
using weft::TeamThreadMDRange, weft::TeamVectorMDRange, weft::ThreadVectorMDRange;
using weft::TeamThreadRange, weft::TeamVectorRange, weft::ThreadVectorRange;

using weft::BAnd, weft::BOr, weft::LAnd, weft::LOr, weft::Max, weft::Min, weft::Prod, weft::Sum;
using weft::FirstLoc, weft::LastLoc, weft::MaxFirstLoc, weft::MinFirstLoc, weft::MinMaxFirstLastLoc;
using weft::FirstLocScalar, weft::LastLocScalar, weft::MinMaxLocScalar, weft::MinMaxScalar;
using weft::MaxLoc, weft::MinLoc, weft::MinMax, weft::MinMaxLoc, weft::ValLocScalar;

/// Programs specialise this for their own types, and Weft's trait then forwards to it.
template <class T>
struct reduction_identity : weft::detail::BuiltinIdentity<T> {
  using unspecialised_for = T;
};

namespace Experimental {

using weft::AcquireTeamUniqueToken, weft::AcquireUniqueToken, weft::UniqueToken,
    weft::UniqueTokenScope;

/// Hints on how to launch. Weft has one way, so they change nothing.
struct WorkItemProperty {
  template <unsigned Bits>
  struct Hint : weft::detail::IgnoredTrait {
    template <unsigned Other>
    constexpr Hint<Bits | Other> operator|(Hint<Other> /*other*/) const {
      return {};
    }
  };
  using None_t = Hint<0>;
  using HintLightWeight_t = Hint<1>;
  using HintHeavyWeight_t = Hint<2>;
  using HintRegular_t = Hint<4>;
  using HintIrregular_t = Hint<8>;
  static constexpr None_t None{};
  static constexpr HintLightWeight_t HintLightWeight{};
  static constexpr HintHeavyWeight_t HintHeavyWeight{};
  static constexpr HintRegular_t HintRegular{};
  static constexpr HintIrregular_t HintIrregular{};
};

template <class Policy, unsigned Bits>
Policy require(const Policy& policy, WorkItemProperty::Hint<Bits> /*hint*/) {
  return policy;
}

/// Hints too: Weft chooses how many indices a GPU thread takes, and runs as many blocks as fit.
template <unsigned N = 1>
struct StaticBatchSize : weft::detail::IgnoredTrait {
  static constexpr unsigned batch_size = N;
};
struct MaximizeOccupancy : weft::detail::IgnoredTrait {};
class DesiredOccupancy : public weft::detail::IgnoredTrait {
 public:
  constexpr explicit DesiredOccupancy(int percent = 100) : percent_(percent) {}
  constexpr int value() const { return percent_; }

 private:
  int percent_;
};

template <class Policy>
Policy prefer(const Policy& policy, MaximizeOccupancy /*hint*/) {
  return policy;
}
template <class Policy>
Policy prefer(const Policy& policy, DesiredOccupancy /*hint*/) {
  return policy;
}

}  // namespace Experimental

namespace Impl {
template <class T>
concept KeepsDefaultIdentity = std::is_same_v<typename reduction_identity<T>::unspecialised_for, T>;
}

}  // namespace Kokkos

template <class T>
requires(!Kokkos::Impl::KeepsDefaultIdentity<T>)  //
    struct weft::reduction_identity<T> : Kokkos::reduction_identity<T> {
};
