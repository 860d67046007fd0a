// Files of results, through to what `compare` and `report` make of them.
#pragma once

#include <sstream>

#include "framework/session.hpp"
#include "fuzz/target.hpp"

namespace fuzz {

/// Two points of a sweep of one benchmark, which are enough for its chart.
inline std::string sweep_of(const char* benchmark, const char* parameter) {
  bench::Results file;
  file.machine.devices = {{"cpu", "", "", "", 1, 64, {{1, 32, 2}}, {4e9, 8e9, 6e9}}};
  for (const std::int64_t x : {2, 64}) {
    file.results.push_back({benchmark,
                            "k",
                            "cpu",
                            {{parameter, x}, {"scalar", "float"}},
                            {8.0 * x},
                            {2},
                            {3},
                            {1, 2, 2, 3, 0.1, 5, 1, false, "", ""}});
  }
  std::string text = bench::to_json(file);
  std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
  return text;
}

struct Outcome {
  int status;
  std::string output;
};

inline Outcome run_command(const std::string& name, const bench::Arguments& arguments) {
  static std::ostringstream out;
  static bench::Session session({}, {}, out);
  static const std::vector<bench::Command> commands = bench::commands();
  out.str("");
  const auto command = std::find_if(commands.begin(), commands.end(),
                                    [&](const bench::Command& one) { return one.name == name; });
  return {command->run(arguments, session), out.str()};
}

inline void run_results(const std::string& text) {
  const auto results = accepted([&] { return bench::parse_results(text, "r"); });
  if (!results) return;
  const std::string written = bench::to_json(*results);
  FUZZ_REQUIRE(bench::to_json(bench::parse_results(written, "r")) == written);
  if (results->results.empty()) return;

  // Whatever is computed is a number. The file's own words and its path may be anything.
  const std::string path = as_file("results.json", text);
  const auto require_numbers = [&](const Outcome& outcome) {
    for (const char* word : {"nan", "inf"}) {
      FUZZ_REQUIRE(outcome.output.find(word) == text.npos ||
                   (written + path).find(word) != text.npos);
    }
  };
  FUZZ_REQUIRE(run_command("compare", {{{"files", path}, {"files", path}}}).status == 0);
  static const std::string old = as_file("old.json", sweep_of("stream", "elements"));
  const bench::Arguments both{{{"files", old}, {"files", path}}};
  if (const auto outcome = accepted([&] { return run_command("compare", both); }))
    require_numbers(*outcome);
  const auto page = accepted([&] {
    return run_command("report", {{{"files", path}, {"--output", "-"}}});
  });
  if (!page) return;
  require_numbers(*page);
  FUZZ_REQUIRE(page->output.find("<script") == text.npos);
}

inline Target results() {
  return {"results",
          run_results,
          {sweep_of("stream", "elements"), sweep_of("stride", "stride"),
           sweep_of("gather", "distance"), sweep_of("gather", "unroll"),
           sweep_of("latency", "bytes"), sweep_of("<script>", "<script>")}};
}

}  // namespace fuzz
