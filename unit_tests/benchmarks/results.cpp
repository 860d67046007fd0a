// The stored format, CSV, and the files that hold them.
#include "framework/results.hpp"

#include <sys/resource.h>

#include <csignal>
#include <filesystem>

#include "framework/csv.hpp"
#include "framework/files.hpp"
#include "framework/json.hpp"
#include "framework/text.hpp"
#include "support/test.hpp"

using namespace bench;
namespace fs = std::filesystem;

namespace {

std::string sample() { return read_file(VERSION_1_SAMPLE, max_json_bytes); }

Results sample_with(const std::string& from, const std::string& to) {
  std::string text = sample();
  return parse_results(text.replace(text.find(from), from.size(), to), "a.json");
}

}  // namespace

// Never edit the sample: it stands for the files that users keep.
TEST_CASE("a file of version 1 loads whole, and is written back whole", "[bench]") {
  const Results read = read_results(VERSION_1_SAMPLE);
  for (const Results& results : {read, parse_results(to_json(read), "again")}) {
    CHECK(join(results.date, listed(results.arguments), results.seed, results.complete) ==
          "2026-01-31T12:00:00Zsurvey, --json, sample.json70");
    const auto& [weft, compiler, type, flags] = results.build;
    CHECK(listed({weft, compiler, type, flags, results.machine.name, results.machine.system}) ==
          "0.1.0, GNU 12.2.0, Release, -march=native, made-up, Linux 6.1.0 x86_64");

    const DeviceRecord &cpu = results.device("cpu"), &gpu = results.device("cl0");
    CHECK(listed({gpu.name, gpu.kind, gpu.backend}) == "A made-up GPU \xC2\xB5, gpu, OpenCL");
    CHECK((cpu.units == 4 && cpu.memory_bytes == 17'179'869'184 && gpu.caches.empty()));
    CHECK((cpu.caches.at(0).instances == 4 && cpu.caches.at(1).level == 3 &&
           cpu.caches.at(1).bytes == 8 << 20));
    CHECK((cpu.peaks.bytes == 40e9 && cpu.peaks.float_flops == 400e9 &&
           cpu.peaks.double_flops == 200e9));
    CHECK(!(gpu.peaks.bytes || gpu.peaks.float_flops || gpu.peaks.double_flops));

    REQUIRE(results.results.size() == 2);
    const Result &triad = results.results[0], &chase = results.results[1];
    CHECK(listed({triad.benchmark, triad.device, triad.title()}) ==
          "stream, cpu, triad scalar=double elements=1073741824");
    CHECK(*chase.parameter("steps") == Parameter{"steps", 100});
    CHECK((triad.bytes.value == 0x3p33 && triad.flops.value == 0x1p31 && chase.items.value == 100));
    CHECK(listed({triad.bytes.counted, triad.flops.counted, chase.items.counted}) ==
          "each element touched, in 3 arrays, 2 for each element, load");
    const Timing& t = triad.timing;
    CHECK(
        (t.minimum == 1 && t.median == 1.25 && t.mean == 1.5 && t.maximum == 3 && t.noise == 0.02));
    CHECK((t.samples == 12 && t.cold && t.clock == "wall" && t.stop == "timeout"));
    CHECK((!chase.timing.noise && chase.timing.batch == 50 && chase.timing.minimum == 2e-5));
  }
}

TEST_CASE("a byte-order mark, CRLF and a key of a later release change nothing", "[bench]") {
  std::string windows = "\xEF\xBB\xBF";
  for (const char c : sample()) windows.append(c == '\n' ? 1 : 0, '\r') += c;
  const std::string expected = to_json(read_results(VERSION_1_SAMPLE));
  CHECK(to_json(parse_results(windows, "a.json")) == expected);
  CHECK(to_json(sample_with("\"samples\": 12", R"("joules": [1, {}], "samples": 12.0)")) ==
        expected);
}

TEST_CASE("a newer or broken file is refused, with the place", "[bench]") {
  CHECK_ERROR(parse_results(R"({"version": 2, "format": "weft-bench"})", "a.json"),
              "a.json: its format has version 2, but this weft-bench reads up to version 1");
  CHECK_ERROR(parse_results("[]", "a.json"), "a.json: not a file of results");
  CHECK_ERROR(parse_results("", "a.json"), "a.json: line 1, column 1");
  CHECK_ERROR(parse_results(std::string("\xFF\xFE{\0", 4), "a.json"), "save it as UTF-8");
  CHECK_ERROR(parse_results(std::string(1 << 20, '['), "a.json"), "limit of 32");
  CHECK_ERROR(sample_with("\"seed\": 7", "\"seed\": x"), "a.json: line 6, column 10");
  CHECK_ERROR(sample_with("\"seed\": 7", "\"seed\": 7.5"), "seed: expected a whole number");
  CHECK_ERROR(sample_with("\"batch\": 50", "\"bach\": 50"),
              "results[1].timing: the key \"batch\" is missing");
  CHECK_ERROR(sample_with("\"steps\": 100", "\"bytes\": 1"),
              "results[1].parameters: the key \"bytes\" is there twice");
  CHECK_ERROR(sample_with("0.02", "\"0.02\""),
              "results[0].timing.noise: expected a number, but found text");
  CHECK_ERROR(sample_with("0.02", "-1"), "noise: must not be negative");
  CHECK_ERROR(sample_with("0.02", "1e999"), "line 30");
  CHECK_ERROR(sample_with("2e-05", "0"), "the minimum must be above 0");
  CHECK_ERROR(sample_with("40e9", "0"), "machine.devices[0].peaks");
  CHECK_ERROR(sample_with("\"id\": \"cl0\"", "\"id\": \"cl1\""), "results[1].device");
  CHECK_ERROR(read_file(VERSION_1_SAMPLE, 1024), "exceeds the limit of 1 KiB");
}

TEST_CASE("CSV has a column for each parameter, and its names stay text", "[bench]") {
  const std::vector<std::string> lines = split(to_csv(sample_with("\"triad\"", "\"=1+1\"")), '\n');
  REQUIRE(lines.size() == 4);
  CHECK(lines[0].starts_with(
      "benchmark,kernel,device,device_name,scalar,elements,bytes,steps,minimum_seconds,"));
  CHECK(
      lines[1].starts_with("stream,'=1+1,cpu,\"A made-up CPU, 4 "
                           "threads\",double,1073741824,,,1,1.25,1.5,3,0.02,12,1,cold,wall,timeout,"
                           "25.7698,0.644245,2.14748,25769803776,"));
  CHECK(split(lines[2], ',').size() == split(lines[0], ',').size());

  for (const std::string text : {"=A1", "+1", "-1", "@SUM(A1)", " =A1", "007", "1-2", "TRUE",
                                 "MAR1", "sept 2", "\uFF1DA1"}) {
    CHECK(csv_text(text) == '\'' + text);
  }
  for (const char* text : {"", "triad", "md-1", "marble2", "may", "\xC3\xA9t\xC3\xA9"})
    CHECK(csv_text(text) == text);
  CHECK(csv_text("\t=A1") == "' =A1");
  CHECK(csv_text("a\"b,\r\n=c") == "\"a\"\"b,  =c\"");
}

TEST_CASE("a file is replaced whole or not at all", "[bench]") {
  const fs::path folder = "replaced-files", file = folder / "a.json", link = folder / "link";
  fs::remove_all(folder);
  fs::create_directory(folder);
  fs::create_symlink("a.json", link);
  replace_file(link, "old");
  const auto mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
  fs::permissions(file, mode);

  // A limit on the size of files stands in for a full disk.
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  const rlimit tight{100, limit.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  const auto on_a_full_disk = [&] {
    const std::shared_ptr<void> restore(nullptr, [&](void*) { setrlimit(RLIMIT_FSIZE, &limit); });
    setrlimit(RLIMIT_FSIZE, &tight);
    replace_file(link, std::string(1000, 'x'));
  };
  CHECK_ERROR(on_a_full_disk(), "cannot write 'replaced-files/link'");
  std::signal(SIGXFSZ, handler);
  CHECK(read_file(file, 1000) == "old");

  replace_file(link, "new");
  CHECK(read_file(file, 1000) == "new");
  CHECK(fs::is_symlink(link));
  CHECK(fs::status(file).permissions() == mode);
  CHECK(std::distance(fs::directory_iterator(folder), {}) == 2);
  CHECK_ERROR(require_writable(folder), "directory");
  CHECK_ERROR(require_writable(folder / "none" / "a.json"), "No such file");
  fs::remove_all(folder);
}
