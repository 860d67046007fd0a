// sort and sort_by_key, for Views of rank 1 with any stride. sort also takes a DynamicView.
#pragma once

#include <weft/base/min_max.hpp>
#include <weft/sort/dynamic.hpp>
#include <weft/sort/merge.hpp>
#include <weft/sort/permute.hpp>
#include <weft/sort/radix.hpp>
#include <weft/view.hpp>

namespace weft {
namespace detail::sorting {

template <class Space, class V>
WEFT_FUNCTION constexpr void require_sortable() {
  static_assert(V::dimension::rank == 1, "sort: a View must have rank 1; take a subview");
  static_assert(!std::is_const_v<typename V::value_type>, "sort: the View's elements are const");
  static_assert(SpaceAccessibility<Space, typename V::memory_space>::accessible,
                "sort: this execution space cannot access the View's memory");
}

/// Sorts the keys, and does the same to the values. `Values` is one View or none.
template <class Space, class Less, class Keys, class... Values>
void sort_on(const Space& space, const Less& less, const Keys& keys, const Values&... values) {
  require_sortable<Space, Keys>();
  (require_sortable<Space, Values>(), ...);
  (require_pairs(info_of(keys), info_of(values)), ...);
  const std::int64_t count = keys.extent(0);
  if (count < 2) return;

  using Key = typename Keys::value_type;
  constexpr bool by_radix = std::is_same_v<Less, OperatorLess> && is_radix_key<Key>;
  if constexpr (by_radix && (is_radix_value<typename Values::value_type> && ...)) {
    radix_sort(executor_of(space), kind_of<Key>, info_of(keys), info_of(values)...);
  } else if constexpr (by_radix) {
    const Scratch<Origin> origins(space, count);
    sorting::for_each(space, count, NumberOrigins{origins.data});
    const View<Origin*, typename Space::memory_space> carried(origins.data, count);
    radix_sort(executor_of(space), kind_of<Key>, info_of(keys), info_of(carried));
    (sorting::permute(space, origins.data, elements_of(values), count), ...);
  } else if constexpr (is_plain<Key> && sizeof...(Values) == 0) {
    sorting::merge_sort(space, elements_of(keys), count, less);
  } else {
    const Scratch<Entry<Key>> entries(space, count);
    sorting::for_each(space, count, MakeEntries<Key>{entries.data, elements_of(keys)});
    sorting::merge_sort(space, Elements<Entry<Key>>{entries.data}, count, ByKey<Less>{less});
    sorting::permute(space, entries.data, elements_of(keys), count);
    (sorting::permute(space, entries.data, elements_of(values), count), ...);
  }
}

template <class Less, class Keys, class... Values>
void sort_and_wait(const Less& less, const Keys& keys, const Values&... values) {
  fence_all();
  sort_on(detail::instance_for(keys), less, keys, values...);
  fence_all();
}

template <class Keys>
auto part_of(const Keys& keys, std::size_t begin, std::size_t end) {
  require_range(info_of(keys), begin, end);
  return weft::subview(keys, pair<std::size_t, std::size_t>(begin, end));
}

template <class Space, class Less, class Keys>
void sort_chunks(const Space& space, const Less& less, const Keys& keys, std::size_t begin,
                 std::size_t end) {
  require_sortable<Space, Keys>();
  sorting::in_one_row(space, keys, begin, end,
                      [&](const auto& row) { sorting::sort_on(space, less, row); });
}

}  // namespace detail::sorting

// With no instance, each form waits for all earlier work, and returns when the sort is done. With
// an instance, it is ordered with that instance's work.

/// Requires: `less` is a strict weak order.
/// Ensures:  less(keys(i + 1), keys(i)) for no i, and equivalent keys keep their order.
template <class K, class... P, class Less = detail::OperatorLess>
void sort(const View<K, P...>& keys, Less less = {}) {
  detail::sorting::sort_and_wait(less, keys);
}
template <detail::Instance Space, class K, class... P, class Less = detail::OperatorLess>
void sort(const Space& space, const View<K, P...>& keys, Less less = {}) {
  detail::sorting::sort_on(space, less, keys);
}

/// Sorts the keys in [begin, end). Throws Error unless begin <= end <= keys.extent(0).
template <class K, class... P>
void sort(const View<K, P...>& keys, std::size_t begin, std::size_t end) {
  weft::sort(detail::sorting::part_of(keys, begin, end));
}
template <detail::Instance Space, class K, class... P>
void sort(const Space& space, const View<K, P...>& keys, std::size_t begin, std::size_t end) {
  weft::sort(space, detail::sorting::part_of(keys, begin, end));
}

// The same for a DynamicView.
template <detail::Instance Space, class K, class... P, class Less = detail::OperatorLess>
void sort(const Space& space, const DynamicView<K, P...>& keys, Less less = {}) {
  detail::sorting::sort_chunks(space, less, keys, 0, keys.size());
}
template <detail::Instance Space, class K, class... P>
void sort(const Space& space, const DynamicView<K, P...>& keys, std::size_t begin,
          std::size_t end) {
  detail::sorting::sort_chunks(space, detail::OperatorLess(), keys, begin, end);
}
template <class K, class... P, class... LessOrBounds>
void sort(const DynamicView<K, P...>& keys, LessOrBounds... rest) {
  detail::fence_all();
  weft::sort(detail::instance_for(keys), keys, rest...);
  detail::fence_all();
}

/// Sorts the keys as sort() does, and moves each value with its key. Throws Error, and changes
/// nothing, if the two Views differ in extent or overlap.
template <class K, class... KP, class V, class... VP, class Less = detail::OperatorLess>
void sort_by_key(const View<K, KP...>& keys, const View<V, VP...>& values, Less less = {}) {
  detail::sorting::sort_and_wait(less, keys, values);
}
template <detail::Instance Space, class K, class... KP, class V, class... VP,
          class Less = detail::OperatorLess>
void sort_by_key(const Space& space, const View<K, KP...>& keys, const View<V, VP...>& values,
                 Less less = {}) {
  detail::sorting::sort_on(space, less, keys, values);
}

}  // namespace weft
