// Weft's GPU kernels on the emulated GPU, against serial loops. It is built for each warp width.
#include "space.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "support/catch.hpp"

namespace {

using emulator::Gpu, emulator::Order;
using weft::detail::lane_id, weft::detail::warp_size;
using Teams = weft::TeamPolicy<Gpu>;
using Member = Teams::member_type;
using Range = weft::RangePolicy<Gpu>;
using NarrowRange = weft::RangePolicy<Gpu, weft::LaunchBounds<64>>;

/// The map x -> scale * x + offset. `+=` composes two, so a value that is lost, repeated or out of
/// order shows in the result.
template <int Offsets>
struct Affine {
  unsigned scale = 1;
  std::array<unsigned, Offsets> offset = {};

  static Affine of(std::int64_t i) {
    Affine map;
    auto bits = static_cast<std::uint64_t>(i) + 0x5851F42D4C957F2D;
    const auto next = [&] { return (bits = (bits ^ bits >> 29) * 0xFF51AFD7ED558CCD) >> 32; };
    map.scale = static_cast<unsigned>(next()) | 1;
    for (unsigned& each : map.offset) each = static_cast<unsigned>(next());
    return map;
  }
  /// The serial oracle.
  static Affine of(std::int64_t begin, std::int64_t end) {
    Affine all;
    for (std::int64_t i = begin; i < end; ++i) all += of(i);
    return all;
  }

