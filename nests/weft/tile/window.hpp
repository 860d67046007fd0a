// Where one thread's share of a tile lies in a View, and how it gets to a Fragment and back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/tile/fragment.hpp>
#include <weft/tile/predicates.hpp>

namespace weft::detail {

template <std::size_t Bytes>
using TileWord = std::conditional_t<
    Bytes == 16, __uint128_t,
    std::conditional_t<Bytes == 8, std::uint64_t,
                       std::conditional_t<Bytes == 4, std::uint32_t, std::uint16_t>>>;

/// Hides what a word is made of. nvcc would split a load of small elements, and a store whose
/// address a narrow store on another path shares.
template <class Word>
WEFT_FORCEINLINE_FUNCTION Word in_one_piece(Word word) {
#if defined(__NVCC__) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
  if constexpr (sizeof word == 16) asm("" : "+q"(word));
#endif
  return word;
}

/// The part of a thread's share that lies in a View, in few bits, however large the View.
template <class Tile>
struct TileClip {
  int begin[3], end[3];  ///< From the thread's first element.

  WEFT_FORCEINLINE_FUNCTION bool contains(const TilePoint& p) const {
    constexpr TileAxis d = Tile::plan.axis[0], h = Tile::plan.axis[1], w = Tile::plan.axis[2];
    const int i = d.place(p[0]), j = h.place(p[1]), k = w.place(p[2]);
    return (begin[0] <= i) & (i < end[0]) & (begin[1] <= j) & (j < end[1]) & (begin[2] <= k) &
           (k < end[2]);
  }
};

/// `Unit` is the axis along which the View is expected to be contiguous. All else that the View's
/// type fixes, the compiler finds by inlining: no test remains of a whole tile in a TileBuffer.
template <class Tile, class Element, int Unit>
struct TileWindow {
  using T = typename Tile::value_type;
  using Share = typename Tile::Share;
  using Predicates = typename Tile::Predicates;

  Element* data;  ///< The thread's first element.
  unsigned thread;
  unsigned skew;  ///< The low bits of the View's address.
  std::ptrdiff_t corner[3], extent[3], stride[3], stage_stride;

  WEFT_FORCEINLINE_FUNCTION void move(int axis, std::ptrdiff_t count) {
    corner[axis] += count;
    data += count * stride[axis];
  }

  /// The View's index, along one axis, of an element of the share.
  template <int Axis>
  WEFT_FORCEINLINE_FUNCTION std::ptrdiff_t index(const TilePoint& p) const {
    constexpr TileAxis axis = Tile::plan.axis[Axis];
    return corner[Axis] + axis.start(thread) + axis.place(p[Axis]);
  }

  /// Whether the tile lies wholly in the View. All threads agree.
  WEFT_FORCEINLINE_FUNCTION bool whole() const { return fits<0>() && fits<1>() && fits<2>(); }

  WEFT_FORCEINLINE_FUNCTION TileClip<Tile> clip() const {
    return {{edge<0>(0), edge<1>(0), edge<2>(0)},
            {edge<0>(extent[0]), edge<1>(extent[1]), edge<2>(extent[2])}};
  }

  /// Of the threads that hold the same share, whether this is the first.
  WEFT_FORCEINLINE_FUNCTION bool leads() const { return leads<0>() && leads<1>() && leads<2>(); }

  /// Stores a const Fragment, and loads any other. Skips each element that lies outside the View
  /// or has a false flag, and calls skipped(number) for it.
  template <class Held, class Skipped>
  WEFT_FORCEINLINE_FUNCTION void transfer(Held& held, const Predicates& flags,
                                          const Skipped& skipped) const {
    const bool at_once = wide(), masked = !flags.all();
    if (!masked && whole()) {
      if (at_once) return each_run([&](const TilePoint& first) { copy_run(held, first); });
      // By runs, or g++ would make each row a memcpy, which keeps a Fragment out of registers.
      return each_run([&](const TilePoint& first) {
        WEFT_UNROLL
        for (int e = 0; e < run; ++e) copy_element(held, first.plus(Unit, e));
      });
    }
    const TileClip<Tile> inside = clip();
    const auto wanted = [&](const TilePoint& p) {
      return inside.contains(p) && (!masked || flags[Share::number(p)]);
    };
    each_run([&](const TilePoint& first) {
      bool all = at_once;
      WEFT_UNROLL
      for (int e = 0; e < run; ++e) all &= wanted(first.plus(Unit, e));
      if (all) return copy_run(held, first);
      WEFT_UNROLL
      for (int e = 0; e < run; ++e) {
        if (const TilePoint p = first.plus(Unit, e); wanted(p))
          copy_element(held, p);
        else
          skipped(Share::number(p));
      }
    });
  }

