#include "workload.hpp"

#include <algorithm>
#include <climits>
#include <limits>
#include <vector>

#include "commands/plan.hpp"
#include "data.hpp"
#include "support/test.hpp"

using namespace bench;

namespace {

std::string refusal(const Gather& gather, double free_bytes = 1e12) {
  Device device;
  device.free_bytes = [=] { return free_bytes; };
  return test::error_of([&] {
    validate(gather);
    require_fit(device, {gather});
  });
}

double bytes_of(const Workload& workload) { return result_of(workload).bytes.value; }

bool holds(const std::string& text, const char* part) {
  return text.find(part) != std::string::npos;
}

}  // namespace

TEST_CASE("a gather counts bytes, flops and loads by the published formulas", "[bench]") {
  const Gather md{2, 100'000, 32, 512, 1000, 8, 2};
  CHECK(md.bytes() == 64.8e9);
  CHECK(md.flops() == 147.2e9);
  CHECK(md.loads() == 6.4e9);
  CHECK(md.footprint() == 15.2e6);
  CHECK(Gather{1, 10, 3, 1, 2, 1, 1}.bytes() == 800);
  CHECK(Gather{4, 10, 3, 1, 2, 1, 1}.bytes() == 2480);
  CHECK(snkdruf_line(md, 2) ==
        "SNKDRUF: 2 100000 32 512 1000 8 2 Time: 2.000000s Bandwidth: 30.174851GiB/s "
        "GFlop/s: 73.600000 GGather/s: 3.200000");
}

TEST_CASE("strides and sweeps count the bytes that they touch", "[bench]") {
  CHECK(bytes_of(Stride{Access::Read, 10, 3}) == 32);
  CHECK(bytes_of(Stride{Access::Write, 9, 3}) == 24);
  CHECK(bytes_of(Stride{Access::Copy, 9, std::numeric_limits<Index>::max()}) == 16);
  CHECK(bytes_of(Stride{Access::Copy, 1 << 30, 1}) == 0x1p34);
  CHECK(bytes_of(Stride{Access::Read, 1 << 28, 1}) == 0x1p31);
  for (const Index elements : {1, 2, 3, 1000, 1 << 30}) {
    const Sweep sweep(Layout::Left, Order::Left, elements);
    CHECK(bytes_of(sweep) > 8.0 * elements);
    CHECK(bytes_of(sweep) <= 16.0 * elements);
  }
}

TEST_CASE("streams count as BabelStream does, past 2^32 bytes too", "[bench]") {
  for (const Index n : {1 << 28, 1 << 30}) {
    for (const auto& [kernel, arrays] : {std::pair{Stream::Copy, 2},
                                         {Stream::Mul, 2},
                                         {Stream::Add, 3},
                                         {Stream::Triad, 3},
                                         {Stream::Dot, 2}}) {
      CHECK(bytes_of(Stream{kernel, 8, n}) == 8.0 * arrays * n);
      CHECK(bytes_of(Stream{kernel, 4, n}) == 4.0 * arrays * n);
    }
    CHECK(bytes_of(Transpose{Transpose::Loop, 8, n, n}) == 16.0 * n * n);
  }
}

TEST_CASE("a chase is one cycle through all nodes, with no stride to prefetch", "[bench]") {
  for (const Index nodes : {1, 2, 3, 32, 1000, 4096}) {
    std::vector<Index> places, jumps;
    for (Index k = 0; k < nodes; ++k) {
      places.push_back(place_in_cycle({nodes}, k) / Chase::node_words);
      jumps.push_back(place_in_cycle({nodes}, k + 1) - place_in_cycle({nodes}, k));
    }
    std::sort(places.begin(), places.end());
    CHECK(std::adjacent_find(places.begin(), places.end()) == places.end());
    CHECK((places.front() == 0 && places.back() == nodes - 1));
    std::sort(jumps.begin(), jumps.end());
    CHECK(std::unique(jumps.begin(), jumps.end()) - jumps.begin() >= nodes / 2);
  }
}

TEST_CASE("the seed changes the random indices", "[bench]") {
  int same = 0;
  for (Index i = 0; i < 100; ++i) {
    same += place_in_cycle({1000, 1, 0}, i) == place_in_cycle({1000, 1, 1}, i) ? 1 : 0;
    same += neighbour({2, 1000, 1, 1000, 1, 1, 1, 0}, i, 0) ==
                    neighbour({2, 1000, 1, 1000, 1, 1, 1, 1}, i, 0)
                ? 1
                : 0;
  }
  CHECK(same < 5);
}

TEST_CASE("a gather is admitted only within its ranges and the free memory", "[bench]") {
  for (const Preset& preset : presets()) CHECK(refusal(preset.gather).empty());
  CHECK(holds(refusal({3, 10, 1, 1, 1, 1, 1}), "S (--scalar)"));
  CHECK(holds(refusal({2, 10, 0, 1, 1, 1, 1}), "K (--gathers)"));
  CHECK(holds(refusal({2, 10, 1, 11, 1, 1, 1}), "D (--distance)"));
  CHECK(holds(refusal({2, 10, 1, 1, -1, 1, 1}), "R (--repeats)"));
  CHECK(holds(refusal({2, 10, 1, 1, 1, 9, 1}), "U (--unroll)"));
  CHECK(holds(refusal({2, 10, 1, 1, 1, 1, 0}), "F (--rounds)"));
  CHECK(holds(refusal({2, Index{1} << 31, 1, 1, 1, 1, 1}), "N (--entities)"));
  CHECK(refusal({2, 10, 1, 1, 1, 1, 1}, 280).empty());
  CHECK(holds(refusal({2, 10, 1, 1, 1, 1, 1}, 279), "needs 280 bytes"));
  // The table's bytes, 4 N K, are beyond a signed 64-bit number.
  CHECK(holds(refusal({2, INT_MAX, INT_MAX, 1, 1, 1, 1}), "(16.0 EiB)"));
}

TEST_CASE("a shrunken preset fits and stays valid", "[bench]") {
  for (const Preset& preset : presets()) {
    CHECK(refusal(shrink_to(preset.gather, 1e4), 1e4).empty());
    CHECK(shrink_to(preset.gather, 1e12).text() == preset.gather.text());
    CHECK(shrink_to(preset.gather, 0).entities == 1);
  }
}

TEST_CASE("neighbours fill their window evenly and wrap at both ends", "[bench]") {
  const Index n = 11, draws = 20'000;
  for (const Index distance : {1, 4, 5, 11}) {
    for (const Index i : {0, 5, 10}) {
      std::vector<Index> hits(n);
      for (Index j = 0; j < draws; ++j) ++hits.at(neighbour({2, n, draws, distance}, i, j));
      Index inside = 0;
      for (Index r = 0; r < distance; ++r) {
        const Index count = hits[(r + i - distance / 2 + n) % n];
        CHECK(count > 0.9 * draws / distance);
        inside += count;
      }
      CHECK(inside == draws);
    }
  }
}

TEST_CASE("numbers are printed briefly", "[bench]") {
  CHECK(duration(1.234e-5) == "12.3 us");
  CHECK(figure(4321.4) == "4321");
  CHECK(figure(12.34) == "12.3");
  CHECK(figure(0.001234) == "0.00123");
  CHECK(binary_size(1023) == "1023 B");
  CHECK(binary_size(0x1.8p30) == "1.5 GiB");
}
