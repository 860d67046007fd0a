// Lists, the stop rule, and what a session leaves when it ends early.
#include "framework/session.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <limits>
#include <weft/base/timer.hpp>

#include "framework/progress.hpp"
#include "framework/text.hpp"
#include "support/test.hpp"

using namespace bench;

namespace {

using List = std::vector<Index>;

/// Each pass takes the next of `costs`, round and round, so nothing depends on real time.
struct ScriptedClock final : Clock {
  std::vector<double> costs;
  std::size_t passes = 0, evictions = 0;
  double elapsed = 0;

  explicit ScriptedClock(std::vector<double> script) : costs(std::move(script)) {}

  Timing run(const StopRule& rule) {
    return time(rule, [&] { elapsed += costs[passes++ % costs.size()]; });
  }
  void fence() override {}
  void evict() override { ++evictions; }
  bool has_events() const override { return true; }
  double event_seconds(const Pass& work) override {
    elapsed = 0;
    work();
    return elapsed;
  }
  double wall_seconds(const Pass& work) override { return event_seconds(work) + 1; }
};

constexpr StopRule patient{.min_seconds = 0, .timeout = std::numeric_limits<double>::infinity()};

/// Runs three cases with --json FILE, of which the one at `position` first calls `mishap`.
int run_with_mishap(const char* file, Index position, void (*mishap)()) {
  std::ostringstream out;
  Session session({{{"--device", "cpu"}, {"--no-peak", ""}, {"--json", file}}}, {}, out);
  const std::string id = session.devices().front().id;
  for (Index i = 0; i < 3; ++i) {
    session.add({{"test", "kernel", id, {{"i", i}}}, [=](Runner&) {
                   if (i == position) mishap();
                   return ScriptedClock({1}).run(patient);
                 }});
  }
  return session.finish();
}

}  // namespace

TEST_CASE("numbers are read strictly, with suffixes, in lists and ranges", "[bench]") {
  CHECK(parse_integer("N", "010") == 10);
  CHECK(parse_list("N", "1k, 2Mi,3GiB,4T") == List{1024, 2 << 20, Index{3} << 30, Index{4} << 40});
  CHECK(parse_list("N", "1E6,2.5e+3,0.5k,1.5G") == List{1'000'000, 2500, 512, 3 << 29});
  CHECK(parse_list("N", "1e3..1e5:x10") == List{1000, 10'000, 100'000});
  CHECK(parse_list("N", "1..3,7") == List{1, 2, 3, 7});
  CHECK(parse_list("N", "0..1K:300") == List{0, 300, 600, 900});
  CHECK(parse_list("N", "1..1M:x1K") == List{1, 1024, 1 << 20});
  CHECK(parse_list("N", "1..9223372036854775807:x2").size() == 63);
  CHECK(parse_list("N", "1..10000").size() == max_list_length);
  for (const char* text : {"",
                           "x",
                           "1x",
                           "1.5",
                           "1.000",
                           "0.1K",
                           "1e",
                           "1e-1",
                           "1e19",
                           "1e999",
                           "0x10",
                           "1MB",
                           "9223372036854775808",
                           "8388608T",
                           "1,",
                           "1,000",
                           "1..",
                           "..2",
                           "2..1",
                           "1..2:",
                           "1..2:0",
                           "1..2:-1",
                           "1..2:x1",
                           "0..2:x2",
                           "1..2..3",
                           "1..1T"}) {
    INFO(text);
    CHECK_ERROR(parse_list("--size", text), "--size: ");
  }
  for (const char* text : {"", "-1", "nan", "inf", "0,5"}) CHECK_THROWS(parse_real("T", text));
}

TEST_CASE("the warm-up does not count, and an outlier is no noise", "[bench]") {
  const Timing timing = ScriptedClock({0.5, 1, 2, 3, 4, 90}).run(patient.exactly(5));
  CHECK((timing.minimum == 1 && timing.median == 3 && timing.mean == 20 && timing.maximum == 90));
  CHECK(timing.noise == 2 / (1.349 * 3));
  CHECK((timing.samples == 5 && timing.stop == "samples" && timing.clock == "events"));
  CHECK(!summarise({1}).noise);
}

