// Spatter's patterns, and its suites through to the Patterns that they describe.
#pragma once

#include <algorithm>

#include "framework/text.hpp"
#include "fuzz/target.hpp"
#include "pattern/suite.hpp"

namespace fuzz {

/// Whether the text is a generator that is within its rights to take much time and memory.
inline bool generates_much(const std::string& text) {
  const std::vector<std::string> fields = bench::split(bench::lower_case(text), ':');
  if (fields.size() < 3) return false;
  const auto number = [&](int n) {
    return 1.0 * accepted([&] { return bench::parse_integer("n", fields[n]); }).value_or(0);
  };
  const double length = fields[0] == "laplacian" ? 2 * number(1) * number(2) + 1 : number(1);
  return length > 1000 && length <= bench::pattern::max_entries;
}

inline bool generates_much(const bench::Json& json) {
  if (const auto* text = std::get_if<std::string>(&json.value)) return generates_much(*text);
  bool found = false;
  if (const auto* array = std::get_if<bench::Json::Array>(&json.value))
    for (const bench::Json& element : *array) found = found || generates_much(element);
  if (const auto* object = std::get_if<bench::Json::Object>(&json.value))
    for (const bench::Json::Member& member : *object) found = found || generates_much(member.json);
  return found;
}

inline void run_pattern(const std::string& text) {
  using bench::pattern::parse_pattern;
  if (generates_much(text)) return;
  const auto list = accepted([&] { return parse_pattern("p", text); });
  if (!list) return;
  FUZZ_REQUIRE(!list->entries.empty() && list->delta.value_or(1) >= 1);
  FUZZ_REQUIRE(*std::min_element(list->entries.begin(), list->entries.end()) >= 0);
  FUZZ_REQUIRE(list->text == bench::printable(list->text));
  // Results are matched by this text, so it must stand for the same list, unless it is cut short.
  if (list->text.find('#') != text.npos) return;
  const bench::pattern::List again = parse_pattern("p", list->text);
  FUZZ_REQUIRE(again.entries == list->entries && again.delta == list->delta);
  FUZZ_REQUIRE(again.text == list->text);
}

/// Every slot lies within the array that is allocated for it.
inline void require_in_bounds(const bench::pattern::Sparse& side, bench::Index count) {
  FUZZ_REQUIRE(side.delta >= 0);
  for (bench::Index slot = 0; slot < side.slots(); ++slot) {
    const double last = 1.0 * side.offset(slot) + 1.0 * side.delta * (count - 1);
    FUZZ_REQUIRE(side.offset(slot) >= 0 && last + 1 <= side.elements(count));
  }
}

inline void run_suite(const std::string& text) {
  using namespace bench::pattern;
  const auto json = accepted([&] { return bench::parse_json(text, "s"); });
  if (!json || generates_much(*json)) return;
  FUZZ_REQUIRE(text.find('\0') == text.npos);
  const auto suite = accepted([&] { return read_suite(*json, "s"); });
  if (!suite) return;
  FUZZ_REQUIRE(!suite->entries.empty());
  for (const Suite::Entry& entry : suite->entries) {
    for (const bool compress : {false, true}) {
      const auto pattern = accepted([&] {
        return resolve(entry.place, entry.request, std::ssize(suite->entries), compress);
      });
      if (!pattern) continue;
      FUZZ_REQUIRE(pattern->count >= 1 && pattern->wrap >= 1 && pattern->slots() >= 1);
      FUZZ_REQUIRE(pattern->bytes() <= max_bytes_moved && pattern->footprint(3) > 0);
      require_in_bounds(pattern->source, pattern->count);
      require_in_bounds(pattern->target, pattern->count);
      FUZZ_REQUIRE(!parameters_of(entry.request, *pattern).empty());
    }
  }
}

inline Target patterns() {
  return {"patterns",
          run_pattern,
          {"0,1, 5", "3,1,4,1,5,9", "UNIFORM:8:1", "uniform:4:1K:NR", "UNIFORM:8:2:16",
           "MS1:8:4:32", "MS1:8:0,3:20,22", "LAPLACIAN:2:1:100", "LAPLACIAN:3:2:1e3"}};
}

inline Target suites() {
  return {"suites",
          run_suite,
          {R"([{"pattern":[0,1,600],"count":"1K","delta":3,"wrap":2,"name":7,"nruns":2}])",
           R"([{"Kernel":"scatter","pattern":"UNIFORM:8:4:NR","pattern-size":4,"boundary":9}])",
           R"([{"kernel":"gs","pattern-gather":"1,2","pattern-scatter":[3,4.0],"delta-gather":0}])",
           R"([{"kernel":"multigather","pattern":"MS1:8:4:32","pattern-gather":[7,0],"seed":1}])",
           R"([{"kernel":"multiscatter","pattern":[5,9],"pattern-scatter":[1]},{"runs":null}])"}};
}

}  // namespace fuzz
