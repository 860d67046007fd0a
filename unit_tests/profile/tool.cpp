// A Kokkos tool that prints what it hears. It uses no header of Weft's, as a real one would not.
#include <cstdint>
#include <iostream>

namespace {

struct Space {
  char name[64];
};
struct Actions {
  void (*fence)(std::uint32_t);
  void (*padding[31])();
};

std::uint64_t latest_id = 0;

template <class... Parts>
void say(const Parts&... parts) {
  (std::cerr << ... << parts) << "; ";
}

void begin(const char* kind, const char* name, std::uint32_t device, std::uint64_t* id) {
  say(kind, ' ', name, " on ", device >> 24, " as ", *id = ++latest_id);
}

}  // namespace

extern "C" {

void kokkosp_init_library(int, std::uint64_t version, std::uint32_t, void*) {
  latest_id = 0;
  say("init ", version);
}
void kokkosp_finalize_library() { say("finalize"); }
void kokkosp_request_tool_settings(std::uint32_t, bool*) { say("settings"); }
void kokkosp_provide_tool_programming_interface(std::uint32_t, Actions actions) {
  actions.fence(0);
  say("actions");
}
void kokkosp_print_help(char*) { say("help"); }
void kokkosp_parse_args(int argc, char** argv) {
  if (argc == 3) say("args ", argv[1], ' ', argv[2]);
}

#define KERNEL(symbol, kind)                                                               \
  void kokkosp_begin_##symbol(const char* name, std::uint32_t device, std::uint64_t* id) { \
    begin(kind, name, device, id);                                                         \
  }                                                                                        \
  void kokkosp_end_##symbol(std::uint64_t id) { say("end ", id); }
KERNEL(parallel_for, "for")
KERNEL(parallel_reduce, "reduce")
KERNEL(parallel_scan, "scan")
KERNEL(fence, "fence")

void kokkosp_push_profile_region(const char* name) { say("push ", name); }
void kokkosp_pop_profile_region() { say("pop"); }
void kokkosp_profile_event(const char* name) { say("event ", name); }
void kokkosp_declare_metadata(const char* key, const char* value) { say(key, '=', value); }

void kokkosp_create_profile_section(const char* name, std::uint32_t* id) {
  *id = 9;
  say("section ", name);
}
void kokkosp_start_profile_section(std::uint32_t id) { say("start ", id); }
void kokkosp_stop_profile_section(std::uint32_t id) { say("stop ", id); }
void kokkosp_destroy_profile_section(std::uint32_t id) { say("destroy ", id); }

void kokkosp_allocate_data(Space space, const char* label, const void*, std::uint64_t bytes) {
  say("+ ", space.name, ' ', label, ' ', bytes);
}
void kokkosp_deallocate_data(Space space, const char* label, const void*, std::uint64_t bytes) {
  say("- ", space.name, ' ', label, ' ', bytes);
}
void kokkosp_begin_deep_copy(Space to, const char* to_label, const void*, Space from,
                             const char* from_label, const void*, std::uint64_t bytes) {
  say("copy ", to.name, ' ', to_label, ' ', from.name, ' ', from_label, ' ', bytes);
}
void kokkosp_end_deep_copy() { say("end copy"); }
void kokkosp_dual_view_modify(const char* label, const void*, bool on_device) {
  say("modify ", label, ' ', on_device);
}
void kokkosp_dual_view_sync(const char* label, const void*, bool on_device) {
  say("sync ", label, ' ', on_device);
}
}
