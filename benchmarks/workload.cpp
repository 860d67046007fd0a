#include "workload.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "framework/text.hpp"

namespace bench {
namespace {

constexpr Index int_max = std::numeric_limits<int>::max();

double scalar_bytes(const Gather& gather) { return 4.0 * gather.scalar; }

double neighbours_visited(const Gather& gather) {
  return static_cast<double>(gather.entities) * gather.gathers * gather.repeats;
}

void require_positive(const char* name, Index value) {
  if (value < 1) fail("gather: ", name, " must be at least 1, not ", value);
}

void require_at_most(const char* name, Index value, Index limit) {
  if (value > limit) fail("gather: ", name, " must be at most ", limit, ", not ", value);
}

}  // namespace

double Gather::bytes() const {
  const double size = scalar_bytes(*this);
  return neighbours_visited(*this) * (2 * size + sizeof(int)) + size * entities * repeats;
}

double Gather::flops() const {
  return neighbours_visited(*this) * (2.0 * rounds * unroll + 2.0 * (unroll - 1));
}

double Gather::loads() const { return 2 * neighbours_visited(*this); }

double Gather::footprint() const {
  return entities * (3 * scalar_bytes(*this) + static_cast<double>(gathers) * sizeof(int));
}

double Gather::largest_array() const {
  return entities * std::max(scalar_bytes(*this), static_cast<double>(gathers) * sizeof(int));
}

std::string Gather::text() const {
  return join(scalar, ' ', entities, ' ', gathers, ' ', distance, ' ', repeats, ' ', unroll, ' ',
              rounds);
}

void validate(const Gather& gather) {
  if (gather.scalar != 1 && gather.scalar != 2 && gather.scalar != 4) {
    fail("gather: S (--scalar) must be 1 (float), 2 (double) or 4 (complex), not ", gather.scalar);
  }
  require_positive("N (--entities)", gather.entities);
  require_positive("K (--gathers)", gather.gathers);
  require_positive("D (--distance)", gather.distance);
  require_positive("R (--repeats)", gather.repeats);
  require_positive("U (--unroll)", gather.unroll);
  require_positive("F (--rounds)", gather.rounds);
  require_at_most("U (--unroll)", gather.unroll, max_unroll);
  if (gather.distance > gather.entities) {
    fail("gather: D (--distance) is ", gather.distance,
         ", but must not exceed N (--entities), which is ", gather.entities);
  }
  require_at_most("N (--entities)", gather.entities, int_max);
  require_at_most("K (--gathers)", gather.gathers, int_max);
  require_at_most("F (--rounds)", gather.rounds, int_max);
}

Gather shrink_to(Gather gather, double bytes) {
  while (gather.footprint() > bytes && gather.entities > 1) gather.entities /= 2;
  gather.distance = std::min(gather.distance, gather.entities);
  return gather;
}

std::string snkdruf_line(const Gather& gather, double seconds) {
  return join("SNKDRUF: ", gather.text(), " Time: ", fixed(seconds, 6),
              "s Bandwidth: ", fixed(gather.bytes() / seconds / 0x1p30, 6),
              "GiB/s GFlop/s: ", fixed(gather.flops() / seconds / 1e9, 6),
              " GGather/s: ", fixed(gather.loads() / seconds / 1e9, 6));
}

const std::vector<Preset>& presets() {
  static const std::vector<Preset> all = {
      {"bandwidth", "bandwidth bound", {2, 10'000'000, 1, 1, 10, 1, 1}},
      {"cache", "cache bound", {2, 10'000'000, 64, 1, 10, 1, 1}},
      {"cache-gather", "gather within the cache", {2, 10'000'000, 64, 256, 10, 1, 1}},
      {"global", "gather from all of memory", {2, 100'000'000, 16, 100'000'000, 1, 1, 1}},
      {"md", "typical molecular dynamics", {2, 100'000, 32, 512, 1000, 8, 2}}};
  return all;
}

const char* name_of(Access access) {
  constexpr const char* names[] = {"read", "write", "copy", "deep_copy"};
  return names[static_cast<int>(access)];
}

const char* name_of(Layout layout) { return layout == Layout::Left ? "LayoutLeft" : "LayoutRight"; }

const char* name_of(Order order) {
  constexpr const char* names[] = {"Iterate::Left", "Iterate::Right", "automatic"};
  return names[static_cast<int>(order)];
}

Sweep::Sweep(Layout array_layout, Order loop_order, Index elements)
    : layout(array_layout),
      order(loop_order),
      rows(static_cast<Index>(std::sqrt(1.5 * elements))),
      columns(elements / rows) {}

}  // namespace bench
