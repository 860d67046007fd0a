// An atomic read-modify-write of any type: compare-and-swap where the object fits a word, and a
// lock where it does not. The choice depends on the object's size and address alone, so that all
// who touch one object agree on it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <weft/base/atomic_word.hpp>
#include <weft/base/macros.hpp>

namespace weft::detail {

/// The bytes of `from` as a To. Unlike bit_cast, it takes a struct with its own copy constructor.
template <class To, class From>
WEFT_FORCEINLINE_FUNCTION To same_bytes(const From& from) {
  if constexpr (std::is_trivially_copyable_v<To> && std::is_trivially_copyable_v<From>) {
    return __builtin_bit_cast(To, from);
  } else {
    To to;
    __builtin_memcpy(static_cast<void*>(&to), static_cast<const void*>(&from), sizeof(To));
    return to;
  }
}

template <class T>
inline constexpr bool is_word_sized = sizeof(T) <= 8 && (sizeof(T) & (sizeof(T) - 1)) == 0;
/// Whether every object of this type is one aligned word.
template <class T>
inline constexpr bool is_word = is_word_sized<T>&& std::alignment_of_v<T> == sizeof(T);

template <class T>
WEFT_FORCEINLINE_FUNCTION bool is_aligned_to_size(const T* address) {
  return std::alignment_of_v<T> == sizeof(T) ||
         reinterpret_cast<std::uintptr_t>(address) % sizeof(T) == 0;
}

// The loops compare bits, not values: a NaN equals no value, and would retry for ever.
template <class T, class Change>
WEFT_FORCEINLINE_FUNCTION T update_word(T* address, const Change& change) {
  using W = Word<sizeof(T)>;
  W seen = load_word<W>(address);
  while (true) {
    const W desired = same_bytes<W>(change(same_bytes<T>(seen)));
    if (desired == seen) break;  // Most calls of a contended min or max end here, with no write.
    const W found = compare_exchange_word(address, seen, desired);
    if (found == seen) break;
    seen = found;
  }
  return same_bytes<T>(seen);
}

#ifdef WEFT_DETAIL_HAS_DOUBLE_WORD
template <class T, class Change>
WEFT_FORCEINLINE_FUNCTION T update_double_word(T* address, const Change& change) {
  // The halves may come from different moments. The swap then fails, and returns a true value.
  const auto* bytes = reinterpret_cast<const char*>(address);
  DoubleWord seen{load_word<Word<8>>(bytes), load_word<Word<8>>(bytes + 8)};
  while (true) {
    const auto desired = same_bytes<DoubleWord>(change(same_bytes<T>(seen)));
    const DoubleWord found = compare_exchange_double_word(address, seen, desired);
    if (found.low == seen.low && found.high == seen.high) return same_bytes<T>(seen);
    seen = found;
  }
}
#endif

/// Which of 2^lock_bits locks guards an address. The multiplier, 2^64 over the golden ratio,
/// spreads any stride over the table.
inline constexpr int lock_bits = 10;
WEFT_FORCEINLINE_FUNCTION unsigned lock_index(const void* address) {
  const std::uint64_t mixed = reinterpret_cast<std::uintptr_t>(address) * 0x9E3779B97F4A7C15ULL;
  return static_cast<unsigned>(mixed >> (64 - lock_bits));
}

/// Holds the host's lock for an address. One table serves the process.
class AddressLock {
 public:
  explicit AddressLock(const void* address) noexcept;
  ~AddressLock();
  AddressLock(const AddressLock&) = delete;
  AddressLock& operator=(const AddressLock&) = delete;

 private:
  bool* held_;
};

#ifdef WEFT_ON_DEVICE
/// The GPU's lock for an address. The table is part of the loaded code, so it needs no set-up;
/// without relocatable device code, each source file has its own.
WEFT_DEVICE unsigned* device_lock(const void* address) {
  static unsigned table[1 << lock_bits];
  return &table[lock_index(address)];
}

template <class Section>
WEFT_DEVICE void with_device_lock(const void* address, const Section& section) {
  unsigned* lock = device_lock(address);
  // Lanes that run in step must not wait for a lock that one of them holds. So each tries once a
  // round, and the vote keeps the compiler from moving the section behind the loop.
  bool waiting = true;
#ifdef WEFT_ENABLE_CUDA
  const unsigned lanes = __activemask();
  while (__any_sync(lanes, waiting)) {
#else
  while (__any(waiting)) {
#endif
    if (waiting && load_word<unsigned>(lock) == 0 && atomicExch(lock, 1U) == 0) {
      __threadfence();
      section();
      __threadfence();
      atomicExch(lock, 0U);
      waiting = false;
    }
  }
}
#endif

/// An object as the widest words that its alignment allows.
template <class T>
struct RawWords {
  using W = Word<(alignof(T) < 8 ? alignof(T) : 8)>;
  static constexpr std::size_t count = sizeof(T) / sizeof(W);
  W word[count];
};

template <class T, class Change>
WEFT_INLINE_FUNCTION T update_locked(T* address, const Change& change) {
  using W = typename RawWords<T>::W;
  auto* bytes = reinterpret_cast<char*>(address);
  RawWords<T> seen{};
  // Word by word, since a plain access on a GPU may be served by a stale cache.
  const auto section = [&] {
    for (std::size_t i = 0; i < RawWords<T>::count; ++i) {
      seen.word[i] = load_word<W>(bytes + i * sizeof(W));
    }
    const auto desired = same_bytes<RawWords<T>>(change(same_bytes<T>(seen)));
    for (std::size_t i = 0; i < RawWords<T>::count; ++i) {
      store_word(bytes + i * sizeof(W), desired.word[i]);
    }
  };
#ifdef WEFT_ON_DEVICE
  with_device_lock(address, section);
#else
  const AddressLock lock(address);
  section();
#endif
  return same_bytes<T>(seen);
}

/// Atomically: old = *address; *address = change(old); return old.
/// Requires: `change` has no side effect. It may run more than once.
template <class T, class Change>
WEFT_FORCEINLINE_FUNCTION T atomic_update(T* address, const Change& change) {
  static_assert(!std::is_const_v<T>, "an atomic update needs a pointer to non-const");
  static_assert(std::is_trivially_destructible_v<T>,
                "atomics copy an object as bytes: use a trivially copyable type");
  if constexpr (is_word<T>) {
    return update_word(address, change);
  } else {
    if constexpr (is_word_sized<T>) {
      if (is_aligned_to_size(address)) return update_word(address, change);
    }
#ifdef WEFT_DETAIL_HAS_DOUBLE_WORD
    if constexpr (sizeof(T) == sizeof(DoubleWord)) {
      if (is_aligned_to_size(address)) return update_double_word(address, change);
    }
#endif
    return update_locked(address, change);
  }
}

}  // namespace weft::detail
