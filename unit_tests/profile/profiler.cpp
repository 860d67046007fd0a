#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "profile/advice.hpp"
#include "profile/report.hpp"
#include "programs.hpp"
#include "run.hpp"
#include "support/test.hpp"

namespace {

namespace fs = std::filesystem;
namespace profile = weft::detail::profile;
namespace Profiling = weft::Profiling;
using test::lines_with, test::printed_by, test::profile_of;
using HostBytes = weft::View<char*, weft::HostSpace>;

constexpr bool on_gpu = weft::detail::runs_on_gpu<weft::DefaultExecutionSpace>;

void launch(const std::string& label) {
  weft::parallel_for(label, weft::RangePolicy<weft::Serial>(0, 3), [](int) {});
}

/// The advice on program(arguments...): its one line; empty if there is none.
template <class... Arguments>
std::string advice_on(void (*program)(Arguments...), std::type_identity_t<Arguments>... arguments) {
  const std::string report = profile_of([&] { program(arguments...); });
  INFO(report);
  REQUIRE(lines_with(report, {"Advice"}) == 1);
  return report.substr(report.find('\n', report.find("Advice")) + 1);
}

void check_only_line(const std::string& text, const std::vector<std::string>& parts) {
  INFO(text);
  CHECK(lines_with(text, parts) == 1);
  CHECK(lines_with(text, {}) == 1);
}

struct Folder {
  fs::path path = fs::temp_directory_path() / ("weft-profile-" + std::to_string(getpid()));
  Folder() { fs::create_directory(path); }
  ~Folder() { fs::remove_all(path); }

  std::string variable(const char* name) const { return "WEFT_PROFILE=" + (path / name).string(); }
  std::string read(const std::string& name) const {
    std::ifstream file(path / name);
    return {std::istreambuf_iterator<char>(file), {}};
  }
  auto files() const { return std::distance(fs::directory_iterator(path), {}); }
};

/// The advice on two launches that each took this long.
std::string advice_by_speed(const profile::Launch& launch, double seconds) {
  profile::Ledger ledger;
  for (int n = 0; n < 2; ++n) {
    const profile::Call call = ledger.count(nullptr, {profile::Kind::For, "kernel", "Serial", 1});
    call.body->finding = profile::inspect_layouts(launch);
    profile::Ledger::add_time(call, seconds);
  }
  const auto advice = profile::advise(ledger);
  return advice.empty() ? "" : advice[0].text;
}

template <class Layout>
profile::CapturedView captured(const char* label, int rows, int columns) {
  const weft::View<double**, Layout, weft::HostSpace> view(static_cast<double*>(nullptr), rows,
                                                           columns);
  return {label, 8.0 * rows * columns, weft::PhysicalLayout(view)};
}

}  // namespace

TEST_CASE("the profiler is silent unless asked, and refuses what it cannot do") {
  CHECK(printed_by({"WEFT_PROFILE=0"}, [] { launch("quiet"); }).empty());
  check_only_line(printed_by({"WEFT_PROFILE=trace.txt"}, [] {}), {"WEFT_PROFILE", "'trace.txt'"});
  const Folder folder;
  check_only_line(printed_by({folder.variable("absent/a.json")}, [] {}),
                  {"WEFT_PROFILE", "a.json", "cannot be created"});
  fs::create_directory(folder.path / "b.json");
  check_only_line(printed_by({folder.variable("b.json")}, [] {}),
                  {"cannot be written", "directory"});
}

TEST_CASE("each thread's and instance's kernels are counted in their own regions") {
  if (!programs::can_run()) return;
  const Folder folder;
  const std::string report = printed_by({folder.variable("t.json")}, programs::launch_all_kinds);
  INFO(report);
  for (const std::string name : {"first", "second"}) {
    const std::size_t region = report.find(name + " thread\n");
    const std::size_t next = report.find('\n', region) + 1;
    const std::string child = report.substr(next, report.find('\n', next) - next);
    CHECK(lines_with(child, {" 300 ", "for    " + name}) == 1);
    CHECK(lines_with(child, {" - "}) == (on_gpu ? 0 : 1));
    CHECK(lines_with(folder.read("t.json"), {'"' + name + '"', R"("iterations":5000})"}) ==
          (on_gpu ? 600 : 300));
  }
  for (const char* row : {"reduce  sum\n", "scan  prefix\n", "for  league\n",
                          "for  programs::Touch\n", "for  programs::launch_all_kinds::lambda#"})
    CHECK(lines_with(report, {"% ", " 1 ", row}) == 1);
  CHECK(lines_with(report, {"wait  both"}) == 1);
  CHECK((lines_with(folder.read("t.json"), {"thread_name", "GPU 0 stream"}) >= 3) == on_gpu);
}

