#include <memory>

#include "support/test.hpp"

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
