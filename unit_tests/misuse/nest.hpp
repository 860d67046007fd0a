// Each line with a comment must give one error, a static_assert with that text. nest.cpp tests each
// rule; this tests that a broken one stops there.
#include <weft/nest.hpp>
#include <weft/weft.hpp>

inline void misuse() {
  using namespace weft::nest;
  constexpr Axis<"i"> i;
  constexpr Axis<"j"> j;
  constexpr Body<"f"> f;
  const auto go = [&](const auto& schedule) {
    run(
        "misuse", weft::Serial(), schedule, i = 3, j = 4, f = [](int) {});
  };
  go(loop(i, threads) | loop(j, teams) | f(i));  // the loops over teams come before threads
  go(loop(i) | f(j));                            // an axis is read outside any loop
  go(loop(i));                                   // a statement has nothing inside it
  go(loop(i) | f(i, i));                         // a body cannot take the arguments
  go(loop(i) | f(i) | f(i));                     // nothing can stand inside a call
}