TEST_CASE("the profiler makes the host wait for no GPU work") {
  if (!on_gpu || !programs::can_run()) return;
  const Folder folder;
  const std::string report =
      printed_by({folder.variable("t.json")}, [] { CHECK(programs::host_runs_ahead()); });
  INFO(report);
  CHECK(lines_with(report, {"% ", " 101 ", "for  queued"}) == 1);
}

TEST_CASE("the report gives copies, and the Views that made the peak") {
  const std::string report = profile_of([] {
    const HostBytes kept("kept", 1024);
    { const HostBytes early("early", 2048); }
    {
      const HostBytes to("to", 1536), from("from", 1536);
      for (int n = 0; n < 4; ++n) weft::deep_copy(to, from);
    }
    const HostBytes late("late", 2048);
  });
  INFO(report);
  CHECK(lines_with(report, {" 4 ", "6 KiB", "copy  'to' <- 'from' (Host <- Host)"}) == 1);
  const std::string peak = report.substr(report.find("Peak memory in Host: 4 KiB"));
  CHECK(lines_with(peak, {"1.5 KiB", "37.5%"}) == 2);
  CHECK(lines_with(peak, {"1 KiB", "25.0%  kept"}) == 1);
  CHECK(lines_with(peak, {"%"}) == 3);
}

TEST_CASE("a kernel that throws, and a region left open, still end") {
  const std::string report = profile_of([] {
    Profiling::pushRegion("open");
    CHECK_ERROR(weft::parallel_for("throws", weft::RangePolicy<weft::Serial>(0, 1),
                                   [](int) { throw weft::Error("no"); }),
                "no");
    launch("after");
  });
  Profiling::popRegion();
  INFO(report);
  CHECK(lines_with(report, {"region  open"}) == 1);
  CHECK(lines_with(report, {"for    after"}) == 1);
}

TEST_CASE("memory stays bounded, whatever the launches, labels and depth") {
  constexpr int rounds = 100'000;
  const auto run = [](int first) {
    for (int n = first; n < first + rounds; ++n) {
      Profiling::pushRegion("never popped");
      launch("step " + std::to_string(n));
      const HostBytes view(weft::view_alloc("view " + std::to_string(n), weft::WithoutInitializing),
                           1);
    }
    return mallinfo2().uordblks;
  };
  const Folder folder;
  const std::string report = printed_by({folder.variable("t.json")}, [&] {
    const std::size_t before = run(0);
    CHECK(run(rounds) < before + rounds);
  });
  for (int n = 0; n < 2 * rounds; ++n) Profiling::popRegion();
  CHECK(lines_with(report, {"% ", " 190001 ", "(others)"}) == 1);
  CHECK(lines_with(report, {}) < 200);
}

