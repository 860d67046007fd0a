// The host's radix sort. All threads split the keys by their highest varying byte; then each takes
// whole buckets, and sorts them within its own cache. Most keys thus change cores only once.
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <numeric>
#include <vector>
#include <weft/backend/host/threads.hpp>
#include <weft/space/allocation.hpp>

#include "sort/job.hpp"

namespace weft::detail::sorting {
namespace {

constexpr int digit_bits = 8, digits = 1 << digit_bits;
constexpr std::int64_t insertion_limit = 32, parallel_from = 1 << 15;
constexpr std::size_t cached_bytes = 256 << 10;  // With its spare copy, this fits a core's cache.
constexpr int cached_bits = 3 * digit_bits;      // These tell nearly all of so few keys apart.

using Counts = std::array<std::int64_t, digits>;

void prefetch_next_line(const void* address) {
  __builtin_prefetch(static_cast<const char*>(address) + 64, /*for writing*/ 1);
}

template <class Key, class Value>
class RadixSort {
 public:
  RadixSort(const Job& job, Key* keys, Value* values) : flip_(sign_flip(job)) {
    const auto spare = [&](std::size_t size) {
      return allocate(Memory::Host, job.executor, "weft::sort", job.count, size);
    };
    spare_keys_ = spare(job.key_size), spare_values_ = spare(job.value_size);
    sides_[0] = {keys, values};
    sides_[1] = {static_cast<Key*>(allocation_of(spare_keys_).data),
                 static_cast<Value*>(allocation_of(spare_values_).data)};
  }

  /// Sorts a part of one side into the same part of side 0.
  void sort(Executor executor, Share part, int side) const {
    const std::int64_t count = part.end - part.begin;
    if (count >= parallel_from && available_threads(executor) > 1)
      return split(executor, part, side);
    if (count <= insertion_limit) return insert(part, side);
    if (count * (sizeof(Key) + has_values<Value> * sizeof(Value)) > cached_bytes)
      return split({}, part, side);
    sort_in_cache(part, side);
  }

 private:
  using Bits = std::conditional_t<sizeof(Key) == 8, std::uint64_t, std::uint32_t>;

  struct Side {
    Key* keys;
    Value* values;
    void put(std::int64_t at, Key key, Side from, std::int64_t i) const {
      keys[at] = key;
      if constexpr (has_values<Value>) values[at] = from.values[i];
    }
  };

  /// Ensures: a < b if and only if rank(a) < rank(b), NaN aside.
  static Bits rank(Key key, [[maybe_unused]] Bits flip) {
    if constexpr (std::is_floating_point_v<Key>) {
      constexpr int top = 8 * sizeof(Bits) - 1;
      const auto bits = std::bit_cast<Bits>(key);
      const Bits sign = Bits{1} << top, negative = -(bits >> top);
      return sign + (((bits & ~sign) ^ negative) - negative);
    } else {
      return key ^ flip;
    }
  }

  /// The bits in which the rank of some key of the part differs from that of key `first`.
  Bits varying(Share part, int side, std::int64_t first) const {
    const Key* const keys = sides_[side].keys;
    Bits bits = 0;
    for (auto i = part.begin; i < part.end; ++i)
      bits |= rank(keys[i], flip_) ^ rank(keys[first], flip_);
    return bits;
  }

  Counts count_digits(Share part, int side, int shift) const {
    const Key* const keys = sides_[side].keys;
    const Bits flip = flip_;
    Counts counts{};
    for (auto i = part.begin; i < part.end; ++i) ++counts[(rank(keys[i], flip) >> shift) % digits];
    return counts;
  }

  /// Moves the part to the other side, where the keys with digit d go from next[d] on.
  template <bool Cached>
  void scatter(Share part, int side, int shift, Counts next) const {
    const Side from = sides_[side], to = sides_[1 - side];
    const Bits flip = flip_;
    for (auto i = part.begin; i < part.end; ++i) {
      const Key key = from.keys[i];
      const std::int64_t at = next[(rank(key, flip) >> shift) % digits]++;
      to.put(at, key, from, i);
      // The processor cannot foresee so many streams.
      if constexpr (!Cached) prefetch_next_line(to.keys + at);
      if constexpr (!Cached && has_values<Value>) prefetch_next_line(to.values + at);
    }
  }

