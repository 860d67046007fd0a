// Regions, sections and marks, for the profiler, the tool and Nsight.
#include <map>
#include <utility>
#include <weft/dispatch/watch.hpp>
#include <weft/space/profiling.hpp>

#include "profile/profiler.hpp"
#include "profile/tools.hpp"

#if defined(WEFT_ENABLE_CUDA) && __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
#define WEFT_NVTX(call) call
#else
#define WEFT_NVTX(call)
#endif

namespace weft {

using namespace detail::profile;

namespace {

/// Deeper regions count as part of the one around them, so that a missing pop costs no memory.
constexpr std::int64_t deepest_region = 64;

struct Region {
  Region* outer;
  std::int64_t depth;
  std::shared_ptr<Profiler> profiler;
  Call call;
};

// No destructors: the profile may be printed after those of the main thread have run.
thread_local std::int64_t open_regions = 0;
thread_local Region* innermost = nullptr;

void end_region() {
  const std::unique_ptr<Region> region(innermost);
  innermost = region->outer;
  region->profiler->end(region->call);
}

struct Section {
  std::string name;
  std::uint32_t tool_id = 0;
  bool tool_knows_it = false, running = false;
  std::uint64_t range = 0;
  std::shared_ptr<Profiler> profiler;
  Call call;

  // A tool hears each call as it was made. The profiler and Nsight get spans that always end.
  void start() {
    end_span();
    profiler = current_profiler();
    running = true;
    WEFT_NVTX(range = nvtxRangeStartA(name.c_str()));
    if (tool_knows_it) tell(callbacks.start_profile_section, tool_id);
    if (profiler) call = profiler->begin({Kind::Section, name.c_str()}, nullptr);
  }

  void stop() {
    end_span();
    if (tool_knows_it) tell(callbacks.stop_profile_section, tool_id);
  }

  void end_span() {
    if (!std::exchange(running, false)) return;
    if (profiler) std::exchange(profiler, nullptr)->end(call);
    WEFT_NVTX(nvtxRangeEnd(range));
  }
};

struct Sections {
  std::mutex mutex;
  std::uint32_t latest_id = 0;
  std::map<std::uint32_t, Section> by_id;
};

/// Never destroyed, since a section may be a static object.
Sections& sections() {
  static Sections& all = *new Sections;
  return all;
}

/// Returns whether there is such a section.
template <class Action>
bool with_section(std::uint32_t id, const Action& action) {
  const std::lock_guard lock(sections().mutex);
  const auto found = sections().by_id.find(id);
  if (found == sections().by_id.end()) return false;
  action(found->second);
  return true;
}

}  // namespace

const Node* detail::profile::current_region(const Profiler& profiler) {
  return innermost != nullptr && innermost->profiler.get() == &profiler ? innermost->call.node
                                                                        : nullptr;
}

void detail::profile::end_regions() noexcept {
  while (innermost != nullptr) end_region();
}

namespace Profiling {

void pushRegion(detail::Label name) {
  const std::shared_ptr<Profiler> profiler = current_profiler();
  ++open_regions;
  WEFT_NVTX(nvtxRangePushA(name.text));
  fence_and_tell(callbacks.push_profile_region, name.text);
  if (!profiler || open_regions > deepest_region) return;
  const Call call = profiler->begin({Kind::Region, name.text}, current_region(*profiler));
  innermost = new Region{innermost, open_regions, profiler, call};
}

void popRegion() noexcept {
  if (open_regions == 0) return;
  if (innermost != nullptr && innermost->depth == open_regions) end_region();
  --open_regions;
  fence_and_tell(callbacks.pop_profile_region);
  WEFT_NVTX(nvtxRangePop());
}

void markEvent(detail::Label name) {
  WEFT_NVTX(nvtxMarkA(name.text));
  tell(callbacks.profile_event, name.text);
  if (const auto profiler = current_profiler()) profiler->mark(name.text, "");
}

void declareMetadata(detail::Label key, detail::Label value) {
  tell(callbacks.declare_metadata, key.text, value.text);
  if (const auto profiler = current_profiler()) profiler->mark(key.text, value.text);
}

bool profileLibraryLoaded() { return current_profiler() || has_callbacks(); }

void createProfileSection(detail::Label name, std::uint32_t* id) {
  Section section;
  section.name = name.text;
  section.tool_knows_it = has_callbacks();
  tell(callbacks.create_profile_section, name.text, &section.tool_id);
  const std::lock_guard lock(sections().mutex);
  *id = ++sections().latest_id;
  sections().by_id[*id] = std::move(section);
}

void startSection(std::uint32_t id) {
  if (!with_section(id, [](Section& section) { section.start(); }))
    throw Error("startSection: no section has the id " + std::to_string(id));
}

void stopSection(std::uint32_t id) noexcept {
  with_section(id, [](Section& section) { section.stop(); });
}

void destroyProfileSection(std::uint32_t id) noexcept {
  with_section(id, [id](Section& section) {
    section.end_span();
    if (section.tool_knows_it) tell(callbacks.destroy_profile_section, section.tool_id);
    sections().by_id.erase(id);
  });
}

}  // namespace Profiling
}  // namespace weft
