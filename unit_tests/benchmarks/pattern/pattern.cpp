#include <functional>
#include <weft/machine.hpp>

#include "framework/text.hpp"
#include "pattern/suite.hpp"
#include "pattern/trial.hpp"
#include "support/catch.hpp"

using namespace bench;
using namespace bench::pattern;

namespace {

using Entries = std::vector<Index>;

void check_refusal(const std::function<void()>& call, const std::string& part) {
  std::string message;
  try {
    call();
  } catch (const std::runtime_error& error) {
    message = error.what();
  }
  INFO("looking for \"" << part << "\" in \"" << message << '"');
  CHECK(message.find(part) != std::string::npos);
}

Suite suite_of(const std::string& text) { return read_suite(parse_json(text, "s.json"), "s.json"); }

/// Of a suite's one entry, given without its braces.
Pattern pattern_of(const std::string& members, bool compress = false) {
  const Suite::Entry entry = suite_of("[{" + members + "}]").entries.at(0);
  return resolve(entry.place, entry.request, 1, compress);
}

/// Runs `pattern` twice in each shape of each device, and passes on a check of its result against
/// `expected`.
void on_all_devices(const Pattern& pattern, const Pattern& expected,
                    const std::function<void(const std::function<void()>&)>& judge) {
  const auto run = [&](std::optional<int> gpu, Index workers) {
    INFO(name_of(pattern.kernel) << (gpu ? " on a GPU" : " on the host") << ", " << workers);
    const std::unique_ptr<Trial> trial = make_trial(pattern, gpu, workers);
    for (int shape = 0; shape < trial->shapes(); ++shape) {
      INFO("shape " << shape);
      trial->choose(shape);
      trial->launch();
      trial->launch();
      judge([&] { trial->check(expected); });
    }
  };
  for (const Index workers : {1, 2, 3, 7}) run(std::nullopt, workers);
  for (const weft::GpuInfo& gpu : weft::gpu_info()) run(gpu.id, 1);
}

}  // namespace

TEST_CASE("the pattern grammar gives Spatter's lists and deltas", "[pattern]") {
  const auto check = [](const char* text, const Entries& entries, std::optional<Index> delta) {
    INFO(text);
    CHECK(parse_pattern("-p", text).entries == entries);
    CHECK(parse_pattern("-p", text).delta == delta);
  };
  check("UNIFORM:4:3", {0, 3, 6, 9}, {});
  check("UNIFORM:4:3:5", {0, 3, 6, 9}, 5);
  check("uniform:4:3:nr", {0, 3, 6, 9}, 12);
  check("UNIFORM:2:1K:2m", {0, 1024}, 2'097'152);
  check("MS1:6:2,4:10,5", {0, 1, 11, 12, 17, 18}, {});
  check("MS1:5:0,3:4", {3, 4, 5, 9, 10}, {});
  check("MS1:4:2,1:7", {0, 1, 8, 9}, {});
  check("LAPLACIAN:2:1:10", {0, 9, 10, 11, 20}, 1);
  check("LAPLACIAN:2:2:10", {0, 10, 18, 19, 20, 21, 22, 30, 40}, 1);
  check("5, 0,5,010", {5, 0, 5, 10}, {});
  CHECK(parse_pattern("-p", "1,2,3,4,5,6").text != parse_pattern("-p", "1,2,3,4,6,5").text);
}

TEST_CASE("a bad pattern is refused with its cause", "[pattern]") {
  const auto check = [](const char* text, const char* part) {
    check_refusal([&] { parse_pattern("-p", text); }, part);
  };
  check("", "-p: '': an index must be a whole number");
  check("1,-2", "got '-2'");
  check("99999999999999999999", "beyond 2^63");
  check("STRIDE:8:1", "UNIFORM, MS1 or LAPLACIAN");
  check("UNIFORM:8", "UNIFORM:length:stride");
  check("UNIFORM:0:1", "the length must");
  check("UNIFORM:8:1x", "the stride: '1x' is not a whole number");
  check("UNIFORM:8:1:0", "the delta");
  check("UNIFORM:8:4611686018427387904", "beyond 2^63");
  check("UNIFORM:9000000000000:1", "limit of 16777216");
  check("MS1:8:1,2,3:4,5", "got 2 for 3");
  check("MS1:8:1:4,5", "got 2 for 1");
  check("MS1:8:0:0", "index -1");
  check("LAPLACIAN:100:1:10", "beyond 2^63");
  check("LAPLACIAN:100000:100000:1", "limit of 16777216");
}

