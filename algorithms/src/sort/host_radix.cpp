// The host's radix sort. All threads split the keys into buckets; then each takes whole buckets,
// and sorts them within its own cache. Most keys thus change cores only once.
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <limits>
#include <numeric>
#include <span>
#include <utility>
#include <vector>
#include <weft/backend/host/threads.hpp>
#include <weft/space/allocation.hpp>

#include "sort/job.hpp"

namespace weft::detail::sorting {
namespace {

constexpr int bucket_bits = 8, buckets = 1 << bucket_bits;
constexpr std::int64_t insertion_limit = 24, parallel_from = 1 << 15;
/// Buckets smaller than this cost more for each key. A thread's share of this size repays a sample.
constexpr std::int64_t good_bucket = 1 << 11, sampled_share = 1 << 15;
/// With its spare copy, this fits a core's cache.
constexpr std::int64_t cached_bytes = 512 << 10;
/// The widest digit within the cache. Its counters leave most of the first level to the keys.
constexpr int digit_bits = 11;
constexpr std::int64_t line_bytes = 64;

constexpr int samples = 8 * buckets, cell_bits = 16;

/// A bucket for each number of `cell_bits` bits, so that the sample spreads evenly, or nothing if
/// its highest bits already do that. Floating-point keys need it: they crowd into a few exponents.
/// Ensures: a larger number never gets a smaller bucket.
std::vector<std::uint8_t> balanced_buckets(std::span<const std::uint16_t> sample) {
  constexpr int fair = samples / buckets;
  int plain[buckets] = {};
  for (const int cell : sample) ++plain[cell >> (cell_bits - bucket_bits)];
  if (*std::max_element(plain, plain + buckets) <= 8 * fair) return {};

  // A cell cannot be split, so it counts for one bucket at most.
  std::vector<std::uint8_t> table(1 << cell_bits);
  int total = 0, before = 0;
  for (const int cell : sample) {
    if (table[cell] < fair) ++table[cell], ++total;
  }
  std::uint8_t bucket = 0;
  for (std::uint8_t& entry : table) {
    const int count = std::exchange(entry, bucket);
    if (count > 0) bucket = (before += count) * (buckets - 1) / total;
  }
  return table;
}

template <class Key, class Value>
class RadixSort {
 public:
  RadixSort(const Job& job, Key* keys, Value* values) : flip_(sign_flip(job)) {
    sides_[0] = {reinterpret_cast<Word*>(keys), values};
    if (job.count <= insertion_limit) return;
    // One block, which malloc keeps for the next sort where it would give two back to the system.
    const std::size_t room = (job.count + 7) / 8 * 8;
    spare_ = allocate(Memory::Host, job.executor, "weft::sort", room, item_bytes);
    auto* const spare = static_cast<Word*>(allocation_of(spare_).data);
    sides_[1] = {spare, reinterpret_cast<Value*>(spare + room)};
  }

  /// Sorts a part of one side into the same part of side 0. Only the first call may trust a sample,
  /// so that each later one is sure to take off a digit.
  void sort(Executor executor, Share part, int side, bool first = false) const {
    const std::int64_t count = part.end - part.begin;
    if (count >= parallel_from && available_threads(executor) > 1)
      return split(executor, part, side, first);
    if (count <= insertion_limit) return finish(part, side, {}, 0);
    if (count * item_bytes > cached_bytes) return split({}, part, side, first);
    sort_in_cache(part, side);
  }

 private:
  static constexpr bool floating = std::is_floating_point_v<Key>;
  static constexpr std::int64_t item_bytes = sizeof(Key) + has_values<Value> * sizeof(Value);
  using Bits = std::conditional_t<sizeof(Key) == 8, std::uint64_t, std::uint32_t>;
  using Word = std::conditional_t<floating, Bits, Key>;

  struct Side {
    Word* keys;
    Value* values;

    Value value(std::int64_t at) const {
      if constexpr (has_values<Value>) return values[at];
      return {};
    }
    void put(std::int64_t at, Word key, [[maybe_unused]] Value value) const {
      keys[at] = key;
      if constexpr (has_values<Value>) values[at] = value;
    }
    void prefetch_next_line(std::int64_t at) const {
      __builtin_prefetch(reinterpret_cast<const char*>(keys + at) + line_bytes, /*to write*/ 1);
      if (has_values<Value>)
        __builtin_prefetch(reinterpret_cast<const char*>(values + at) + line_bytes, 1);
    }
  };

  /// Gives each key a number. Ensures: a < b if and only if rank(a) < rank(b), NaN aside.
  struct Rank {
    /// Adding the sign bit flips it, so one addition also makes the lowest key's number 0.
    Bits bias;

    Bits operator()(Word key) const {
      if constexpr (floating) {
        constexpr Bits sign = Bits{1} << (8 * sizeof(Bits) - 1);
        const Bits negative = -(key / sign);
        return ((key & ~sign) ^ negative) - negative + bias;
      } else {
        return static_cast<Word>(key + bias);
      }
    }
  };
  Rank rank_from(Bits lowest) const { return {(floating ? ~(~Bits{0} >> 1) : flip_) - lowest}; }

