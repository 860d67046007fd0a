#include <algorithm>
#include <unordered_map>
#include <weft/bitset.hpp>
#include <weft/error_reporter.hpp>
#include <weft/unordered_map.hpp>

#include "support/test.hpp"

namespace {

using Oracle = std::unordered_map<std::uint64_t, int>;
template <class Space>
using Map = weft::UnorderedMap<std::uint64_t, int, Space>;

/// Keys that differ only in their high bits.
WEFT_FUNCTION std::uint64_t key_of(int i) { return static_cast<std::uint64_t>(i) << 40; }

struct Outcome {
  int added = 0, failed = 0;
};

/// Adds 1 + n to the value of each key n from `first` on, `repeats` times.
template <class Space>
Outcome add(const Space& space, const Map<Space>& map, int first, int keys, int repeats = 1) {
  using Add =
      typename weft::UnorderedMapInsertOpTypes<weft::View<int*, Space>, unsigned>::AtomicAdd;
  Outcome outcome;
  weft::parallel_reduce(
      weft::RangePolicy<Space>(space, 0, keys * repeats),
      WEFT_LAMBDA(int i, int& added, int& failed) {
        // Half of the repeats meet in one warp, and half on different threads.
        const int n = first + (repeats % 2 == 0 ? i / 2 : i) % keys;
        const auto result = map.insert(key_of(n), 1 + n, Add());
        added += result.success() && map.find(key_of(n)) == result.index();
        failed += result.failed();
      },
      outcome.added, outcome.failed);
  return outcome;
}

/// Erases every `step`th key, each twice.
template <class Space>
int erase(const Space& space, const Map<Space>& map, int first, int keys, int step) {
  int erased = 0;
  weft::parallel_reduce(
      weft::RangePolicy<Space>(space, 0, 2 * keys),
      WEFT_LAMBDA(int i, int& sum) { sum += map.erase(key_of(first + i % keys * step)); }, erased);
  return erased;
}

Oracle oracle(int first, int keys, int step = 1, int repeats = 1) {
  Oracle result;
  for (int i = 0, n = first; i < keys; ++i, n += step) result[key_of(n)] = repeats * (1 + n);
  return result;
}

/// The elements that both iteration and find reach.
template <class M>
Oracle contents(const M& map) {
  auto host = weft::create_mirror(map);
  weft::deep_copy(host, map);
  Oracle result;
  for (std::uint32_t i = 0; i < host.capacity(); ++i)
    if (host.valid_at(i) && host.find(host.key_at(i)) == i)
      result[host.key_at(i)] = host.value_at(i);
  CHECK(map.size() == result.size());
  CHECK_FALSE((host.exists(1) || host.valid_at(host.find(1))));
  return result;
}

/// Inserts keys that lie in a View, and counts those that are found again.
template <class Key, class Space>
int insert_twice(const Space& space, int count) {
  const weft::View<Key*, Space> keys("keys", count);
  const weft::UnorderedMap<Key, void, Space> set(count);
  int found = 0;
  weft::parallel_reduce(
      weft::RangePolicy<Space>(space, 0, count),
      WEFT_LAMBDA(int i, int& sum) {
        keys(i)[Key::size() - 1] = static_cast<typename Key::value_type>(i);
        const Key copy = keys(i);
        sum += set.insert(keys(i)).success() && set.insert(copy).existing();
      },
      found);
  return found;
}

/// Takes one bit for each iteration, wherever one is free.
template <class Space>
int take_bits(const Space& space, const weft::Bitset<Space>& bits, int count) {
  int taken = 0;
  weft::parallel_reduce(
      weft::RangePolicy<Space>(space, 0, count),
      WEFT_LAMBDA(int i, int& sum) {
        unsigned hint = i / 2;
        for (unsigned misses = 0; misses < bits.max_hint();) {
          const auto found = bits.find_any_unset_near(hint, i % 4);
          hint = found.second;
          misses += !found.first;
          if (found.first && bits.set(hint)) return void(++sum);
        }
      },
      taken);
  return taken;
}

}  // namespace

TEST_ON_ALL_SPACES("an UnorderedMap holds each key once", "[unordered_map]") {
  for (const int keys : {0, 1, 8, 9, 85, 86, 128, 129, 5000}) {
    const Map<Space> map(weft::view_alloc(space, "map"), keys);
    const Outcome outcome = add(space, map, 0, keys, 6);
    CHECK((outcome.added == keys && outcome.failed == 0 && !map.failed_insert()));
    CHECK(contents(map) == oracle(0, keys, 1, 6));
  }
  CHECK(insert_twice<weft::Array<char, 3>>(space, 100) == 100);
  CHECK(insert_twice<weft::Array<int, 3>>(space, 100) == 100);
}