  void operator+=(const Affine& later) {
    scale *= later.scale;
    for (int n = 0; n < Offsets; ++n) offset[n] = offset[n] * later.scale + later.offset[n];
  }
  bool operator==(const Affine&) const = default;
};
using Small = Affine<1>;
/// Too large for all the warps of a block to pass through shared memory at once.
using Large = Affine<130>;

constexpr auto compose = [](auto& earlier, const auto& later) { earlier += later; };

/// Catch2 cannot be called from a fibre, so kernels leave here the first line that failed.
int failed_line = 0;
#define EXPECT(...) ((__VA_ARGS__) || failed_line != 0 ? void() : void(failed_line = __LINE__))

void in_every_order(const std::function<void()>& test) {
  for (const Order order : {Order::Oldest, Order::Newest, Order::Random}) {
    INFO("order " << static_cast<int>(order) << ", warps of " << warp_size);
    emulator::order = order, failed_line = 0;
    test();
    CHECK(failed_line == 0);
  }
}

void launch(unsigned blocks, unsigned threads, const std::function<void()>& kernel) {
  emulator::run({warp_size, blocks, threads, blocks, emulator::order}, kernel);
}

int thread() { return static_cast<int>(threadIdx.x); }

void check_fault(const char* words, unsigned threads, const std::function<void()>& kernel) {
  in_every_order([&] {
    std::string fault;
    try {
      launch(1, threads, kernel);
    } catch (const emulator::Fault& caught) {
      fault = caught.what();
    }
    INFO("looking for \"" << words << "\" in \"" << fault << '"');
    CHECK(fault.find(words) != std::string::npos);
  });
}

TEST_CASE("the emulator catches wrong masks, and kernels that would hang") {
  using weft::detail::shuffle, weft::detail::vendor::all_lanes;
  constexpr auto low_half = (1ULL << warp_size / 2) - 1;
  check_fault("not in its own mask", warp_size, [] { shuffle(1, 0, low_half); });
  check_fault("from a lane that is not in its mask", warp_size, [] {
    shuffle(1, lane_id() + 1, lane_id() < warp_size / 2 ? low_half : ~low_half);
    __syncthreads();
  });
  check_fault("deadlock", warp_size, [] {
    shuffle(1, 0, lane_id() < warp_size / 2 ? low_half : all_lanes);
    __syncthreads();
  });
  check_fault("deadlock", warp_size, [] {
    if (lane_id() > 0) shuffle(1, 1);
    __syncthreads();
  });
  check_fault("never comes", 1, [] {
    const weft::detail::TicketedWord never_posted = 0;
    int value = 0;
    weft::detail::await(&never_posted, value, 1);
  });
}

TEST_CASE("lanes shuffle, scan and reduce") {
  in_every_order([] {
    launch(1, 2 * warp_size, [] {
      const int first = thread() - thread() % warp_size;
      const auto three_bytes = [](int n) {
        return std::array{static_cast<char>(n), static_cast<char>(~n), static_cast<char>(3 * n)};
      };
      for (const int gap : {-1, 0, 1, 31, 32, 33, 63}) {
        const int source = first + (thread() + gap + warp_size) % warp_size;
        EXPECT(weft::detail::shuffle(three_bytes(thread()), lane_id() + gap) ==
               three_bytes(source));
      }
      Small value = Small::of(thread());
      weft::detail::warp_scan(value, compose);
      EXPECT(value == Small::of(first, thread() + 1));
      for (int count = 1; count <= warp_size; ++count) {
        value = Small::of(thread());
        weft::detail::warp_reduce(value, count, compose);
        EXPECT(thread() != first || value == Small::of(first, first + count));
      }
    });
  });
}

template <unsigned Bound, class T>
void reduce_block(int threads) {
  launch(2, threads, [&] {
    const int first = static_cast<int>(blockIdx.x) * threads;
    T value = T::of(first + thread());
    weft::detail::block_reduce<Bound>(value, compose);
    EXPECT(thread() != 0 || value == T::of(first, first + threads));
  });
}

TEST_CASE("a block of any size reduces in the order of its threads") {
  in_every_order([] {
    for (const int threads : {1, 2, 31, 32, 33, 63, 64, 65, 97, 128, 1023, 1024})
      reduce_block<0, Small>(threads);
    reduce_block<96, Small>(96);
    reduce_block<0, Large>(4 * warp_size + 3);
  });
}

/// A sum of doubles that the host may not finish.
struct OwnSum {
  void operator()(int i, double& sum) const { sum += 1.0 / (1 + Small::of(i).scale % 1000); }
  void join(double& a, const double& b) const { a += b; }
};

TEST_CASE("parallel_reduce joins blocks in order, and to the same bits as the host") {
  in_every_order([] {
    // With one index for each thread, and one block for each thread of the last, all is in order.
    emulator::resident_blocks = 64;
    for (const int size : {0, 1, 65, 33 * 64 + 1, 64 * 64}) {
      Small all;
      weft::parallel_reduce(
          NarrowRange(0, size), [](int i, Small& to) { to += Small::of(i); }, all);
      CHECK(all == Small::of(0, size));
    }
    for (const unsigned blocks : {2, 37, 64}) {
      emulator::resident_blocks = blocks;
      double by_kernel = 0, by_host = 1;
      weft::parallel_reduce(NarrowRange(0, 9001), OwnSum(), by_kernel);
      weft::parallel_reduce(
          NarrowRange(0, 9001), [](int i, double& to) { OwnSum()(i, to); }, by_host);
      CHECK(by_kernel == by_host);
    }
  });
}

struct Histogram {
  using value_type = unsigned[];
  int value_count = 5;
  void operator()(int i, unsigned* bins) const { bins[i % 5] += Small::of(i).scale; }
};

TEST_CASE("a range's indices are each visited once") {
  in_every_order([] {
    for (const auto& [size, blocks] : {std::pair{1, 2}, {257, 2}, {5003, 3}, {13'001, 70}}) {
      emulator::resident_blocks = blocks;
      std::vector<int> visits(size);
      weft::parallel_for(NarrowRange(-7, size - 7), [&](int i) { ++visits.at(i + 7); });
      CHECK(std::count(visits.begin(), visits.end(), 1) == size);

      unsigned sum = 0, expected_sum = 0;
      std::array<unsigned, 5> bins{}, expected_bins{};
      const auto add = [](int i, unsigned& to) { to += Small::of(i).scale; };
      weft::parallel_reduce(NarrowRange(3, size + 3), add, sum);
      weft::parallel_reduce(NarrowRange(3, size + 3), Histogram(), bins.data());
      for (int i = 3; i < size + 3; ++i) add(i, expected_sum), Histogram()(i, expected_bins.data());
      CHECK(sum == expected_sum);
      CHECK(bins == expected_bins);
    }
  });
}

TEST_CASE("a range of more blocks than a grid holds takes several launches") {
  // A block takes 256 points of a small body, and 32 of a large one.
  constexpr int grid = weft::detail::vendor::max_blocks * 256;
  for (const int size : {grid / 8, grid / 8 + 1, grid, grid + 33}) {
    std::vector<int> visits(size);
    const std::array<int, 100> ones{1};
    weft::parallel_for(NarrowRange(-7, size - 7), [&](int i) { visits.at(i + 7) += 2; });
    weft::parallel_for(NarrowRange(0, size), [&, ones](int i) { visits.at(i) += ones[0]; });
    CHECK(std::count(visits.begin(), visits.end(), 3) == size);
  }
}

template <weft::Iterate Direction>
void walk_box(int nx, int ny, int nz) {
  const weft::MDRangePolicy<Gpu, weft::Rank<3, Direction, Direction>> box({-1, 0, 2},
                                                                          {nx - 1, ny, nz + 2});
  const int size = nx * ny * nz;
  std::vector<int> visits(size);
  const auto visit = [&](int x, int y, int z) {
    return ++visits.at(((x + 1) * ny + y) * nz + z - 2);
  };
  weft::parallel_for(box, visit);
  int sum = 0;
  weft::parallel_reduce(
      box, [&](int x, int y, int z, int& to) { to += visit(x, y, z); }, sum);
  CHECK(std::count(visits.begin(), visits.end(), 2) == size);
  CHECK(sum == 2 * size);
}

TEST_CASE("a box's points are each visited once") {
  emulator::resident_blocks = 3;
  in_every_order([] {
    for (const auto& [x, y, z] : {std::array{1, 1, 1}, {65, 3, 33}, {64, 16, 32}, {2, 700, 5}}) {
      for (const int registers : {128, 16}) {
        emulator::registers = registers;
        walk_box<weft::Iterate::Left>(x, y, z);
        walk_box<weft::Iterate::Right>(x, y, z);
      }
    }
  });
}

template <class Policy, class T>
void scan(int tiles, int more) {
  const int size =
      tiles * weft::detail::ScanWork<Policy, weft::detail::ByBody<T, void, false>>::tile_size +
      more;
  std::vector<T> prefixes(size);
  const auto body = [&](int i, T& value, bool final) {
    if (final) prefixes.at(i) += value;
    value += T::of(i);
  };
  T total, expected;
  weft::parallel_scan(Policy(0, size), body, total);
  for (int i = 0; i < size; expected += T::of(i++)) EXPECT(prefixes[i] == expected);
  EXPECT(total == expected);
}

TEST_CASE("parallel_scan crosses warps, tiles and groups of tiles") {
  in_every_order([] {
    emulator::resident_blocks = 5;
    for (const auto& [tiles, more] : {std::pair{0, 0}, {0, 1}, {1, 0}, {1, 1}, {7, 777}})
      scan<Range, Small>(tiles, more);
    scan<Range, Large>(1, 33);
    // One tile at a time, and then more than a group.
    for (const int blocks : {1, warp_size + 9}) {
      emulator::resident_blocks = blocks;
      scan<NarrowRange, Small>(2 * warp_size + 1, 5);
    }
  });
}

TEST_CASE("a tile looks back over as many unfinished groups as a warp has lanes, and more") {
  // That takes thousands of tiles. So only the last of each group runs, and finds the totals of the
  // others at the front of the board.
  constexpr unsigned groups = warp_size + 11, tiles = groups * warp_size;
  in_every_order([] {
    weft::detail::Workspace workspace(weft::detail::activate({}));
    const weft::detail::LookBack<Small> look_back(workspace, tiles);
    std::vector<Small> expected(tiles + 1);
    for (unsigned tile = 0; tile < tiles; ++tile) {
      weft::detail::post(workspace.board(0) + tile * weft::detail::words_in<Small>, Small::of(tile),
                         workspace.ticket());
      (expected[tile + 1] = expected[tile]) += Small::of(tile);
    }
    launch(groups, warp_size, [&] {
      // All others get to look while the total of this one is missing.
      if (blockIdx.x == 5)
        for (int turn = 0; turn < 12; ++turn) emulator::yield();
      const unsigned tile = (blockIdx.x + 1) * warp_size - 1;
      EXPECT(look_back.prefix(tile, Small::of(tile), Small(), compose) == expected[tile]);
    });
  });
}

void use_collectives(const Member& team) {
  const int rank = team.team_rank(), size = team.team_size(), lanes = team.lane_count();
  const int seed = 1000 * team.league_rank();
  const auto check = [](const auto& range_of, int sharers, int first) {
    // A reduction is in order as long as no sharer has two indices.
    Small total;
    weft::parallel_reduce(
        range_of(sharers), [&](int i, Small& to) { to += Small::of(first + i); }, total);
    EXPECT(total == Small::of(first, first + sharers));
    const auto body = [&](int i, Small& value, bool final) {
      EXPECT(!final || value == Small::of(first, first + i));
      value += Small::of(first + i);
    };
    weft::parallel_scan(range_of(sharers + 3), body, total);
    EXPECT(total == Small::of(first, first + sharers + 3));
  };
  check([&](int n) { return weft::TeamThreadRange(team, n); }, size, seed);
  check([&](int n) { return weft::TeamVectorRange(team, n); }, size * lanes, seed);
  // The threads of a warp go their own ways.
  for (int round = 0; round < rank % 3; ++round)
    check([&](int n) { return weft::ThreadVectorRange(team, n); }, lanes, seed + rank + round);

  Small value;
  weft::single(
      weft::PerThread(team), [&](Small& mine) { mine = Small::of(seed + rank); }, value);
  EXPECT(value == Small::of(seed + rank));
  EXPECT(team.team_scan(value) == Small::of(seed, seed + rank));
  team.team_broadcast(value, size - 1);
  EXPECT(value == Small::of(seed + size - 1));

  int* const scratch = static_cast<int*>(team.team_shmem().get_shmem(size * lanes * sizeof(int)));
  weft::parallel_for(weft::ThreadVectorRange(team, lanes),
                     [&](int n) { scratch[rank * lanes + n] = seed + n; });
  EXPECT(scratch[rank * lanes + lanes - 1] == seed + lanes - 1);
  team.team_barrier();
  EXPECT(scratch[(size - 1 - rank) * lanes] == seed);
}

TEST_CASE("teams with partial warps, and with vectors up to a warp's width") {
  emulator::resident_blocks = 2;
  in_every_order([] {
    for (int lanes = 1; lanes <= warp_size; lanes *= 2) {
      for (const int size : {1, 3, 2 * warp_size / lanes, 2 * warp_size / lanes + 1}) {
        INFO(size << " threads of " << lanes << " lanes");
        const auto body = [](const Member& team, Small& to) {
          use_collectives(team);
          to += Small::of(team.league_rank() * team.team_size() + team.team_rank());
        };
        Teams teams(size > 1 ? 2 : 1, size, lanes);
        Small all;
        weft::parallel_reduce(teams.set_scratch_size(0, weft::PerThread(lanes * sizeof(int))), body,
                              all);
        CHECK(all == Small::of(0, teams.league_size() * size));
      }
    }
    weft::parallel_for(Teams(1, warp_size + 1, 2), [](const Member& team) {
      EXPECT(team.team_scan(Large::of(team.team_rank())) == Large::of(0, team.team_rank()));
    });
  });
}

TEST_CASE("a league of more teams than the grid has blocks reuses their scratch") {
  emulator::resident_blocks = 2;
  in_every_order([] {
    std::vector<int> seen(weft::detail::vendor::max_blocks + 3);
    Teams teams(seen.size(), 3, warp_size / 2);
    weft::parallel_for(teams.set_scratch_size(0, weft::PerTeam(sizeof(int))),
                       [&](const Member& team) {
                         int& shared = *static_cast<int*>(team.team_shmem().get_shmem(sizeof(int)));
                         weft::single(weft::PerTeam(team), [&] { shared = team.league_rank(); });
                         team.team_barrier();
                         if (shared == team.league_rank()) ++seen.at(shared);
                       });
    for (const int count : seen) EXPECT(count == 3 * warp_size / 2);
  });
}

}  // namespace