  struct Bounds {
    Bits low = ~Bits{0}, high = 0;
    int width() const { return std::bit_width(high - low); }
  };

  [[gnu::noinline]] Bounds bounds_of(Share part, int side) const {
    const Word* const keys = sides_[side].keys;
    const Rank rank = rank_from(0);
    Bounds bounds;
    for (auto i = part.begin; i < part.end; ++i) {
      const Bits number = rank(keys[i]);
      bounds = {std::min(bounds.low, number), std::max(bounds.high, number)};
    }
    return bounds;
  }

  /// Moves the part to the other side, where the keys with digit d go from first + next[d] on.
  template <bool Cached, class Digit, class Count>
  void scatter(Share part, int side, Digit digit, std::int64_t first, Count* next) const {
    const Side from = sides_[side];
    Side to = sides_[1 - side];
    to.keys += first;
    if (has_values<Value>) to.values += first;
#pragma GCC unroll 4
    for (auto i = part.begin; i < part.end; ++i) {
      const Word key = from.keys[i];
      const Value value = from.value(i);
      const Count at = next[digit(key)]++;
      to.put(at, key, value);
      // The processor cannot foresee so many streams.
      if constexpr (!Cached) to.prefetch_next_line(at);
    }
  }

  [[gnu::noinline]] void bring_home(Share part, int side) const {
    if (side == 0) return;
    const Side from = sides_[1], to = sides_[0];
    std::copy(from.keys + part.begin, from.keys + part.end, to.keys + part.begin);
    if constexpr (has_values<Value>)
      std::copy(from.values + part.begin, from.values + part.end, to.values + part.begin);
  }

  /// An insertion sort. Where a key has far to go, it sorts all that tie with it above bit `shift`.
  /// Requires: the part is in the order of those bits, or no longer than `insertion_limit`.
  [[gnu::noinline]] void finish(Share part, int side, Bits lowest, int shift) const {
    bring_home(part, side);
    const Side home = sides_[0];
    const Rank rank = rank_from(lowest);
    Bits highest = 0;
    for (auto next = part.begin; next < part.end; ++next) {
      const Word key = home.keys[next];
      const Bits number = rank(key);
      if (number >= highest) [[likely]] {
        highest = number;
        continue;
      }
      const Value value = home.value(next);
      auto hole = next;
      do {
        home.put(hole, home.keys[hole - 1], home.value(hole - 1));
      } while (--hole > part.begin && number < rank(home.keys[hole - 1]));
      home.put(hole, key, value);
      if (next - hole < insertion_limit) continue;
      const auto ties = [&](std::int64_t i) { return (rank(home.keys[i]) ^ number) >> shift == 0; };
      while (hole > part.begin && ties(hole - 1)) --hole;
      while (next + 1 < part.end && ties(next + 1)) ++next;
      sort({}, {hole, next + 1}, 0);
    }
  }

  /// Sorts by `Passes` digits of `bits` bits from `shift` on, lowest first. Its counters would
  /// weigh on a recursive caller's frames.
  template <int Passes>
  [[gnu::noinline]] void sort_by_digits(Share part, int side, Rank rank, int shift,
                                        int bits) const {
    std::uint32_t next[Passes][1 << digit_bits];
    const std::uint32_t digits = 1 << bits, mask = digits - 1;
    for (auto& counts : next) std::fill_n(counts, digits, 0);
    const Word* const keys = sides_[side].keys;
    const Side other = sides_[1 - side];
    constexpr std::int64_t per_line = line_bytes / std::max(sizeof(Key), sizeof(Value));
    for (auto first = part.begin; first < part.end; first += per_line) {
      // The first pass would miss the other side's lines in no order.
      other.prefetch_next_line(first);
      for (auto i = first; i < std::min(first + per_line, part.end); ++i) {
        const Bits number = rank(keys[i]) >> shift;
        ++next[0][number & mask];
        if constexpr (Passes == 2) ++next[1][number >> bits];
      }
    }
    for (auto& counts : next) {
      std::exclusive_scan(counts, counts + digits, counts, 0U);
      scatter<true>(
          part, side, [=](Word key) { return rank(key) >> shift & mask; }, part.begin, counts);
      side = 1 - side, shift += bits;
    }
  }

