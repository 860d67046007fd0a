// Turns the Views and iterators of a call into Ranges, which are all that an algorithm sees.
#pragma once

#include <weft/iterator.hpp>
#include <weft/std_algorithms/terms.hpp>

namespace weft::detail::standard {

enum class Given : char { AsView, AsPair, AsOneIterator };

template <class It>
struct Range {
  It first;
  Index size;  ///< After one iterator, there is taken to be room for anything.
  const char* label;
  Given given;
};

/// What is wrong with a number that a call brought to a range.
enum class Fault : char { TooShort, Reversed, NoPosition, NegativeShift };

[[noreturn]] void throw_fault(const char* algorithm, Fault fault, const char* label, Index size,
                              Index number);

WEFT_FUNCTION void require(bool holds, const auto& where, [[maybe_unused]] Fault fault,
                           const auto& range, Index number) {
  if (holds) return;
#ifdef WEFT_ON_DEVICE
  ::printf("%s: %lld does not fit a range of %lld elements\n", where.name,
           static_cast<long long>(number), static_cast<long long>(range.size));
  trap();
#else
  standard::throw_fault(where.name, fault, range.label, range.size, number);
#endif
}

WEFT_FUNCTION void require_room(const auto& where, const auto& range, Index n) {
  standard::require(n <= range.size, where, Fault::TooShort, range, n);
}

/// The first n elements; none if n is negative.
template <class It>
WEFT_FUNCTION Range<It> head(const auto& where, Range<It> range, Index n) {
  standard::require_room(where, range, n);
  range.size = n > 0 ? n : 0;
  return range;
}

/// The iterator that an algorithm works with. It owns each element in turn, so needs no atomics.
template <class Space, class It>
WEFT_FUNCTION It usable(It it) {
  return it;
}
template <class Space, class T, Memory In, bool Strided, bool IsAtomic>
WEFT_FUNCTION ViewIterator<T, In, Strided> usable(ViewIterator<T, In, Strided, IsAtomic> it) {
  static_assert(can_access(Space::execution_space::backend, In),
                "this algorithm's execution space cannot access the View's memory");
  return it;
}

template <class Where, class It>
WEFT_FUNCTION auto range_from(const It& it, Index size, const char* label, Given given) {
  auto first = standard::usable<typename Where::execution_space>(it);
  return Range<decltype(first)>{first, size, label, given};
}

template <class... Args>
inline constexpr bool starts_with_iterator = false;
template <class First, class... Rest>
inline constexpr bool starts_with_iterator<First, Rest...> = RandomAccessIterator<First>;

/// Of an algorithm's first `Sequences` arguments, each View or iterator becomes a Range. The first
/// `Pairs` take two iterators where they find them, and the first `Whole` must have an end. `Left`
/// arguments are still to be looked at. They stand first, and each goes to the back when it is
/// done.
template <class Algorithm, int Whole, int Pairs, int Sequences, int Left>
struct Arguments {
  template <int Taken>
  using Next = Arguments<Algorithm, Whole - 1, Pairs - 1, Sequences - 1, Left - Taken>;

  template <class Where, class First, class... Rest>
  WEFT_FUNCTION static auto pass(const Where& where, const First& first, const Rest&... rest) {
    if constexpr (Left == 0) {
      return Algorithm::run(where, first, rest...);
    } else if constexpr (Sequences > 0 && is_view_v<First>) {
      static_assert(RankOneView<First>, "an algorithm takes Views of rank 1; take a subview");
      const auto range = standard::range_from<Where>(
          weft::begin(first), first.extent(0), ViewAccess::owner(first).label(), Given::AsView);
      return Next<1>::pass(where, rest..., range);
    } else if constexpr (Sequences <= 0 || !RandomAccessIterator<First>) {
      return Next<1>::pass(where, rest..., first);
    } else if constexpr (Pairs > 0 && starts_with_iterator<Rest...>) {
      return pass_pair(where, first, rest...);
    } else {
      static_assert(Whole <= 0, "this algorithm needs a View, or two iterators, in place of one");
      const auto range = standard::range_from<Where>(first, INT64_MAX, "", Given::AsOneIterator);
      return Next<1>::pass(where, rest..., range);
    }
  }

  template <class Where, class First, class Last, class... Rest>
  WEFT_FUNCTION static auto pass_pair(const Where& where, const First& first, const Last& last,
                                      const Rest&... rest) {
    const auto range = standard::range_from<Where>(first, last - first, "", Given::AsPair);
    standard::require(range.size >= 0, where, Fault::Reversed, range, range.size);
    return Next<2>::pass(where, rest..., range);
  }
};

}  // namespace weft::detail::standard
