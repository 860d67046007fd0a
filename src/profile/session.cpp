// Who listens from initialize to finalize, and what they hear of memory.
#include <cstdlib>
#include <iostream>
#include <utility>

#include "profile/hooks.hpp"
#include "profile/profiler.hpp"
#include "profile/tools.hpp"

namespace weft::detail {

// True at first, so that even a program that never calls initialize asks once for the profiler.
bool watched = true;

namespace profile {
namespace {

struct Session {
  std::mutex mutex;
  bool asked = false;  // Whether WEFT_PROFILE has been read.
  std::shared_ptr<Profiler> profiler;
  // The epoch rises as a listener starts, which then hears only of allocations from that one on.
  unsigned epoch = 0, profiler_epoch = 0, tool_epoch = 0;

  void start_profiler() {
    asked = true;
    if (const ProfileSettings settings = profile_settings(); settings.on && !profiler) {
      profiler = std::make_shared<Profiler>(settings);
      profiler_epoch = ++epoch;
      [[maybe_unused]] static const bool registered = (report_at_exit(), true);
    }
    update_flag();
  }

  void update_flag() const {
    __atomic_store_n(&watched, profiler || !asked || has_callbacks(), __ATOMIC_RELAXED);
  }
};

/// Never destroyed, since static Views may be freed after everything else.
Session& session() {
  static Session& one = *new Session;
  return one;
}

void print_profile() noexcept {
  std::unique_lock lock(session().mutex);
  const std::shared_ptr<Profiler> profiler = std::exchange(session().profiler, nullptr);
  lock.unlock();
  if (!profiler) return;
  end_regions();
  std::cerr << profiler->finish() << std::flush;  // In one piece, among the output of other ranks.
}

}  // namespace

std::shared_ptr<Profiler> current_profiler() {
  if (!is_watched()) return nullptr;
  const std::lock_guard lock(session().mutex);
  if (!session().asked) session().start_profiler();
  return session().profiler;
}

void report_at_exit() { std::atexit(print_profile); }

void update_watched() noexcept {
  const std::lock_guard lock(session().mutex);
  session().update_flag();
}

}  // namespace profile

using profile::callbacks, profile::session;

void start_watching() {
  const std::lock_guard lock(session().mutex);
  session().start_profiler();
}

void load_tool(const ToolSettings& tool) {
  if (!profile::open_tool(tool)) return;
  const std::lock_guard lock(session().mutex);
  session().tool_epoch = ++session().epoch;
}

void stop_watching() noexcept {
  profile::close_tool();
  profile::print_profile();
  const std::lock_guard lock(session().mutex);
  session().tool_epoch = 0;
  session().update_flag();
}

unsigned report_allocation(Memory memory, const char* label, const void* data, std::size_t bytes) {
  if (const auto profiler = profile::current_profiler())
    profiler->allocate(memory, label, bytes, !profile::is_in_weft());
  profile::tell(callbacks.allocate_data, profile::handle_of(memory), label, data, bytes);
  const std::lock_guard lock(session().mutex);
  return session().epoch;
}

void report_deallocation(Memory memory, const char* label, const void* data, std::size_t bytes,
                         unsigned epoch) noexcept {
  std::unique_lock lock(session().mutex);
  const auto profiler = epoch >= session().profiler_epoch ? session().profiler : nullptr;
  const bool tool_knows_it = epoch >= session().tool_epoch;
  lock.unlock();
  if (profiler) profiler->free(memory, label, bytes);
  if (tool_knows_it)
    profile::tell(callbacks.deallocate_data, profile::handle_of(memory), label, data, bytes);
}

void report_dual_view(const ViewInfo& device, bool modified, bool on_device) {
  profile::tell(modified ? callbacks.dual_view_modify : callbacks.dual_view_sync, device.label,
                device.layout.data, on_device);
}

}  // namespace weft::detail
