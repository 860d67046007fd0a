// Rounds of random cases. WEFT_TEST_SEED is the seed of the first, and WEFT_TEST_ROUNDS multiplies
// their number. A failure prints the seed of its round, with which the test then starts.
#pragma once

#include <cstdlib>
#include <random>
#include <utility>

#include "support/test.hpp"

namespace test {

/// The same numbers with any standard library.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::size_t below(std::size_t count) { return engine_() % count; }

  template <class List>
  void shuffle(List& list) {
    for (std::size_t n = list.size(); n > 1; --n) std::swap(list[n - 1], list[below(n)]);
  }

 private:
  std::mt19937_64 engine_;
};

inline std::uint64_t number_in(const char* variable, std::uint64_t otherwise) {
  const char* const text = std::getenv(variable);
  if (text == nullptr || *text == '\0') return otherwise;
  if (std::string(text).find_first_not_of("0123456789") != std::string::npos)
    FAIL(variable << " must be a whole number, but is '" << text << '\'');
  return std::stoull(text);
}

/// Calls round(source) with a new source each time. Another `stream` gives other cases.
template <class Source = Random, class Round>
void for_rounds(int rounds, std::uint64_t stream, const Round& round) {
  const std::uint64_t first = number_in("WEFT_TEST_SEED", 0);
  const std::uint64_t count = rounds * number_in("WEFT_TEST_ROUNDS", 1);
  for (std::uint64_t seed = first; seed - first < count; ++seed) {
    INFO("WEFT_TEST_SEED=" << seed);
    Source source(seed ^ stream << 48);
    round(source);
  }
}

}  // namespace test
