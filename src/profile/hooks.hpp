// What the rest of src/ tells the profiler, tools and callbacks, beyond <weft/dispatch/watch.hpp>.
#pragma once

#include <cstddef>
#include <weft/dispatch/watch.hpp>

namespace weft::detail {

struct ToolSettings;

/// Starts the profiler, if WEFT_PROFILE asks for it. Throws Error if its value is bad.
void start_watching();
/// Says so on standard error if the tool cannot be loaded, and goes on without it.
void load_tool(const ToolSettings& tool);
/// Prints the profile, finalizes the tool and removes all callbacks.
void stop_watching() noexcept;

/// Pass what it returns to report_deallocation, or 0 for an allocation that was not reported. Then
/// neither the profiler nor a tool hears of the end of one that began before it did.
unsigned report_allocation(Memory memory, const char* label, const void* data, std::size_t bytes);
void report_deallocation(Memory memory, const char* label, const void* data, std::size_t bytes,
                         unsigned epoch) noexcept;

/// The filling of a new View with zeros.
struct FreshView {
  const ViewInfo& view;
};
Span* open_span(Executor executor, FreshView fresh);

struct Wait {
  const char* label;
};
Span* open_span(Executor executor, Wait wait);

/// Whether the calling thread is launching a GPU loop that the profiler times. If so, the other two
/// go right around the vendor's launch, so that the time holds none of the host's work.
bool times_kernel();
void before_kernel();
void after_kernel();

}  // namespace weft::detail