TEST_CASE("a fixed count of samples comes after a warm-up of the least time", "[bench]") {
  const weft::Timer timer;
  CHECK(ScriptedClock({1}).run(StopRule{.min_seconds = 0.02}.exactly(3)).samples == 3);
  CHECK(timer.seconds() >= 0.02);
}

TEST_CASE("sampling goes on until the noise has settled", "[bench]") {
  const Timing steady = ScriptedClock({1, 1.001}).run(patient);
  CHECK((steady.samples == 10 && steady.stop == "noise"));
  // A noise of 5% puts the median's standard error at a quarter of 1% after 630 samples.
  const std::vector<double> noisy = {0.9663, 1, 1.0337};
  const Timing settled = ScriptedClock(noisy).run(patient);
  CHECK((settled.samples > 600 && settled.samples < 700 && settled.stop == "noise"));

  StopRule hurried = patient;
  hurried.timeout = 0;
  const Timing cut = ScriptedClock(noisy).run(hurried);
  CHECK((cut.samples == 2 && cut.stop == "timeout"));
}

TEST_CASE("short passes run in batches, unless the cache is to be cold", "[bench]") {
  const double cost = 0x1p-20;
  const Timing warm = ScriptedClock({cost}).run(patient);
  CHECK((warm.minimum == cost && warm.batch > 500 && warm.batch < 1100));
  // One pass that is held up does not pass for the kernel's length.
  CHECK(ScriptedClock({cost, 1, cost, cost}).run(patient).batch > 1);

  StopRule rule = patient;
  rule.cold = rule.wall = true;
  ScriptedClock clock({cost});
  const Timing cold = clock.run(rule);
  CHECK((cold.cold && cold.batch == 1 && clock.evictions == clock.passes));
  CHECK((cold.clock == "wall" && cold.minimum == 1 + cost));
}

TEST_CASE("Ctrl-C and a failure keep the results so far", "[bench]") {
  const char* const file = "cut-short.json";
  const auto kept = [&] {
    const Results results = read_results(file);
    return join(results.results.size(), results.complete ? " complete" : " so far");
  };
  const auto press = [] { std::raise(SIGINT); };
  const auto handler = std::signal(SIGINT, SIG_DFL);

  CHECK(run_with_mishap(file, 3, press) == 0);
  CHECK(run_with_mishap(file, 0, press) == 128 + SIGINT);
  CHECK(kept() == "3 complete");
  CHECK(run_with_mishap(file, 2, press) == 128 + SIGINT);
  CHECK(kept() == "2 so far");
  // Ctrl-C ends the reader of a pipe too.
  const auto press_in_a_pipeline = [] {
    std::raise(SIGINT);
    std::raise(SIGPIPE);
  };
  CHECK(run_with_mishap(file, 1, press_in_a_pipeline) == 128 + SIGINT);
  CHECK(kept() == "1 so far");
  CHECK(run_with_mishap(file, 2, press) == 128 + SIGINT);
  CHECK_ERROR(run_with_mishap(file, 1, [] { fail("a wrong result"); }), "a wrong result");
  CHECK(kept() == "1 so far");
  std::signal(SIGINT, handler);
  std::remove(file);
}

TEST_CASE("a file that cannot be written does not hide a wrong result", "[bench]") {
  std::filesystem::create_directory("vanishing");
  const auto mishap = [] {
    std::filesystem::remove_all("vanishing");
    fail("a wrong result");
  };
  CHECK_ERROR(run_with_mishap("vanishing/a.json", 1, mishap), "a wrong result");
}

TEST_CASE("progress shows on a terminal, in one line that is erased", "[bench]") {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY), original = dup(STDERR_FILENO);
  REQUIRE((terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0));
  const int line = open(ptsname(terminal), O_WRONLY | O_NOCTTY);
  setenv("TERM", "vt100", 1);
  dup2(line, STDERR_FILENO);
  { const Progress progress("a\n" + std::string(200, 'b')); }
  dup2(original, STDERR_FILENO);
  close(original);
  close(line);
  std::string shown;
  for (char c = 0; read(terminal, &c, 1) == 1;) shown += c;
  close(terminal);
  CHECK(shown == "a " + std::string(75, 'b') + "\r\033[K");
}