  WEFT_FORCEINLINE_FUNCTION Element* address(const TilePoint& p) const {
    constexpr TileAxis d = Tile::plan.axis[0], h = Tile::plan.axis[1], w = Tile::plan.axis[2];
    return data +
           (d.place(p[0]) * stride[0] + h.place(p[1]) * stride[1] + w.place(p[2]) * stride[2]);
  }

 private:
  static constexpr int run = Tile::plan.axis[Unit].run;

  template <class Visit>
  WEFT_FORCEINLINE_FUNCTION static void each_run(const Visit& visit) {
    Share::template each<Unit, run>(visit);
  }

  /// Whether to move a run in one access: if it is contiguous, and starts at a multiple of its
  /// size. A lone host thread has whole rows, for which the compiler finds longer vectors.
  WEFT_FORCEINLINE_FUNCTION bool wide() const {
    WEFT_IF_ON_HOST((if (Tile::threads == 1) return false;))
    const std::size_t across = stride[(Unit + 1) % 3] | stride[(Unit + 2) % 3] | stage_stride;
    const std::size_t start = skew + corner[Unit] * sizeof(T);
    return run > 1 && stride[Unit] == 1 && (across * sizeof(T) | start) % (run * sizeof(T)) == 0;
  }

  template <int Axis>
  WEFT_FORCEINLINE_FUNCTION bool fits() const {
    constexpr int length = Tile::plan.axis[Axis].extent;
    return corner[Axis] >= 0 && corner[Axis] <= extent[Axis] - length;
  }

  /// The nearest place in the tile to an index of the View, from the thread's first element.
  template <int Axis>
  WEFT_FORCEINLINE_FUNCTION int edge(std::ptrdiff_t index) const {
    constexpr TileAxis axis = Tile::plan.axis[Axis];
    const std::ptrdiff_t place = index - corner[Axis];
    return (place <= 0            ? 0
            : place < axis.extent ? static_cast<int>(place)
                                  : axis.extent) -
           axis.start(thread);
  }

  template <int Axis>
  WEFT_FORCEINLINE_FUNCTION bool leads() const {
    constexpr TileAxis axis = Tile::plan.axis[Axis];
    return !axis.repeats() || axis.seat(thread) == 0;
  }

  template <class Held>
  WEFT_FORCEINLINE_FUNCTION void copy_element(Held& held, const TilePoint& p) const {
    if constexpr (std::is_const_v<Held>)
      *address(p) = held[Share::number(p)];
    else
      held[Share::number(p)] = *address(p);
  }

  /// In one access. Requires: wide().
  template <class Held>
  WEFT_FORCEINLINE_FUNCTION void copy_run(Held& held, const TilePoint& first) const {
    if constexpr (run > 1) {
      using Integer = TileWord<run * sizeof(T)>;
      using Word [[gnu::may_alias]] = Integer;
      T elements[run];
      Integer word;
      if constexpr (std::is_const_v<Held>) {
        WEFT_UNROLL
        for (int e = 0; e < run; ++e) elements[e] = held[Share::number(first.plus(Unit, e))];
        __builtin_memcpy(&word, elements, sizeof word);
        *reinterpret_cast<Word*>(address(first)) = in_one_piece(word);
      } else {
        word = *reinterpret_cast<const Word*>(address(first));
        if constexpr (sizeof(T) < 4) word = in_one_piece(word);
        __builtin_memcpy(static_cast<void*>(elements), &word, sizeof word);
        WEFT_UNROLL
        for (int e = 0; e < run; ++e) held[Share::number(first.plus(Unit, e))] = elements[e];
      }
    }
  }
};

}  // namespace weft::detail
