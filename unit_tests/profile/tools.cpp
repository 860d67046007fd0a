#include <memory>
#include <weft/dual_view.hpp>

#include "programs.hpp"
#include "run.hpp"
#include "support/test.hpp"
#include "support/two_memories.hpp"

namespace {

namespace Profiling = weft::Profiling;

std::string events;

template <char Sign>
void note_memory(Profiling::SpaceHandle space, const char* label, const void* /*data*/,
                 std::uint64_t bytes) {
  events += Sign + std::string(space.name) + ':' + label + ':' + std::to_string(bytes) + ' ';
}

void restart() {
  weft::finalize();
  weft::initialize();
}

const std::string tool = "KOKKOS_TOOLS_LIBS=" WEFT_TEST_TOOL;

}  // namespace

TEST_CASE("regions nest, a spare pop does nothing, and finalize removes the callbacks") {
  events.clear();
  Profiling::set_push_region_callback([](const char* name) { (events += name) += '('; });
  Profiling::set_pop_region_callback([] { events += ')'; });
  Profiling::set_profile_event_callback([](const char* name) { events += name; });
  {
    const Profiling::ScopedRegion outer(std::string("step"));
    Profiling::ProfilingSection section("overlapping");
    Profiling::pushRegion("flux");
    section.start();
    Profiling::markEvent("!");
    Profiling::popRegion();
  }
  Profiling::popRegion();
  restart();
  Profiling::markEvent("unheard");
  CHECK(events == "step(flux(!))");
}

TEST_CASE("callbacks see each allocation begin and end") {
  events.clear();
  Profiling::set_allocate_data_callback(note_memory<'+'>);
  Profiling::set_deallocate_data_callback(note_memory<'-'>);
  {
    const weft::View<double*, weft::HostSpace> view("view", 5), empty("empty", 0);
    weft::free<weft::HostSpace>(weft::malloc<weft::HostSpace>("raw", 3));
  }
  restart();
  CHECK(events == "+Host:view:40 +Host:raw:3 -Host:raw:3 -Host:view:40 ");
}

TEST_CASE("finalize hooks run once, latest first, while Weft works") {
  events.clear();
  weft::push_finalize_hook([] { events += weft::is_initialized() ? "first" : "too late"; });
  weft::push_finalize_hook([text = std::make_unique<std::string>("second ")] {
    events += *text;
    weft::push_finalize_hook([] { events += "nested "; });
  });
  restart();
  restart();
  CHECK(events == "second nested first");
}

TEST_CASE("a tool is started, hears each kind of event in order, and is finalized") {
  const std::string printed =
      test::printed_by({tool + ";next.so", "KOKKOS_TOOLS_ARGS= -c  in"}, [] {
        CHECK(Profiling::profileLibraryLoaded());
        const Profiling::ScopedRegion region("step");
        const weft::View<int*, weft::HostSpace> a(weft::view_alloc("a", weft::Serial()), 4);
        const weft::View<float*, weft::HostSpace> b(
            weft::view_alloc("b", weft::WithoutInitializing), 4);
        weft::deep_copy(a, 7);
        weft::deep_copy(b, a);
        Profiling::ProfilingSection section("io");
        section.start();
        weft::parallel_for("outer", weft::RangePolicy<weft::Threads>(weft::Threads(2), 0, 2),
                           [=](int i) { weft::deep_copy(weft::subview(a, i), 1); });
        weft::Serial().fence("idle");
        Profiling::markEvent("mark");
        Profiling::declareMetadata("mesh", "fine");
      });
  CHECK(printed ==
        "init 20240906; settings; actions; args -c in; push step; + Host a 16; "
        "for weft::View::initialization [a] on 0 as 1; end 1; + Host b 16; "
        "copy Host a Host Scalar 16; end copy; copy Host b Host a 16; end copy; section io; "
        "start 9; for outer on 6 as 2; end 2; fence idle on 0 as 3; end 3; event mark; mesh=fine; "
        "destroy 9; - Host b 16; - Host a 16; pop; finalize; ");
  CHECK_FALSE(Profiling::profileLibraryLoaded());
}

TEST_CASE("a tool hears nothing of a View older than it, and works beside the profiler") {
  if (!programs::can_run()) return;
  weft::View<int*, weft::HostSpace> early("early", 1);
  const std::string printed = test::printed_by({tool, "WEFT_PROFILE=1"}, [&] {
    early = {};
    programs::launch_all_kinds();
  });
  INFO(printed);
  CHECK(test::lines_with(printed, {"early"}) == 0);
  CHECK(test::lines_with(printed, {"for first", "fence both", "reduce sum", "scan prefix",
                                   "for league", "finalize"}) == 1);
  CHECK(test::lines_with(printed, {"% ", " 300 ", "first\n"}) == 1);
}

TEST_CASE("a tool hears of a DualView's marks and copies") {
  const std::string printed = test::printed_by({tool}, [] {
    const weft::DualView<int*, test::FarSpace> both("both", 3);
    both.modify_host();
    both.sync_device();
    both.sync_device();
  });
  INFO(printed);
  CHECK(test::lines_with(
            printed,
            {"modify both 0; copy Host both Host both_mirror 12; end copy; sync both 1; - "}) == 1);
}

TEST_CASE("settings in code choose the tool, and ask for its help") {
  const std::string printed = test::printed_by({}, [] {
    weft::finalize();
    weft::initialize(
        weft::InitializationSettings().set_tools_libs(WEFT_TEST_TOOL).set_tools_help(true));
  });
  CHECK(printed == "init 20240906; settings; actions; help; finalize; ");
}

TEST_CASE("a section's id is good until it is destroyed") {
  std::uint32_t id = 0;
  Profiling::createProfileSection("brief", &id);
  Profiling::startSection(id);
  Profiling::destroyProfileSection(id);
  Profiling::stopSection(id);
  CHECK_ERROR(Profiling::startSection(id), "startSection", "no section");
}

TEST_CASE("callbacks for kernels need no tool") {
  events.clear();
  Profiling::set_begin_parallel_for_callback(
      [](const char* name, std::uint32_t, std::uint64_t* id) {
        events += name;
        *id = 42;
      });
  Profiling::set_end_parallel_for_callback([](std::uint64_t id) { events += std::to_string(id); });
  weft::parallel_for("loop", weft::RangePolicy<weft::Serial>(0, 1), [](int) { events += ' '; });
  restart();
  CHECK(events == "loop 42");
  CHECK_FALSE(weft::detail::is_watched());
}

TEST_CASE("callbacks hear start-up and sections as they were called, unless they are paused") {
  events.clear();
  weft::finalize();
  Profiling::set_init_callback(
      [](int, std::uint64_t, std::uint32_t, Profiling::DeviceInfo*) { events += "init "; });
  Profiling::set_start_profile_section_callback([](std::uint32_t) { events += '<'; });
  Profiling::set_stop_profile_section_callback([](std::uint32_t) { events += '>'; });
  weft::initialize();
  {
    Profiling::ProfilingSection section("section");
    section.stop();
    section.start();
    Profiling::pause_tools();
    section.stop();
    Profiling::resume_tools();
    section.start();
  }
  restart();
  CHECK(events == "init ><<");
}
