// Boxes with random bounds and tiles, against a count of the visits to each point.
#include <algorithm>
#include <climits>

#include "property/rounds.hpp"

namespace boxes {

using Index = std::int64_t;

/// Counts the visits to each point, and sums their places. Strays go to one more counter.
template <class Space, int N>
struct Visit {
  weft::View<int*, Space> visits;
  weft::Array<Index, N> lower, upper;

  WEFT_FUNCTION Index count(const Index (&at)[3]) const {
    Index place = 0;
    for (int d = 0; d < N; ++d) {
      if (at[d] < lower[d] || at[d] >= upper[d]) {
        place = static_cast<Index>(visits.size()) - 1;
        break;
      }
      place = place * (upper[d] - lower[d]) + (at[d] - lower[d]);
    }
    weft::atomic_add(&visits(place), 1);
    return place;
  }
  // A body that takes int makes the loop count in int.
  WEFT_FUNCTION void operator()(int i, int j) const { count({i, j, 0}); }
  WEFT_FUNCTION void operator()(int i, int j, Index& sum) const { sum += count({i, j, 0}); }
  WEFT_FUNCTION void operator()(Index i, Index j, Index k) const { count({i, j, k}); }
  WEFT_FUNCTION void operator()(Index i, Index j, Index k, Index& sum) const {
    sum += count({i, j, k});
  }
};

/// The box lies near 0, or ends at the limit of its index on either side.
template <class Policy>
void check_box(const typename Policy::execution_space& space, Index limit, test::Random& random) {
  constexpr int rank = Policy::rank;
  const auto below = [&](Index count) { return static_cast<Index>(random.below(count)); };
  Visit<typename Policy::execution_space, rank> visit{};
  weft::Array<Index, rank> tile{};
  Index size = 1, room = Index{4} << below(14);
  const bool tiled = below(3) != 0;
  for (int n = 0, first = static_cast<int>(below(rank)); n < rank; ++n) {
    const int d = (first + n) % rank;
    const Index longest = n + 1 < rank ? std::min(room, Index{2} << below(11)) : room;
    const Index extent = below(40) == 0 ? 0 : 1 + below(longest);
    room /= std::max<Index>(extent, 1);
    size *= extent;
    const Index starts[] = {0, below(200) - 100, limit - extent, -limit - 1};
    visit.lower[d] = starts[below(4)];
    visit.upper[d] = visit.lower[d] + extent;
    const Index tiles[] = {0, 1 + below(8), 1 + below(extent + 2), limit};
    tile[d] = tiled ? tiles[below(4)] : 0;
  }
  std::string shape;
  for (int d = 0; d < rank; ++d) {
    shape += std::to_string(visit.lower[d]) + " to " + std::to_string(visit.upper[d]) + " by " +
             std::to_string(tile[d]) + "; ";
  }
  INFO(shape);

  visit.visits = decltype(visit.visits)("visits", size + 1);
  const Policy policy(space, visit.lower, visit.upper, tile);
  Index sum = -1;
  weft::parallel_for(policy, visit);
  weft::parallel_reduce(policy, visit, sum);
  const auto visits = test::on_host(visit.visits);
  REQUIRE(visits(size) == 0);
  REQUIRE(std::count(visits.data(), visits.data() + size, 2) == size);
  REQUIRE(sum == size * (size - 1) / 2);
}

}  // namespace boxes

TEST_ON_ALL_SPACES("random boxes are covered once, up to the limits of their index", "[property]") {
  using weft::Iterate;
  using Flat = weft::MDRangePolicy<Space, weft::Rank<2>>;
  using Deep = weft::MDRangePolicy<Space, weft::Rank<3, Iterate::Right, Iterate::Left>,
                                   weft::Schedule<weft::Dynamic>>;
  test::for_rounds(30, space.concurrency(), [&](test::Random& random) {
    boxes::check_box<Flat>(space, INT_MAX, random);
    boxes::check_box<Deep>(space, INT64_MAX, random);
  });
}
