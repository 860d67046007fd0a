// Bitset and ConstBitset: a fixed number of bits that threads set and test at once.
#pragma once

#include <cstdint>
#include <weft/atomic.hpp>
#include <weft/base/pair.hpp>
#include <weft/containers/count_bits.hpp>
#include <weft/containers/misuse.hpp>
#include <weft/view.hpp>

namespace weft {

template <class Device = DefaultExecutionSpace>
class Bitset;

/// Reads the bits of the Bitset that it was made from.
template <class Device = DefaultExecutionSpace>
class ConstBitset : Kokkos::WeftAssociated<ConstBitset<Device>> {
 public:
  using execution_space = typename Device::execution_space;
  using size_type = unsigned;

  WEFT_FUNCTION unsigned size() const { return size_; }
  /// Whether it was given a size, even 0.
  WEFT_FUNCTION bool is_allocated() const { return words_.is_allocated(); }

  /// The bits that are set. It waits.
  unsigned count() const { return detail::count_bits(words_, words_.size(), ~0U); }

  /// False from size() on.
  WEFT_FUNCTION bool test(unsigned i) const { return i < size_ && (word_of(i) & bit_of(i)) != 0; }

 protected:
  static constexpr unsigned word_bits = 32;

  WEFT_FUNCTION static unsigned bit_of(unsigned i) { return 1U << (i % word_bits); }
  WEFT_FUNCTION unsigned word_of(unsigned i) const {
    return weft::atomic_load(&words_(i / word_bits));
  }

  View<unsigned*, Device> words_;  // Bits from size_ on are never set.
  unsigned size_ = 0;

  template <class To, class From>
  friend void deep_copy(const Bitset<To>& dst, const ConstBitset<From>& src);
};

/// Copies refer to the same bits, which start as 0.
template <class Device>
class Bitset : public ConstBitset<Device> {
  using Base = ConstBitset<Device>;
  using Base::bit_of, Base::size_, Base::word_bits, Base::word_of, Base::words_;

 public:
  static constexpr unsigned BIT_SCAN_REVERSE = 1, MOVE_HINT_BACKWARD = 2;
  static constexpr unsigned BIT_SCAN_FORWARD_MOVE_HINT_FORWARD = 0;
  static constexpr unsigned BIT_SCAN_REVERSE_MOVE_HINT_FORWARD = BIT_SCAN_REVERSE;
  static constexpr unsigned BIT_SCAN_FORWARD_MOVE_HINT_BACKWARD = MOVE_HINT_BACKWARD;
  static constexpr unsigned BIT_SCAN_REVERSE_MOVE_HINT_BACKWARD =
      BIT_SCAN_REVERSE | MOVE_HINT_BACKWARD;

  Bitset() = default;
  /// Throws Error unless the size is from 0 to 2^32 - 1.
  Bitset(std::int64_t bits) : Bitset(view_alloc(), bits) {}
  /// `options` is view_alloc(...), with a label or an instance.
  template <class Options, class = std::enable_if_t<detail::is_alloc_options<Options>>>
  Bitset(Options options, std::int64_t bits) {
    static_assert(Options::initialize, "Bitset: the bits start as 0; drop WithoutInitializing");
    if (options.label.empty()) options.label = "Bitset";
    size_ = detail::checked_count("Bitset", options.label.c_str(), "size", bits, ~0U);
    words_ = View<unsigned*, Device>(options, (bits + word_bits - 1) / word_bits);
  }

  /// Sets or clears all bits, and waits.
  void set() const {
    weft::deep_copy(words_, ~0U);
    if (size_ % word_bits != 0)
      weft::deep_copy(weft::subview(words_, size_ / word_bits), bit_of(size_) - 1);
  }
  void reset() const { weft::deep_copy(words_, 0U); }
  void clear() const { reset(); }

  /// Whether this call changed the bit. From size() on, they do nothing.
  WEFT_FUNCTION bool set(unsigned i) const {
    return i < size_ && !this->test(i) &&
           (weft::atomic_fetch_or(&words_(i / word_bits), bit_of(i)) & bit_of(i)) == 0;
  }
  WEFT_FUNCTION bool reset(unsigned i) const {
    return this->test(i) &&
           (weft::atomic_fetch_and(&words_(i / word_bits), ~bit_of(i)) & bit_of(i)) != 0;
  }

  /// After this many searches in one direction, each from the last one's hint, all bits were seen.
  WEFT_FUNCTION unsigned max_hint() const { return static_cast<unsigned>(words_.size()); }

  /// Searches the word of 32 bits that holds `hint`, from there on and round its end. Returns true
  /// and the bit, or false and a hint in the neighbouring word.
  WEFT_FUNCTION pair<bool, unsigned> find_any_set_near(unsigned hint,
                                                       unsigned direction = 0) const {
    return find_near(hint, direction, 0);
  }
  WEFT_FUNCTION pair<bool, unsigned> find_any_unset_near(unsigned hint,
                                                         unsigned direction = 0) const {
    return find_near(hint, direction, ~0U);
  }

 private:
  WEFT_FUNCTION pair<bool, unsigned> find_near(unsigned hint, unsigned direction,
                                               unsigned flip) const {
    const unsigned words = max_hint(), offset = hint % word_bits;
    if (words == 0) return {false, 0U};
    const unsigned word = hint / word_bits % words, first = word * word_bits;
    unsigned found = word_of(first) ^ flip;
    if (size_ - first < word_bits) found &= bit_of(size_) - 1;
    if (found == 0) {
      const unsigned step = (direction & MOVE_HINT_BACKWARD) != 0 ? words - 1 : 1;
      return {false, (word + step) % words * word_bits + offset};
    }
    const int shift = static_cast<int>(offset);
    const unsigned bit = (direction & BIT_SCAN_REVERSE) != 0
                             ? offset - weft::countl_zero(weft::rotr(found, shift + 1))
                             : offset + weft::countr_zero(weft::rotr(found, shift));
    return {true, first + bit % word_bits};
  }
};

/// Unequal sizes throw Error, and change nothing. It waits.
template <class To, class From>
void deep_copy(const Bitset<To>& dst, const ConstBitset<From>& src) {
  const ConstBitset<To>& to = dst;
  if (to.size_ != src.size_)
    detail::throw_unequal_bitsets(to.words_.label().c_str(), to.size_, src.words_.label().c_str(),
                                  src.size_);
  weft::deep_copy(to.words_, src.words_);
}

}  // namespace weft