TEST_ON_ALL_SPACES("a full UnorderedMap says so, and takes more after a rehash",
                   "[unordered_map]") {
  Map<Space> map;
  const Outcome outcome = add(space, map, 0, 200);
  CHECK((outcome.added == 128 && outcome.failed == 72 && map.failed_insert()));
  const Oracle held = contents(map);
  CHECK_ERROR(map.rehash(-5), "UnorderedMap", "capacity", "-5");
  CHECK_ERROR(Map<Space>(weft::view_alloc("ids"), 1LL << 32), "'ids'", "4294967296");
  CHECK((map.rehash(200) && !map.failed_insert() && contents(map) == held));
  CHECK(add(space, map, 0, 200).added == 72);
  map.clear();
  CHECK(contents(map).empty());
}

TEST_ON_ALL_SPACES("an UnorderedMap erases between begin_erase and end_erase", "[unordered_map]") {
  Map<Space> map(1000);
  add(space, map, 0, 1000);
  CHECK(erase(space, map, 0, 500, 2) == 0);
  CHECK((map.begin_erase() && !map.begin_erase() && map.erasable()));
  CHECK(add(space, map, 2000, 5).failed == 5);
  CHECK(erase(space, map, 0, 500, 2) == 500);
  CHECK((map.end_erase() && !map.end_erase() && !map.failed_insert()));
  CHECK(contents(map) == oracle(1, 500, 2));
  map.rehash();
  CHECK((map.capacity() < 1000 && contents(map) == oracle(1, 500, 2)));

  // A window of keys moves through a crowded table, so new keys take the slots of erased ones.
  map = Map<Space>();
  for (int first = 0; first < 400; first += 40) {
    CHECK(add(space, map, first, 120, 2).added == (first == 0 ? 120 : 40));
    map.begin_erase();
    CHECK(erase(space, map, first, 40, 1) == 40);
    map.end_erase();
    CHECK(contents(map).size() == 80);
  }
}

/// Counts the keys below 1000 for which the step succeeds.
template <class Space>
struct SetStep {
  enum Kind { Insert, EraseEven, FindOdd };
  weft::UnorderedMap<int, void, Space> set;
  Kind kind;

  WEFT_FUNCTION void operator()(int key, int& count) const {
    if (kind == Insert) count += set.insert(key).success();
    if (kind == EraseEven) count += key % 2 == 0 && set.erase(key);
    if (kind == FindOdd) count += set.exists(key) == (key % 2 == 1);
  }
  int run(const Space& space) const {
    int count = 0;
    weft::parallel_reduce(weft::RangePolicy(space, 0, 1000), *this, count);
    return count;
  }
};

TEST_ON_ALL_SPACES("a set keeps what was not erased, through a rehash and a copy",
                   "[unordered_map]") {
  using Step = SetStep<Space>;
  weft::UnorderedMap<int, void, Space> set(1000), copy;
  CHECK(Step{set, Step::Insert}.run(space) == 1000);
  set.begin_erase();
  CHECK(Step{set, Step::EraseEven}.run(space) == 500);
  set.end_erase();
  set.rehash();
  weft::deep_copy(copy, set);
  for (const auto& each : {set, copy}) {
    CHECK(each.size() == 500);
    CHECK(Step{each, Step::FindOdd}.run(space) == 1000);
  }
}

TEST_ON_ALL_SPACES("deep_copy joins UnorderedMaps of any capacities", "[unordered_map]") {
  Map<Space> map(1000), copy;
  add(space, map, 0, 1000);
  weft::deep_copy(copy, typename Map<Space>::const_map_type(map));
  CHECK((copy.capacity() == map.capacity() && contents(copy) == oracle(0, 1000)));
  for (const int keys : {700, 0, 3}) {
    const Map<Space> roomier(copy.capacity());
    add(space, roomier, 5000, keys);
    weft::deep_copy(copy, roomier);
    CHECK((copy.capacity() == map.capacity() && contents(copy) == oracle(5000, keys)));
  }
  CHECK(map.size() == 1000);
}

TEST_ON_ALL_SPACES("each bit of a Bitset goes to one thread", "[bitset]") {
  for (const int size : {0, 1, 31, 32, 33, 64, 1000}) {
    const weft::Bitset<Space> bits(size);
    weft::ConstBitset<Space> reader;
    reader = bits;
    CHECK(take_bits(space, bits, size / 2) == size / 2);
    CHECK(static_cast<int>(reader.count()) == size / 2);
    CHECK(take_bits(space, bits, size + 5) == size - size / 2);
    bits.reset();
    CHECK(reader.count() == 0);
    bits.set();
    const weft::Bitset<weft::HostSpace> host(size);
    weft::deep_copy(host, reader);
    CHECK((host.count() == reader.size() && host.test(size - 1) == (size > 0) && !host.test(size)));
  }
}

