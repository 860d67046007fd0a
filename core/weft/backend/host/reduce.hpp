// parallel_reduce on host threads. Each part of the loop has a value of its own, and the values
// join in order, so the result does not depend on timing.
#pragma once

#include <weft/backend/host/lanes.hpp>
#include <weft/backend/host/walk.hpp>

namespace weft::detail {

/// Values that different threads write, each on cache lines of its own.
template <class T>
class Slots {
 public:
  explicit Slots(std::int64_t count) : slots_(new Slot[count]) {}
  Slots(const Slots&) = delete;
  Slots& operator=(const Slots&) = delete;
  ~Slots() { delete[] slots_; }
  T& operator[](std::int64_t n) const { return slots_[n].value; }

 private:
  struct alignas(alignof(T) > 64 ? alignof(T) : 64) Slot {
    T value;
  };
  Slot* slots_;
};

/// One accumulator, in the loop's order.
template <class Policy, bool Left, class Body, class Reduction>
WEFT_DETAIL_HOT_LOOP void reduce_box(const Body& WEFT_RESTRICT body, const Reduction& reduction,
                                     typename Reduction::value_type& total,
                                     const std::int64_t* lower, const std::int64_t* upper) {
  using Index = LoopIndex<Policy, Body, typename Reduction::Arguments>;
  constexpr int rank = Policy::iteration_pattern::rank;
  auto value = total;
  read_captures(body);
  for_each_row<rank, Left, Index>(lower, upper, [&](Index begin, Index end, const auto& at) {
    const auto add = [&](Index i, auto&... arguments) {
      at(i, [&](auto... index) {
        call_on_host<typename Policy::work_tag>(body, index..., arguments...);
      });
    };
    if constexpr (std::is_same_v<typename Reduction::Arguments, TypeList<decltype((value))>>) {
      accumulate<rank>(reduction, body, value, [&](auto& only) {
        for (Index i = begin; i < end; ++i) add(i, only);
      });
    } else {
      // Among several results, a sum would lose its order if each row had a fresh value.
      for (Index i = begin; i < end; ++i)
        accumulate<rank>(reduction, body, value, [&](auto&... several) { add(i, several...); });
    }
  });
  total = value;
}

template <class Policy, bool Left, class Body, class Reduction>
WEFT_DETAIL_HOT_LOOP void reduce_box_in_lanes(const Body& WEFT_RESTRICT body,
                                              const Reduction& reduction,
                                              typename Reduction::value_type& total,
                                              const std::int64_t* lower,
                                              const std::int64_t* upper) {
  using Index = LoopIndex<Policy, Body, typename Reduction::Arguments>;
  constexpr int rank = Policy::iteration_pattern::rank, fastest = Left ? 0 : rank - 1;
  // Enough that the loop over them outweighs its set-up.
  constexpr int most_lanes = sizeof(total) <= 4 ? 256 : 128;

  const std::int64_t width = upper[fastest] - lower[fastest];
  const int used = width < most_lanes ? static_cast<int>(width) : most_lanes;
  Lanes<most_lanes, Reduction, Body> lanes(reduction, body, used);
  read_captures(body);
  for_each_row<rank, Left, Index>(lower, upper, [&](Index i, Index end, const auto& at) {
    while (i < end) {
      const int count = std::int64_t(end - i) < used ? static_cast<int>(end - i) : used;
      lanes.update(count, [&](int, auto& value) {
        Reduction::accumulate(value, [&](auto&... arguments) {
          at(i, [&](auto... index) {
            call_on_host<typename Policy::work_tag>(body, index..., arguments...);
          });
        });
        ++i;  // From `first + n`, g++ could not tell that a conditional `i + 1` does not wrap.
      });
    }
  });
  lanes.join_into(total);
}

/// Gives run(values) a started value for each part, then joins them in order and delivers.
template <class Body, class Reduction, class Run>
void reduce_parts(std::int64_t parts, const Body& body, const Reduction& reduction,
                  const Run& run) {
  const Slots<typename Reduction::value_type> values(parts);
  [[maybe_unused]] Shared rows;
  if constexpr (ArrayReduction<Reduction>) {
    using Element = typename Reduction::element_type;
    const std::size_t pitch = reduction.count + 64 / sizeof(Element) + 1;  // No line is shared.
    rows = allocate(Memory::Host, {}, "array reduction", parts * pitch, sizeof(Element),
                    alignof(Element));
    for (std::int64_t part = 0; part < parts; ++part)
      values[part] = static_cast<Element*>(allocation_of(rows).data) + part * pitch;
  }
  for (std::int64_t part = 0; part < parts; ++part) reduction.init(body, values[part]);
  run(values);
  for (std::int64_t part = 1; part < parts; ++part) reduction.join(body, values[0], values[part]);
  reduction.final(body, values[0]);
  reduction.deliver(values[0], Side::Host);
}

/// A lane meets the locations of a box in no useful order, so it could not settle a tie.
template <class Policy, class Reduction>
inline constexpr bool uses_lanes =
    Reduction::splits && !runs_on_debug_device<Policy> &&
    (Policy::execution_space::backend != Backend::Serial ||
     ignores_order<typename Reduction::value_type>)&&!(Reduction::finds_location &&
                                                       Policy::iteration_pattern::rank > 1);

template <class Policy, class Body, class Reduction>
void host_reduce(const Loop& loop, const Body& body, const Reduction& reduction) {
  const std::int64_t parts = count_parts(loop, true);
  reduce_parts(parts, body, reduction, [&](const auto& values) {
    visit_parts(
        loop, parts, [&](std::int64_t part, const std::int64_t* lower, const std::int64_t* upper) {
          auto& value = values[part];
          if constexpr (!uses_lanes<Policy, Reduction>) {
            with_order<Policy>(loop, [&](auto left) {
              reduce_box<Policy, left.value>(body, reduction, value, lower, upper);
            });
          } else if (parts == 1 && !ignores_order<typename Reduction::value_type>) {
            // One thread gives the bits of a plain loop, and so of stored baselines.
            reduce_box<Policy, !may_walk_right<Policy>>(body, reduction, value, lower, upper);
          } else {
            with_order<Policy>(loop, [&](auto left) {
              reduce_box_in_lanes<Policy, left.value>(body, reduction, value, lower, upper);
            });
          }
        });
  });
}

}  // namespace weft::detail
