// A DynamicView is sorted in a row of scratch memory, since its chunks lie apart.
#pragma once

#include <weft/dynamic_view.hpp>
#include <weft/sort/radix.hpp>
#include <weft/sort/steps.hpp>

namespace weft::detail::sorting {

/// Moves elements out to the row, or moves them back.
template <bool Out, class Keys>
struct MoveChunks {
  using T = typename Keys::value_type;
  Keys keys;
  T* row;
  std::size_t begin;

  WEFT_FUNCTION void operator()(std::int64_t i) const {
    T& key = *keys.chunks().template address<T>(begin + i);
    if constexpr (Out) {
      ::new (static_cast<void*>(row + i)) T(static_cast<T&&>(key));
    } else {
      key = static_cast<T&&>(row[i]);
      row[i].~T();
    }
  }
};

/// Calls change(row) with a View that holds the keys [begin, end), and takes them back from it.
template <class Space, class Keys, class Change>
void in_one_row(const Space& space, const Keys& keys, std::size_t begin, std::size_t end,
                const Change& change) {
  using T = typename Keys::value_type;
  require_range(keys.info(), begin, end);
  const auto count = static_cast<std::int64_t>(end - begin);
  const Scratch<T> row(space, count);
  sorting::for_each(space, count, MoveChunks<true, Keys>{keys, row.data, begin});
  change(View<T*, typename Space::memory_space>(row.data, count));
  sorting::for_each(space, count, MoveChunks<false, Keys>{keys, row.data, begin});
}

}  // namespace weft::detail::sorting