TEST_ON_ALL_SPACES("an ErrorReporter keeps the reports that fit, and counts all", "[reporter]") {
  for (const int room : {0, 7, 500, 501}) {
    weft::ErrorReporter<double, typename Space::memory_space> log("log", room);
    int taken = 0;
    weft::parallel_reduce(
        weft::RangePolicy(space, 0, 500),
        WEFT_LAMBDA(int i, int& sum) { sum += log.add_report(i, i + 0.5); }, taken);
    CHECK((taken == std::min(room, 500) && log.num_reports() == taken));
    CHECK((log.num_report_attempts() == 500 && log.full() == (room <= 500)));

    const auto before = log;
    log.resize(600);
    CHECK((log.num_report_attempts() == taken && before.num_report_attempts() == 500));
    auto [who, what] = log.get_reports();
    for (std::size_t n = 0; n < who.size(); ++n) taken -= what[n] == who[n] + 0.5;
    std::sort(who.begin(), who.end());
    CHECK((taken == 0 && std::adjacent_find(who.begin(), who.end()) == who.end()));

    CHECK_ERROR(log.resize(-1), "ErrorReporter 'log'", "capacity", "-1");
    log.clear();
    CHECK((log.get_reports().second.empty() && log.capacity() == 600));
  }
}

#ifndef WEFT_GPU_COMPILER  // The rest uses the host alone.

TEST_CASE("a rehash loses no key, however poor the hash", "[unordered_map]") {
  struct Collide {
    unsigned operator()(int /*key*/) const { return 7; }
  };
  weft::UnorderedMap<int, void, weft::Serial, Collide> set(3000);
  int keys = 0;
  while (set.insert(keys).success()) ++keys;
  CHECK((keys == 2048 && set.failed_insert() && set.insert(5).existing()));
  set.reset_failed_insert_flag();
  CHECK((!set.failed_insert() && set.insert(keys).failed() && set.failed_insert()));
  set.rehash(3000, false);
  while (keys < 2100) CHECK(set.insert(keys++).success());
  set.rehash();
  CHECK((set.size() == 2100 && set.exists(0) && set.exists(2099) && !set.failed_insert()));
}

TEST_CASE("an UnorderedMap holds Views, and a View holds UnorderedMaps", "[unordered_map]") {
  using Row = weft::View<int*, weft::HostSpace>;
  using Key = weft::Array<short, 5>;
  using Rows = weft::UnorderedMap<Key, Row, weft::HostSpace>;
  const Row row("row", 3);
  weft::View<Rows*, weft::HostSpace> maps("maps", 1);
  CHECK(maps(0).insert(Key{1, 2, 3, 4, 5}, row).success());
  CHECK(maps(0).insert(Key{1, 2, 3, 4, 5}, Row()).existing());
  weft::resize(maps, 5);
  maps(0).rehash(500);
  weft::deep_copy(maps(4), maps(0));
  CHECK(maps(4).value_at(maps(4).find(Key{1, 2, 3, 4, 5})) == row);
  CHECK((!maps(4).exists(Key{1, 2, 3, 4, 6}) && row.use_count() == 3));
  maps(0).clear();
  CHECK(row.use_count() == 2);
}

TEST_CASE("a Bitset searches in both directions, and refuses bad sizes", "[bitset]") {
  using Bits = weft::Bitset<weft::HostSpace>;
  using Found = weft::pair<bool, unsigned>;
  const Bits bits(weft::view_alloc("cells"), 100);
  CHECK((bits.set(3) && bits.set(9) && !bits.set(9) && !bits.set(100) && !bits.reset(4)));
  CHECK((bits.find_any_set_near(5) == Found(true, 9) && bits.find_any_set_near(20).second == 3));
  CHECK(bits.find_any_set_near(5, Bits::BIT_SCAN_REVERSE).second == 3);
  CHECK(bits.find_any_set_near(9, Bits::BIT_SCAN_REVERSE).second == 9);
  CHECK((bits.find_any_set_near(99) == Found(false, 3)));
  CHECK((bits.find_any_set_near(40, Bits::MOVE_HINT_BACKWARD) == Found(false, 8)));
  CHECK((bits.reset(3) && !bits.test(3) && !Bits().is_allocated() && Bits().count() == 0));
  CHECK_ERROR(weft::deep_copy(bits, Bits(101)), "'cells'", "100", "101");
  CHECK(Bits(0).is_allocated());
  CHECK_ERROR(Bits(-1), "size", "-1");
}

TEST_CASE("a Bitset of 2^32 - 1 bits, and a set with indices above 2^31", "[.][big]") {
  const weft::Bitset<weft::HostSpace> bits(0xFFFFFFFF);
  bits.set();
  CHECK((bits.reset(0xFFFFFFFE) && bits.count() == 0xFFFFFFFE));
  CHECK(bits.find_any_unset_near(0xFFFFFFF0).second == 0xFFFFFFFE);

  const weft::UnorderedMap<unsigned char, void, weft::HostSpace> set(1'600'000'000);
  std::uint32_t highest = 0;
  for (int key = 0; key < 256; ++key) highest = std::max(highest, set.insert(key).index());
  CHECK((highest > 1U << 31 && set.find(set.key_at(highest)) == highest && set.size() == 256));
}

#endif