TEST_CASE("a trace replaces the old one only when it is whole, and holds any label") {
  const Folder folder;
  std::ofstream(folder.path / "t.json") << "old";
  printed_by({folder.variable("t.json")}, [&] {
    Profiling::ProfilingSection section("section");
    section.start();
    for (int n = 0; n < 10'000; ++n) launch("\"\\\n\xc3\xa9\xff\xed\xa0");
    Profiling::markEvent("mark");
    const HostBytes view("view", 77);
    CHECK(folder.read("t.json") == "old");
  });
  const std::string trace = folder.read("t.json");
  CHECK((trace.starts_with(R"({"displayTimeUnit":"ns","traceEvents":[)") &&
         trace.ends_with("}\n]}\n")));
  CHECK(lines_with(trace, {R"("ph":"X")", "\"\\\"\\\\\\u000a\xc3\xa9\\ufffd\\ufffd\\ufffd\"",
                           R"("dur":)"}) == 10'000);
  for (const char* event : {R"("ph":"b")", R"("ph":"e")", R"("ph":"i")"})
    CHECK(lines_with(trace, {event}) == 1);
  CHECK(lines_with(trace, {R"("cat":"section","id":")"}) == 2);
  CHECK(lines_with(trace, {R"("ph":"C")", R"("Host")", R"("bytes":77)"}) == 1);
  CHECK(folder.files() == 1);
}

TEST_CASE("a trace that finds no room ends no run, and leaves the old one") {
  const Folder folder;
  std::ofstream(folder.path / "t.json") << "old";
  rlimit usual{};
  REQUIRE(getrlimit(RLIMIT_FSIZE, &usual) == 0);
  const rlimit small{1000, usual.rlim_max};
  setrlimit(RLIMIT_FSIZE, &small);
  const std::string report = printed_by({folder.variable("t.json")}, [] {
    for (int n = 0; n < 10'000; ++n) launch("step");
  });
  setrlimit(RLIMIT_FSIZE, &usual);
  CHECK(lines_with(report, {"t.json", "cannot be written", "File too large"}) == 1);
  CHECK(lines_with(report, {"% ", " 10000 ", "step"}) == 1);
  CHECK((folder.read("t.json") == "old" && folder.files() == 1));
}

TEST_CASE("each rank, and on request each process, writes a trace of its own") {
  const Folder folder;
  for (const std::string rank : {"0", "3"}) {
    const std::string report =
        printed_by({folder.variable("t.json"), "PMI_RANK=" + rank}, [&] { launch("of " + rank); });
    CHECK(lines_with(report, {"Weft profile", "rank " + rank}) == 1);
  }
  printed_by({folder.variable("p%p.JSON")}, [] { launch("of none"); });
  CHECK(lines_with(folder.read("t.json"), {"of 0"}) == 1);
  CHECK(lines_with(folder.read("t.rank3.json"), {"of 3"}) == 1);
  CHECK(lines_with(folder.read('p' + std::to_string(getpid()) + ".JSON"), {"of none"}) == 1);
}

TEST_CASE("advice: a stated order against the layout") {
  if (!programs::can_run()) return;
  using programs::Order;
  check_only_line(advice_on(programs::scale, Order::AgainstLayout, 500),
                  {"Kernel 'scale'", "'grid' (LayoutLeft)", "State Iterate::Left"});
  CHECK(advice_on(programs::scale, Order::WithLayout, 500).empty());
  CHECK(advice_on(programs::scale, Order::Unstated, 500).empty());
  CHECK(advice_on(programs::scale, Order::ReversedIndices, 500).empty());
  CHECK(advice_on(programs::scale, Order::AgainstLayout, 20).empty());  // It fits the cache.

  check_only_line(advice_on(programs::scale, Order::AgainstLayout, 300),
                  {"Kernel 'scale'", "'grid' (LayoutLeft)", "If it indexes", "Iterate::Left"});
  CHECK(advice_on(programs::scale, Order::WithLayout, 300).empty());
  CHECK(advice_on(programs::scale, Order::Unstated, 300).empty());
}

TEST_CASE("advice: each body under one label is judged by itself") {
  const std::string report = profile_of([] {
    const weft::MDRangePolicy<weft::Serial, weft::Rank<2>> box({0, 0}, {200, 300});
    const weft::View<float**, weft::LayoutRight, weft::HostSpace> right("right", 200, 300);
    const weft::View<float**, weft::LayoutLeft, weft::HostSpace> left("left", 200, 300);
    weft::parallel_for("set", box, [=](int i, int j) { right(i, j) = 1; });
    weft::parallel_for("set", box, [=](int i, int j) { left(i, j) = 1; });
  });
  INFO(report);
  CHECK(lines_with(report, {"% ", " 2 ", "for  set"}) == 1);
  CHECK(lines_with(report, {"Kernel 'set'"}) == 1);
  CHECK(lines_with(report, {"Kernel 'set'", "'left'", "State Iterate::Left.\n"}) == 1);
}

TEST_CASE("advice: Views of opposite layouts") {
  if (!programs::can_run()) return;
  using programs::Pair;
  check_only_line(advice_on(programs::add, Pair::Opposite),
                  {"Kernel 'add'", "'target' (LayoutRight)", "Make 'source' LayoutRight"});
  for (const Pair pair : {Pair::Alike, Pair::Transposed, Pair::TransposedOpposite})
    CHECK(advice_on(programs::add, pair).empty());
}

TEST_CASE("advice: where extents leave a doubt, it is said, and speed may clear the kernel") {
  profile::Launch box{
      {}, profile::Order::Stated, {captured<weft::LayoutLeft>("square", 5000, 5000)}};
  profile::Launch range = box;
  box.loop.rank = 2;
  box.loop.end[0] = box.loop.end[1] = range.loop.end[0] = 5000;
  const double strided = 0.3, streaming = 0.02, computing = 100;
  check_only_line(advice_by_speed(box, strided), {"'square'", "If it indexes", "Iterate::Left"});
  CHECK(advice_by_speed(box, streaming).empty());
  CHECK(advice_by_speed(box, computing).empty());

  CHECK(advice_by_speed(range, strided).empty());
  range.views.push_back(captured<weft::LayoutRight>("other", 5000, 5000));
  check_only_line(advice_by_speed(range, strided), {"opposite", "make 'square' LayoutRight"});
  range.views = {captured<weft::LayoutLeft>("rows", 5000, 3000)};
  check_only_line(advice_by_speed(range, strided), {"each row of 'rows'", "use LayoutRight"});
  CHECK(advice_by_speed(range, streaming).empty());
  range.views = {captured<weft::LayoutRight>("rows", 5000, 3000)};
  CHECK(advice_by_speed(range, strided).empty());
}

TEST_CASE("advice: a copy that changes the layout, or crosses to the host, at every step") {
  if (!programs::can_run()) return;
  check_only_line(advice_on(programs::save, true, 20),
                  {"'saved' <- 'state'", "changes the layout 20 times", "after kernel 'step'"});
  CHECK(advice_on(programs::save, false, 20).empty());
  CHECK(advice_on(programs::save, true, 2).empty());

  const std::string fetched = advice_on(programs::fetch, 1 << 16, 20);
  const bool apart = on_gpu || weft::detail::runs_on_debug_device<weft::DefaultExecutionSpace>;
  CHECK(lines_with(fetched, {"'copy' <- 'state'", "between host and GPU"}) == (apart ? 1 : 0));
  CHECK(advice_on(programs::fetch, 1, 20).empty());
  CHECK(advice_on(programs::fetch, 1 << 16, 2).empty());
}

TEST_CASE("advice: a repeat needs no kernel between, but the pieces of one transfer are none") {
  const auto transpose = [](bool in_pieces) {
    return profile_of([&] {
      launch("set up");
      const weft::View<float**, weft::LayoutLeft, weft::HostSpace> piece("piece", 40, 50);
      const weft::View<float***, weft::LayoutRight, weft::HostSpace> whole("whole", 10, 40, 50);
      for (int n = 0; n < 10; ++n)
        weft::deep_copy(weft::subview(whole, in_pieces ? n : 0, weft::ALL, weft::ALL), piece);
    });
  };
  CHECK(lines_with(transpose(false), {"The copy 'whole' <- 'piece'", "10 times"}) == 1);
  CHECK(lines_with(transpose(true), {"Advice: none"}) == 1);
}

TEST_CASE("advice: what repeats only while the program sets itself up is no fault") {
  const auto run = [](int later_launches) {
    return profile_of([&] {
      for (int n = 0; n < 10; ++n) const HostBytes scratch("scratch", 100);
      for (int n = 0; n < later_launches; ++n) launch("step");
    });
  };
  CHECK(lines_with(run(0), {"View 'scratch' is allocated anew in Host 10 times"}) == 1);
  CHECK(lines_with(run(100), {"Advice: none"}) == 1);
}

TEST_CASE("advice: an allocation at every step") {
  if (!programs::can_run()) return;
  check_only_line(advice_on(programs::use_temporary, true),
                  {"View 'temporary'", "50 times (512 KiB each), after kernel 'step'", "once"});
  CHECK(advice_on(programs::use_temporary, false).empty());
}

TEST_CASE("advice: a kernel too small for its launch") {
  if (!programs::can_run()) return;
  CHECK(advice_on(programs::touch, 1 << 22, 100).empty());
  constexpr int calls = 20'000;
  const weft::Timer timer;
  const std::string advice = advice_on(programs::touch, 16, calls);
  // A mean below 1 us proves that most calls took less than 2. A busy host proves nothing.
  constexpr bool has_threads =
      weft::DefaultExecutionSpace::backend != weft::detail::Backend::Serial;
  if (on_gpu || (has_threads && timer.seconds() < 1e-6 * calls))
    check_only_line(advice, {"Kernel 'touch' on 'cells' is too small", "calls of 16 iterations"});
}

TEST_CASE("advice: small kernels matter only on threads, and with a share of the time") {
  const auto report = [](int threads, double other_seconds) {
    profile::Ledger ledger;
    for (int n = 0; n < 1000; ++n) {
      const profile::Call call = ledger.count(nullptr, {profile::Kind::For, "halo", "Serial", 16});
      call.body->threads = threads;
      call.body->finding.largest_view = "cells";
      profile::Ledger::add_time(call, 1e-6);
    }
    profile::Ledger::add_time(ledger.count(nullptr, {profile::Kind::For, "solve", "Serial", 1e9}),
                              other_seconds);
    return profile::report(ledger, false);
  };
  const std::vector<std::string> line{"Kernel 'halo' on 'cells' is too small", "16 iterations",
                                      "Fuse"};
  CHECK(lines_with(report(8, 0.01), line) == 1);
  CHECK(lines_with(report(1, 0.01), line) == 0);
  CHECK(lines_with(report(8, 1), line) == 0);
  CHECK(lines_with(report(8, 1), {"... 1 of less weight"}) == 1);
}
