// The extents of a tile, and which of its elements each thread holds.
#pragma once

#include <numeric>
#include <type_traits>
#include <weft/space/gpu_spaces.hpp>

// Precedes a loop that a GPU must unroll, as one that indexes a Fragment. A host compiler does
// better when it may vectorise the loop first.
#ifdef WEFT_ON_DEVICE
#define WEFT_UNROLL _Pragma("unroll")
#else
#define WEFT_UNROLL
#endif

namespace weft {

/// TileShape<width>, TileShape<height, width> or TileShape<depth, height, width>.
template <int... N>
struct TileShape {
  static constexpr int rank = sizeof...(N), size = (1 * ... * N);
  static_assert(rank >= 1 && rank <= 3 && ((N > 0) && ...),
                "TileShape: give one to three extents, each positive");

  /// 1 outside the rank.
  WEFT_FUNCTION static constexpr int extent(int axis) {
    int n = 0, found = 1;
    ((found = n++ == axis ? N : found), ...);
    return found;
  }
  static constexpr int depth = extent(rank - 3), height = extent(rank - 2),
                       width = extent(rank - 1);
};

/// The threads of a tile: these on a GPU, and one on the host, where a core's vector registers do
/// the work of a GPU's threads. Give their number, or how many lie along each axis.
template <class Space, int... N>
using TileThreads = std::conditional_t<detail::runs_on_gpu<Space>, TileShape<N...>, TileShape<1>>;

namespace detail {

/// How threads share one axis of a tile. They take turns at runs of elements, so neighbouring
/// threads hold neighbouring runs. Threads whose numbers differ by `thread_step` are neighbours.
struct TileAxis {
  int extent, threads = 1, thread_step = 1, share = 1, run = 1;

  /// Whether all threads along the axis hold the same, since it has only one element.
  WEFT_FUNCTION constexpr bool repeats() const { return extent == 1 && threads > 1; }
  WEFT_FORCEINLINE_FUNCTION constexpr int seat(unsigned thread) const {
    return static_cast<int>(thread / thread_step % threads);
  }
  /// Ensures: element i of a thread's share lies at start(thread) + place(i).
  WEFT_FORCEINLINE_FUNCTION constexpr int start(unsigned thread) const {
    return repeats() ? 0 : seat(thread) * run;
  }
  WEFT_FORCEINLINE_FUNCTION constexpr int place(int i) const {
    return threads == 1 ? i : i / run * run * threads + i % run;
  }
};

/// Inside the library a tile has three axes: depth, height and width.
struct TilePlan {
  TileAxis axis[3];
  bool even = true;  ///< Whether the threads have equal shares.
};

/// Threads are numbered along the first axis first if `left`, and else along the last. Runs are
/// `longest_run` elements, a power of two, or as near as the shares allow.
template <class Shape, class Threads>
constexpr TilePlan plan_tile(bool left, int longest_run) {
  TilePlan plan{{{Shape::depth}, {Shape::height}, {Shape::width}}};
  const int given[] = {Threads::depth, Threads::height, Threads::width};
  const int fastest = left ? 3 - Shape::rank : 2;
  int run = std::gcd(plan.axis[fastest].extent, longest_run), seated = 1;
  while (run > 1 && Shape::size / run % Threads::size != 0) run /= 2;

  for (int n = 0; n < 3; ++n) {
    const int a = left ? n : 2 - n;
    TileAxis& axis = plan.axis[a];
    axis.threads = Threads::rank > 1
                       ? given[a]
                       : std::gcd(Threads::size / seated, axis.extent / (a == fastest ? run : 1));
    axis.thread_step = seated;
    seated *= axis.threads;
    axis.share = (axis.extent - 1) / axis.threads + 1;
    axis.run = std::gcd(axis.share, longest_run);
    plan.even &= axis.repeats() || axis.extent % axis.threads == 0;
  }
  plan.even &= seated == Threads::size;
  return plan;
}

/// A position in a tile, or in a thread's share of it.
struct TilePoint {
  int at[3];
  WEFT_FORCEINLINE_FUNCTION constexpr int operator[](int axis) const { return at[axis]; }
  WEFT_FORCEINLINE_FUNCTION constexpr TilePoint plus(int axis, int count) const {
    TilePoint moved = *this;
    moved.at[axis] += count;
    return moved;
  }
};

/// Calls body(first..., the last Rank of d, h, w).
WEFT_DETAIL_EITHER_SIDE
template <int Rank, class Body, class Index, class... First>
WEFT_FORCEINLINE_FUNCTION auto call_with_rank(const Body& body, [[maybe_unused]] Index d,
                                              [[maybe_unused]] Index h, Index w, First&... first) {
  if constexpr (Rank == 3)
    return body(first..., d, h, w);
  else if constexpr (Rank == 2)
    return body(first..., h, w);
  else
    return body(first..., w);
}

/// A thread's share of a tile, as a dense array.
template <bool Left, int Depth, int Height, int Width>
struct TileShare {
  static constexpr int size = Depth * Height * Width;

  WEFT_FUNCTION static constexpr int extent(int axis) {
    return TileShape<Depth, Height, Width>::extent(axis);
  }

  WEFT_FORCEINLINE_FUNCTION static constexpr int number(const TilePoint& p) {
    return Left ? (p[2] * Height + p[1]) * Depth + p[0] : (p[0] * Height + p[1]) * Width + p[2];
  }

  /// Calls visit(point) in the order of number(point), at every Step-th point along Axis.
  WEFT_DETAIL_EITHER_SIDE
  template <int Axis = 0, int Step = 1, class Visit>
  WEFT_FORCEINLINE_FUNCTION static void each(const Visit& visit) {
    constexpr int outer = Left ? 2 : 0, inner = 2 - outer;
    WEFT_UNROLL
    for (int a = 0; a < (Left ? Width : Depth); a += Axis == outer ? Step : 1) {
      WEFT_UNROLL
      for (int b = 0; b < Height; b += Axis == 1 ? Step : 1) {
        WEFT_UNROLL
        for (int c = 0; c < (Left ? Depth : Width); c += Axis == inner ? Step : 1)
          visit(TilePoint{{Left ? c : a, b, Left ? a : c}});
      }
    }
  }
};

}  // namespace detail
}  // namespace weft
