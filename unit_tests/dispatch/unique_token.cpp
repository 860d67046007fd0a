#include <stdexcept>

#include "support/test.hpp"

namespace {

/// Each holder adds to its token's counter with no atomic, so two at once would lose a count.
template <class Space, weft::UniqueTokenScope Scope>
void check_exclusive(const Space& space, const weft::UniqueToken<Space, Scope>& even,
                     const weft::UniqueToken<Space, Scope>& odd, int loops) {
  const weft::View<int*, Space> counters("counters", even.size());
  weft::parallel_for(
      weft::RangePolicy<Space>(space, 0, loops), WEFT_LAMBDA(int i) {
        const weft::AcquireUniqueToken<Space, Scope> token(i % 2 == 0 ? even : odd);
        counters(token.value()) += 1;
      });
  int total = 0;
  for (const int count : test::to_vector(counters)) total += count;
  CHECK(total == loops);
}

}  // namespace

TEST_ON_ALL_SPACES("a token has one holder at a time", "[unique_token]") {
  const weft::UniqueToken<Space> plenty(space), few(2, space);
  CHECK((plenty.size() == space.concurrency() && few.size() == 2));
  check_exclusive(space, plenty, plenty, 100000);
  check_exclusive(space, few, few, 500);

  using Global = weft::UniqueToken<Space, weft::UniqueTokenScope::Global>;
  check_exclusive(space, Global(space), Global(space), 5000);
  if (Space::backend == weft::detail::Backend::Serial) CHECK(Global(space).size() == 1);
  CHECK_ERROR(weft::UniqueToken<Space>(0, space), "at least one");
}

TEST_ON_ALL_SPACES("a team holds one token together", "[unique_token]") {
  using Policy = weft::TeamPolicy<Space>;
  const weft::UniqueToken<Space> tokens(2, space);
  const weft::View<int* [2], Space> counters("counters", 2);
  const int threads = weft::min(2, space.concurrency());
  weft::parallel_for(
      Policy(space, 300, threads), WEFT_LAMBDA(const typename Policy::member_type& team) {
        const weft::AcquireTeamUniqueToken<Policy> token(tokens, team);
        counters(token.value(), team.team_rank()) += 1;
      });
  const auto seen = test::on_host(counters);
  CHECK((seen(0, 0) + seen(1, 0) == 300 && seen(0, threads - 1) == seen(0, 0)));
}

#ifndef WEFT_GPU_COMPILER  // It uses the host alone.
TEST_CASE("a team gives its token back, whichever thread throws, and wherever", "[unique_token]") {
  using Policy = weft::TeamPolicy<weft::Threads>;
  for (const int thrower : {0, 1}) {
    for (const bool early : {false, true}) {
      const weft::UniqueToken<weft::Threads> tokens(2);
      const auto body = [&](const Policy::member_type& team) {
        const bool throws = team.team_rank() == thrower;
        if (throws && early) throw std::logic_error("before the token");
        const weft::AcquireTeamUniqueToken<Policy> token(tokens, team);
        if (throws) throw std::logic_error("with the token");
      };
      CHECK_THROWS_AS(weft::parallel_for(Policy(weft::Threads(2), 1, 2), body), std::logic_error);
      CAPTURE(thrower, early);
      CHECK(tokens.acquire() == 0);  // The one that this thread tries first, as the team did.
    }
  }
}
#endif