TEST_CASE("lists are cut, then bounded, then compressed", "[pattern]") {
  const std::string list = R"("pattern": [5000, 3, 11001, 1030, 7], "pattern-size": 4)";
  CHECK(pattern_of(list).source.list == Entries{5000, 3, 11001, 1030});
  CHECK(pattern_of(list + R"(, "boundary": 6000)").source.list == Entries{5000, 3, 5001, 1030});
  CHECK(pattern_of(list + R"(, "boundary": 6000)", true).source.list ==
        Entries{392, 515, 393, 1030});
  CHECK(pattern_of(R"("pattern": [4062500000])").source.list == Entries{1});
}

TEST_CASE("a suite's entries count the bytes that Spatter does", "[pattern]") {
  const std::string eight = R"("pattern": [0, 1, 2, 3, 4, 5, 6, 7], "count": 16777216)";
  CHECK(pattern_of(eight).bytes() == 1073741824);
  CHECK(pattern_of(eight + R"(, "pattern-size": 4)").bytes() == 536870912);
  CHECK(
      pattern_of(R"("kernel": "gs", "pattern-gather": "1,2", "pattern-scatter": "3,4")").bytes() ==
      16 * 2 * 1024);
  CHECK(pattern_of(eight + R"(, "kernel": "MultiGather", "pattern-gather": [7])").bytes() ==
        134217728);
  CHECK(pattern_of(R"("pattern": "UNIFORM:4:3:NR", "delta": 2)").source.delta == 12);
  CHECK(pattern_of(R"("pattern": "UNIFORM:4:3", "delta": 2)").source.delta == 2);
  CHECK(pattern_of(R"("pattern": "UNIFORM:4:3", "delta": null)").source.delta == 8);
}

TEST_CASE("a suite reads the same with a BOM, CRLF and other letter case", "[pattern]") {
  const Suite suite = suite_of(
      "\xEF\xBB\xBF[\r\n{\"NAME\": \"Mixed\", \"Kernel\": \"SCATTER\",\r\n"
      "\"Pattern\": \"uniform:2:3:nr\", \"Count\": \"2K\", \"nRuns\": 3.0, \"runs\": 4,\r\n"
      "\"seed\": 1, \"local-work-size\": 1024}, {\"pattern\": [1], \"RUNS\": 2}]\r\n");
  const Request& request = suite.entries.at(0).request;
  CHECK(request.name == "Mixed");
  CHECK(request.kernel == Kernel::Scatter);
  CHECK(request.pattern.text == "UNIFORM:2:3:NR");
  CHECK(Entries{request.delta, request.count, request.runs} == Entries{6, 2048, 3});
  CHECK(listed(suite.warnings) == "s.json: [0]: the unknown key 'runs' is ignored; write nruns");
}

