// Elements that are costly to copy stay put while their positions are sorted, and then move once.
#pragma once

#include <new>
#include <weft/sort/steps.hpp>

namespace weft::detail::sorting {

/// Where an element stood before the sort.
struct Origin {
  std::int64_t index;
};

struct NumberOrigins {
  Origin* origins;
  WEFT_FUNCTION void operator()(std::int64_t i) const { origins[i].index = i; }
};

/// A key with its origin. A plain key is copied, so that a merge reads memory in order.
template <class Key, bool Copied = is_plain<Key>>
struct Entry : Origin {
  Key copy;
  WEFT_FUNCTION void set_key(const Key& key) { copy = key; }
  WEFT_FUNCTION const Key& key() const { return copy; }
};
template <class Key>
struct Entry<Key, false> : Origin {
  const Key* address;
  WEFT_FUNCTION void set_key(const Key& key) { address = &key; }
  WEFT_FUNCTION const Key& key() const { return *address; }
};

template <class Key>
struct MakeEntries {
  Entry<Key>* entries;
  Elements<Key> keys;
  WEFT_FUNCTION void operator()(std::int64_t i) const {
    entries[i].index = i;
    entries[i].set_key(keys[i]);
  }
};

template <class Less>
struct ByKey {
  mutable Less less;
  template <class Key>
  WEFT_FUNCTION bool operator()(const Entry<Key>& a, const Entry<Key>& b) const {
    return less(a.key(), b.key());
  }
};

template <class T, class From>
struct MoveOut {
  Elements<T> items;
  T* moved;
  const From* origins;
  WEFT_FUNCTION void operator()(std::int64_t i) const {
    ::new (static_cast<void*>(moved + i)) T(static_cast<T&&>(items[origins[i].index]));
  }
};

template <class T>
struct MoveBack {
  Elements<T> items;
  T* moved;
  WEFT_FUNCTION void operator()(std::int64_t i) const {
    items[i] = static_cast<T&&>(moved[i]);
    moved[i].~T();
  }
};

/// Ensures: items[i] is what items[origins[i].index] was.
template <class Space, class From, class T>
void permute(const Space& space, const From* origins, Elements<T> items, std::int64_t count) {
  const Scratch<T> moved(space, count);
  sorting::for_each(space, count, MoveOut<T, From>{items, moved.data, origins});
  sorting::for_each(space, count, MoveBack<T>{items, moved.data});
}

}  // namespace weft::detail::sorting