  /// One or two passes over the highest bits tell nearly all of so few keys apart.
  void sort_in_cache(Share part, int side) const {
    const Bounds bounds = bounds_of(part, side);
    const int width = bounds.width(), needed = std::bit_width<std::uint64_t>(part.end - part.begin);
    if (width == 0) return bring_home(part, side);
    // Floating-point keys make poor use of their exponents' bits.
    const int idle = floating && width >= std::numeric_limits<Key>::digits
                         ? 8 * sizeof(Key) - std::numeric_limits<Key>::digits
                         : 0;
    const int widest = std::min(needed + 1, digit_bits);
    const int passes = width <= widest || needed + idle < digit_bits - 1 ? 1 : 2;
    const int wanted = width <= passes * widest ? width : needed + idle + 5;
    const int bits = std::min((wanted + passes - 1) / passes, widest);
    const int shift = std::max(width - passes * bits, 0);
    if (passes == 1) sort_by_digits<1>(part, side, rank_from(bounds.low), shift, bits);
    if (passes == 2) sort_by_digits<2>(part, side, rank_from(bounds.low), shift, bits);
    side ^= passes % 2;
    shift == 0 ? bring_home(part, side) : finish(part, side, bounds.low, shift);
  }

  using Counts = std::array<std::int64_t, buckets>;

  /// All threads move their shares of the part to the other side, by bucket. Returns the buckets'
  /// ends, counted from the part's start.
  template <class Bucket>
  [[gnu::noinline]] Counts deal(const Worker& me, Share part, Share mine, int side, Bucket bucket,
                                std::span<Counts> counts) const {
    const Word* const keys = sides_[side].keys;
    Counts next{}, ends;
#pragma GCC unroll 4
    for (auto i = mine.begin; i < mine.end; ++i) ++next[bucket(keys[i])];
    counts[me.rank] = next;
    me.barrier();
    for (std::int64_t b = 0, at = 0; b < buckets; ends[b++] = at) {
      for (int thread = 0; thread < me.size; at += counts[thread++][b])
        if (thread == me.rank) next[b] = at;
    }
    scatter<false>(mine, side, bucket, part.begin, next.data());
    me.barrier();
    return ends;
  }

  /// Sorts into buckets, and then each bucket.
  void split(Executor executor, Share part, int side, bool first) const {
    const int threads = available_threads(executor);
    const std::int64_t count = part.end - part.begin;
    std::vector<Counts> counts(threads);
    std::vector<Bounds> bounds(threads);
    std::vector<Share> large;
    std::vector<Word> sample(first && count >= sampled_share * threads ? samples : 0);
    std::atomic<int> claimed = 0;
    const std::uint64_t wanted = std::max<std::int64_t>(count / good_bucket, 8 * threads);
    const int bits = std::min<int>(std::bit_width(wanted), bucket_bits);

    on_threads(executor, [&](const Worker& me) {
      Share mine = me.share(count);
      mine = {part.begin + mine.begin, part.begin + mine.end};
      bounds[me.rank] = bounds_of(mine, side);
      const Share picks = me.share(std::ssize(sample));
      for (auto k = picks.begin; k < picks.end; ++k) {
        const std::int64_t gap = count / samples;
        sample[k] = sides_[side].keys[part.begin + k * gap + k * k % gap];
      }
      me.barrier();
      Bounds all;
      for (const Bounds some : bounds)
        all = {std::min(all.low, some.low), std::max(all.high, some.high)};
      if (all.width() == 0) return bring_home(mine, side);

      const Rank rank = rank_from(all.low);
      const int width = all.width(), cell_shift = std::max(width - cell_bits, 0);
      const int shift = width <= bucket_bits ? 0 : width - bits;
      std::vector<std::uint8_t> table;
      if (width >= cell_bits && !sample.empty()) {
        std::uint16_t cells[samples];
        for (int k = 0; k < samples; ++k) cells[k] = rank(sample[k]) >> cell_shift;
        table = balanced_buckets(cells);
      }
      const auto by_bits = [=](Word key) { return rank(key) >> shift; };
      const auto by_table = [=, of = table.data()](Word key) {
        return of[rank(key) >> cell_shift];
      };
      const Counts ends = table.empty() ? deal(me, part, mine, side, by_bits, counts)
                                        : deal(me, part, mine, side, by_table, counts);
      if (shift == 0) return bring_home(mine, 1 - side);

      const auto bucket = [&](int b) {
        return Share{part.begin + (b > 0 ? ends[b - 1] : 0), part.begin + ends[b]};
      };
      // One thread on such a bucket would keep the others waiting, so all share it afterwards.
      const auto is_large = [&](int b) {
        return bucket(b).end - bucket(b).begin > std::max(count / (2 * threads), parallel_from);
      };
      for (int b = 0; me.rank == 0 && b < buckets; ++b)
        if (is_large(b)) large.push_back(bucket(b));
      for (int b = claimed++; b < buckets; b = claimed++)
        if (!is_large(b)) sort({}, bucket(b), 1 - side);
    });
    for (const Share bucket : large) sort(executor, bucket, 1 - side);
  }

  Bits flip_;
  Shared spare_;
  Side sides_[2] = {};  // The caller's arrays, and the spare ones.
};

}  // namespace

void sort_on_host(const Job& job) {
  with_types(job, [&](auto* keys, auto* values) {
    RadixSort(job, keys, values)
        .sort(job.executor, {0, static_cast<std::int64_t>(job.count)}, 0, true);
  });
}

}  // namespace weft::detail::sorting