TEST_CASE("a bad suite is refused with the place", "[pattern]") {
  const auto check = [](const std::string& members, const char* part) {
    check_refusal([&] { pattern_of(members); }, part);
  };
  check("", "s.json: [0]: the kernel gather needs a pattern");
  check(R"("pattern": [])", "[0].pattern: must be a string, or an array");
  check(R"("pattern": [1, -1])", "[0].pattern[1]: must be at least 0");
  check(R"("pattern": "UNIFORM:8")", "[0].pattern: 'UNIFORM:8'");
  check(R"("pattern": [1], "count": 0)", "[0].count: must be at least 1");
  check(R"("pattern": [1], "count": 1.5)", "[0].count");
  check(R"("pattern": [1], "count": 1e18, "delta": 0)", "limit of 4 TiB");
  check(R"("pattern": [1], "count": 1, "Count": 2)", "[0]: count is given twice");
  check(R"("pattern": [1], "kernel": "copy")", "[0].kernel: there is no kernel 'copy'");
  check(R"("pattern": [1], "pattern-size": 2)", "pattern has only 1");
  check(R"("kernel": "gs", "pattern-gather": [1], "pattern-scatter": [1, 2])", "one length");
  check(R"("kernel": "multiscatter", "pattern": [5], "pattern-scatter": [1])", "whose last is 0");
  check_refusal([] { suite_of("[]"); }, "no entries");
  check_refusal([] { suite_of("[" + listed(std::vector<std::string>(10'001, "{}")) + "]"); },
                "limit of 10000");
}

TEST_CASE("every kernel passes its check at awkward sizes and overlaps", "[pattern]") {
  struct Shape {
    Index slots, count, delta, wrap;
  };
  for (const char* kernel : {"gather", "scatter", "gs", "multigather", "multiscatter"}) {
    for (const auto [slots, count, delta, wrap] :
         {Shape{1, 1, Index{1} << 62, 1},
          {5, 2, 3, 9},
          {7, 1001, 0, 3},
          {8, 333, 64, 333},
          {33, 40'001, 1, 50},
          {35, 600'001, 2, 7},  // Enough for a GPU's threads to take 16.
          {300, 17, 5, 2}}) {
      INFO(slots << " slots, count " << count << ", delta " << delta << ", wrap " << wrap);
      Request request;
      request.kernel = kernel_named("", kernel);
      request.pattern.entries = {40, 3, 3, 0, 17, 600};  // Shorter than some inner lists.
      for (Index slot = 0; slot < slots; ++slot) {
        request.gather.entries.push_back(slot * 5 % 6);
        request.scatter.entries.push_back(slot * slot % 6);
      }
      if (request.kernel == Kernel::Gather || request.kernel == Kernel::Scatter) {
        request.pattern = request.gather;
      }
      request.count = count, request.wrap = wrap;
      request.delta = request.delta_scatter = delta, request.delta_gather = delta + 2;
      Pattern pattern = resolve("", request, 1, false);
      pattern.atomic = wrap == 2;
      on_all_devices(pattern, pattern, [](const auto& check) { CHECK_NOTHROW(check()); });
    }
  }
}

TEST_CASE("the check finds a kernel that moved other elements", "[pattern]") {
  const auto check = [](const std::string& shared, const char* ran, const char* expected,
                        const char* part) {
    INFO(shared << ran);
    on_all_devices(pattern_of(shared + ran), pattern_of(shared + expected),
                   [&](const auto& call) { check_refusal(call, part); });
  };
  const std::string gather = R"("count": 100, "pattern": )";
  check(gather, "[1, 0, 9]", "[0, 1, 9]", "slot 0 of dense row 0");

  const std::string scatter = R"("kernel": "scatter", "count": 100, "delta": 4, "pattern": )";
  check(scatter, "[0, 4, 8]", "[0, 5, 8]", "slot 1 of repetition 0 was never written");
  check(scatter, "[4, 0, 8]", "[0, 4, 8]", "element 0 holds a value that no scatter sends there");
  check(scatter, "[0, 1, 8]", "[0, 0, 8]", "element 1 holds");

  const std::string both = R"("kernel": "gs", "delta-scatter": 1, "pattern-scatter": [0, 1], )";
  check(both, R"("pattern-gather": [2, 5])", R"("pattern-gather": [2, 4])", "holds a value");
}

TEST_CASE("a gather's check covers the loads that left no trace in the dense rows", "[pattern]") {
  // Only the last repetition of these two reads the same element.
  const Pattern ran = pattern_of(R"("pattern": [0], "delta": 2, "count": 100)");
  const Pattern expected = pattern_of(R"("pattern": [99], "delta": 1, "count": 100)");
  const auto check = [&](std::optional<int> gpu) {
    const std::unique_ptr<Trial> trial = make_trial(ran, gpu, 1);
    for (int shape = 0; shape < trial->shapes(); ++shape) {
      trial->choose(shape);
      trial->launch();
      check_refusal([&] { trial->check(expected); }, "the sum of all loads differs");
    }
    trial->choose(0);
    check_refusal([&] { trial->check(ran); }, "slot 0 of dense row 0");  // It erased the result.
  };
  check(std::nullopt);
  for (const weft::GpuInfo& gpu : weft::gpu_info()) check(gpu.id);
}
