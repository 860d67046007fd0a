// What a policy's template arguments mean.
#pragma once

#include <cstdint>
#include <type_traits>
#include <weft/view/traits.hpp>

namespace weft {

struct Static {};
struct Dynamic {};

/// Dynamic lets host threads claim work as they finish it. A GPU always balances.
template <class Kind>
struct Schedule {
  static_assert(std::is_same_v<Kind, Static> || std::is_same_v<Kind, Dynamic>,
                "Schedule takes Static or Dynamic");
  using schedule_type = Schedule;
  using type = Kind;
};

template <class Integer>
struct IndexType {
  static_assert(std::is_integral_v<Integer>, "IndexType takes an integer type");
  using index_type = IndexType;
  using type = Integer;
};

/// Bounds a GPU kernel's registers, so that MinBlocks blocks of MaxThreads threads fit on one
/// multiprocessor. 0 leaves the choice to Weft.
template <unsigned MaxThreads = 0, unsigned MinBlocks = 0>
struct LaunchBounds {
  using launch_bounds = LaunchBounds;
  using type = LaunchBounds;
  static constexpr unsigned maxTperB = MaxThreads, minBperSM = MinBlocks;
};

/// Left walks the first index fastest, and Right the last. Default lets Weft choose.
enum class Iterate { Default, Left, Right };

/// The rank of a box loop, the order of its tiles, and the order within a tile.
template <unsigned N, Iterate Outer = Iterate::Default, Iterate Inner = Iterate::Default>
struct Rank {
  using iteration_pattern = Rank;
  static constexpr int rank = N;
  static constexpr Iterate outer_direction = Outer, inner_direction = Inner;
};

/// The iterations that a thread claims at a time under Schedule<Dynamic>.
struct ChunkSize {
  explicit ChunkSize(int size) : value(size) {}
  int value;
};

namespace detail {

template <class T>
struct IsSchedule : std::false_type {};
template <class Kind>
struct IsSchedule<Schedule<Kind>> : std::true_type {};
template <class T>
struct IsIndexType : std::is_integral<T> {};
template <class Integer>
struct IsIndexType<IndexType<Integer>> : std::true_type {};
template <class T>
struct IsLaunchBounds : std::false_type {};
template <unsigned Threads, unsigned Blocks>
struct IsLaunchBounds<LaunchBounds<Threads, Blocks>> : std::true_type {};
template <class T>
struct IsRank : std::false_type {};
template <unsigned N, Iterate Outer, Iterate Inner>
struct IsRank<Rank<N, Outer, Inner>> : std::true_type {};
/// The base of a trait that changes nothing.
struct IgnoredTrait {};
template <class T>
inline constexpr bool is_ignored =
    std::is_void_v<T> || std::is_convertible_v<std::add_pointer_t<T>, const IgnoredTrait*>;
template <class T>
struct IsWorkTag
    : std::bool_constant<!(is_ignored<T> || is_execution_space_v<T> || IsSchedule<T>::value ||
                           IsIndexType<T>::value || IsLaunchBounds<T>::value || IsRank<T>::value)> {
};

template <bool Known>
void require_policy_traits() {
  static_assert(Known,
                "a policy takes an execution space, Rank, IndexType, Schedule, LaunchBounds and "
                "one work tag, each optional");
}

template <class... Traits>
struct PolicyTraits {
 private:
  using ArgumentCheck = Instantiate<&require_policy_traits<(
      (0 + ... + IsWorkTag<Traits>::value) <= 1 && !(is_memory_space_v<Traits> || ...) &&
      !(is_device_v<Traits> || ...))>>;
  using Index = typename Find<IsIndexType, std::int64_t, Traits...>::type;

 public:
  using execution_space = typename Find<is_execution_space, DefaultExecutionSpace, Traits...>::type;
  using schedule_type = typename Find<IsSchedule, Schedule<Static>, Traits...>::type;
  using index_type = typename std::conditional_t<std::is_integral_v<Index>,
                                                 std::type_identity<Index>, Index>::type;
  using launch_bounds = typename Find<IsLaunchBounds, LaunchBounds<>, Traits...>::type;
  using iteration_pattern = typename Find<IsRank, Rank<1>, Traits...>::type;
  using work_tag = typename Find<IsWorkTag, void, Traits...>::type;
};

/// For deduction guides. The constructors already deduce the default space, and where both apply,
/// nvcc and its host compiler pick different ones, and then disagree on the kernel's name.
template <class Space>
concept OtherSpace = is_execution_space_v<Space> && !std::is_same_v<Space, DefaultExecutionSpace>;

template <class Policy>
inline constexpr bool is_dynamic = std::is_same_v<typename Policy::schedule_type::type, Dynamic>;

/// The order that the policy states, if any.
template <class Policy, class Pattern = typename Policy::iteration_pattern>
inline constexpr Iterate stated_order =
    Pattern::rank == 1                             ? Iterate::Right
    : Pattern::inner_direction != Iterate::Default ? Pattern::inner_direction
                                                   : Pattern::outer_direction;

}  // namespace detail

template <class T>
inline constexpr bool is_execution_policy_v = requires {
  typename T::execution_policy;
};
template <class T>
struct is_execution_policy : std::bool_constant<is_execution_policy_v<T>> {};

}  // namespace weft