  void bring_home(Share part, int side) const {
    if (side == 0) return;
    const Side from = sides_[1], to = sides_[0];
    std::copy(from.keys + part.begin, from.keys + part.end, to.keys + part.begin);
    if constexpr (has_values<Value>)
      std::copy(from.values + part.begin, from.values + part.end, to.values + part.begin);
  }

  void insert(Share part, int side) const {
    bring_home(part, side);
    const Side home = sides_[0];
    for (auto next = part.begin + 1; next < part.end; ++next) {
      const Key key = home.keys[next];
      Value value{};
      if constexpr (has_values<Value>) value = home.values[next];
      auto hole = next;
      for (; hole > part.begin && rank(key, flip_) < rank(home.keys[hole - 1], flip_); --hole)
        home.put(hole, home.keys[hole - 1], home, hole - 1);
      home.put(hole, key, {nullptr, &value}, 0);
    }
  }

  /// Sorts by each varying digit, lowest first. Of a wide key it takes only the highest bits, and
  /// then sorts each group that they leave tied.
  void sort_in_cache(Share part, int side) const {
    const Bits bits = varying(part, side, part.begin);
    const int high = std::bit_width(bits), low = high > 32 ? high - cached_bits : 0;
    for (int shift = low; shift < high; shift += digit_bits) {
      if ((bits >> shift) % digits == 0) continue;
      Counts next = count_digits(part, side, shift);
      std::exclusive_scan(next.begin(), next.end(), next.begin(), part.begin);
      scatter<true>(part, side, shift, next);
      side = 1 - side;
    }
    bring_home(part, side);
    if (low == 0) return;
    const auto prefix = [&](std::int64_t i) { return rank(sides_[0].keys[i], flip_) >> low; };
    for (Share tie{part.begin, part.begin}; tie.end < part.end; tie.begin = tie.end) {
      while (++tie.end < part.end && prefix(tie.end) == prefix(tie.begin)) continue;
      if (tie.end - tie.begin > 1) sort({}, tie, 0);
    }
  }

  /// Sorts by the highest varying digit, and then each bucket.
  void split(Executor executor, Share part, int side) const {
    const int threads = available_threads(executor);
    const std::int64_t count = part.end - part.begin;
    std::vector<Counts> counts(threads);
    std::array<Share, digits> buckets{};
    std::atomic<Bits> bits = 0;
    std::atomic<int> claimed = 0;
    // One thread on such a bucket would keep the others waiting, so all share it afterwards.
    const auto is_large = [&](Share bucket) {
      return bucket.end - bucket.begin > std::max(count / (2 * threads), parallel_from);
    };

    on_threads(executor, [&](const Worker& me) {
      Share mine = me.share(count);
      mine = {part.begin + mine.begin, part.begin + mine.end};
      bits |= varying(mine, side, part.begin);
      me.barrier();
      if (bits == 0) return bring_home(mine, side);
      const int shift = std::max<int>(std::bit_width(bits.load()), digit_bits) - digit_bits;
      counts[me.rank] = count_digits(mine, side, shift);
      me.barrier();

      Counts next{};
      for (std::int64_t digit = 0, at = part.begin; digit < digits; ++digit) {
        const std::int64_t begin = at;
        for (int thread = 0; thread < me.size; at += counts[thread++][digit])
          if (thread == me.rank) next[digit] = at;
        if (me.rank == 0 && shift > 0) buckets[digit] = {begin, at};
      }
      scatter<false>(mine, side, shift, next);
      me.barrier();
      if (shift == 0) return bring_home(mine, 1 - side);
      for (int digit = claimed++; digit < digits; digit = claimed++)
        if (!is_large(buckets[digit])) sort({}, buckets[digit], 1 - side);
    });
    for (const Share bucket : buckets)
      if (is_large(bucket)) sort(executor, bucket, 1 - side);
  }

  Bits flip_;
  Shared spare_keys_, spare_values_;
  Side sides_[2];  // The caller's arrays, and the spare ones.
};

}  // namespace

void sort_on_host(const Job& job) {
  with_types(job, [&](auto* keys, auto* values) {
    RadixSort(job, keys, values).sort(job.executor, {0, static_cast<std::int64_t>(job.count)}, 0);
  });
}

}  // namespace weft::detail::sorting
