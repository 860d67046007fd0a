#include "workload.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include "data.hpp"
#include "support/catch.hpp"
#include "text.hpp"

using namespace bench;

namespace {

std::string refusal(const Gather& gather, double free_bytes = 1e12) {
  try {
    admit(gather, "cpu", free_bytes);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "";
}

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
  CHECK(Stride{Access::Read, 10, 3}.bytes() == 32);
  CHECK(Stride{Access::Write, 9, 3}.bytes() == 24);
  CHECK(Stride{Access::Copy, 9, std::numeric_limits<Index>::max()}.bytes() == 16);
  CHECK(Stride{Access::Copy, 1 << 30, 1}.bytes() == 0x1p34);
  CHECK(Stride{Access::Read, 1 << 28, 1}.bytes() == 0x1p31);
  for (const Index elements : {1, 2, 3, 1000, 1 << 30}) {
    const Sweep sweep(Layout::Left, Order::Left, elements);
    CHECK(sweep.bytes() > 8.0 * elements);
    CHECK(sweep.bytes() <= 16.0 * elements);
  }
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
  // N K is 2^64, which wraps to 0 in 64 bits.
  CHECK(holds(refusal({2, Index{1} << 32, Index{1} << 32, 1, 1, 1, 1}), "(64.0 EiB)"));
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

TEST_CASE("numbers are read strictly and printed briefly", "[bench]") {
  CHECK(parse_integer("N", "010") == 10);
  for (const char* text : {"", "x", "1x", "1.5", "1e6", "9223372036854775808"}) {
    CHECK_THROWS(parse_integer("N", text));
  }
  CHECK(figure(4321.4) == "4321");
  CHECK(figure(12.34) == "12.3");
  CHECK(figure(0.001234) == "0.00123");
  CHECK(binary_size(1023) == "1023 B");
  CHECK(binary_size(0x1.8p30) == "1.5 GiB");
}
