// Tells the profiler and the tool of each launch, copy and wait.
#include <algorithm>
#include <weft/backend/host/threads.hpp>
#include <weft/policy/team_policy.hpp>

#include "fail.hpp"
#include "profile/advice.hpp"
#include "profile/hooks.hpp"
#include "profile/names.hpp"
#include "profile/profiler.hpp"
#include "profile/tools.hpp"

namespace weft::detail {

using namespace profile;

struct Span {
  Span* outer = nullptr;
  Kind kind = Kind::For;
  Executor executor;
  std::uint64_t tool_id = 0;

  std::shared_ptr<Profiler> profiler;
  Call call;
  bool times_each_launch = false, gpu_has_time = false;
#ifdef WEFT_ENABLE_GPU
  std::unique_ptr<Interval> interval;
#endif

  std::unique_ptr<Launch> launch;  ///< Not null if the Views were asked for.
  const Loop* loop = nullptr;

  bool on_gpu() const { return is_gpu(executor); }
};

namespace {

/// Only a functor that holds a whole program's state has more.
constexpr std::size_t most_views = 256;

thread_local Span* innermost = nullptr;

/// Host work inside a kernel counts as part of it, and so does all work inside a copy.
bool is_part_of_another(Executor executor) {
  return is_in_weft() || (!is_gpu(executor) && (innermost || worker_rank != 0));
}

void start_gpu_time([[maybe_unused]] Span& span) {
#ifdef WEFT_ENABLE_GPU
  span.interval = span.profiler->begin_on_gpu(span.call, span.executor);
#endif
}

void stop_gpu_time([[maybe_unused]] Span& span) {
#ifdef WEFT_ENABLE_GPU
  if (!span.interval) return;
  span.profiler->end_on_gpu(std::move(span.interval), span.executor);
  span.gpu_has_time = true;
#endif
}

/// `tell_tool(span)` makes the tool's begin call. A loop, for which `capture` is
/// given, is timed around the vendor's launch, and any other GPU work as a whole.
template <class Tell>
Span* open(const Activity& activity, Capture* capture, const Tell& tell_tool) {
  std::shared_ptr<Profiler> profiler = current_profiler();
  std::unique_ptr<Span, void (*)(Span*)> span(new Span, close_span);
  span->outer = std::exchange(innermost, span.get());
  span->kind = activity.kind;
  span->executor = activity.executor;
  tell_tool(*span);
  if (!profiler) return span.release();

  span->call = profiler->begin(activity, current_region(*profiler));
  span->profiler = std::move(profiler);
  span->times_each_launch = capture != nullptr && span->on_gpu();
  if (capture != nullptr && span->call.is_largest) {
    span->launch = std::make_unique<Launch>();
    span->launch->loop.rank = 0;
    span->launch->loop.executor = activity.executor;
    capture->witness = span.get();
  }
  if (capture == nullptr && span->on_gpu() && span->kind != Kind::Wait) start_gpu_time(*span);
  return span.release();
}

Span* open_kernel(Pattern pattern, const char* label, const std::type_info* type, Executor executor,
                  double iterations, Capture* capture) {
  if (is_part_of_another(executor)) return nullptr;
  const char* const name = *label != '\0' ? label : name_of(type);
  const auto& callback = pattern == Pattern::For      ? callbacks.begin_parallel_for
                         : pattern == Pattern::Reduce ? callbacks.begin_parallel_reduce
                                                      : callbacks.begin_parallel_scan;
  return open(
      {static_cast<Kind>(pattern), name, name_of(executor.backend), iterations, executor, type},
      capture,
      [&](Span& span) { fence_and_tell(callback, name, device_word(executor), &span.tool_id); });
}

double bytes_of(const PhysicalLayout& layout) {
  return static_cast<double>(layout.size()) * static_cast<double>(layout.element_size);
}

bool crosses_bus(Memory a, Memory b) {
  const auto is_host = [](Memory memory) {
    return memory == Memory::Host || memory == Memory::Pinned;
  };
  return (a == Memory::Device && is_host(b)) || (b == Memory::Device && is_host(a));
}

/// The host times a copy, unless it runs in the order of a stream.
Executor timer_of(const Executor* order, Memory to, Memory from) {
  return order != nullptr && (to != Memory::Host || from != Memory::Host) ? *order : Executor{};
}

void end_for_tool(const Span& span) {
  switch (span.kind) {
    case Kind::For:
    case Kind::Zero:
      return fence_and_tell(callbacks.end_parallel_for, span.tool_id);
    case Kind::Reduce:
      return fence_and_tell(callbacks.end_parallel_reduce, span.tool_id);
    case Kind::Scan:
      return fence_and_tell(callbacks.end_parallel_scan, span.tool_id);
    case Kind::Wait:
      return tell(callbacks.end_fence, span.tool_id);
    default:
      return fence_and_tell(callbacks.end_deep_copy);
  }
}

}  // namespace

bool profile::is_in_weft() {
  return innermost != nullptr && (innermost->on_gpu() || !is_kernel(innermost->kind));
}

Span* open_span(Pattern pattern, const std::type_info* type, const Loop& loop, bool states_order,
                Capture& capture) {
  Span* const span = open_kernel(pattern, loop.label, type, loop.executor,
                                 static_cast<double>(loop.size()), &capture);
  if (span != nullptr && span->launch) {
    span->loop = &loop;
    // Only for these does a launch try both orders, where extents leave a doubt.
    const bool may_be_tried = pattern == Pattern::For && loop.executor.backend != Backend::Serial &&
                              settings().follow_layout;
    span->launch->order = !may_be_tried ? Order::Fixed : states_order ? Order::Stated : Order::Free;
  }
  return span;
}

Span* open_span(Pattern pattern, const std::type_info* type, const League& league,
                Capture& capture) {
  return open_kernel(pattern, league.label, type, league.executor,
                     static_cast<double>(league.size) * league.team_size, &capture);
}

Span* open_span(const char* label, Executor executor, std::size_t items) {
  return open_kernel(Pattern::For, label, nullptr, executor, static_cast<double>(items), nullptr);
}

Span* open_span(const Executor* order, const ViewInfo& dst, const ViewInfo* src) {
  const ViewInfo scalar{{}, Memory::Host, "Scalar"};
  const ViewInfo& from = src != nullptr ? *src : scalar;
  const Executor executor = timer_of(order, dst.memory, from.memory);
  if (is_part_of_another(executor)) return nullptr;
  // A value that is assigned to all elements comes as a View of one, with strides of 0.
  const bool fills = src == nullptr || (from.layout.span() == 1 && dst.layout.size() > 1);
  const std::string name = fills ? dst.label : quote(dst.label) + " <- " + quote(from.label);
  std::string place = name_of(dst.memory);
  if (!fills) place.append(" <- ").append(name_of(from.memory));
  const auto address = [](const ViewInfo& view) {
    return reinterpret_cast<std::uintptr_t>(view.layout.data);
  };
  const Activity activity{.kind = fills ? Kind::Fill : Kind::Copy,
                          .name = name.c_str(),
                          .place = place.c_str(),
                          .amount = bytes_of(dst.layout),
                          .executor = executor,
                          .crosses_spaces = crosses_bus(dst.memory, from.memory),
                          .changes_layout = !dst.layout.same_order(from.layout),
                          .addresses = 31 * address(dst) + address(from)};
  return open(activity, nullptr, [&](Span&) {
    fence_and_tell(callbacks.begin_deep_copy, handle_of(dst.memory), dst.label, dst.layout.data,
                   handle_of(from.memory), from.label, from.layout.data,
                   static_cast<std::uint64_t>(activity.amount));
  });
}

Span* open_span(Executor executor, FreshView fresh) {
  const ViewInfo& view = fresh.view;
  const Executor timer = timer_of(&executor, view.memory, view.memory);
  if (is_part_of_another(timer)) return nullptr;
  const Activity activity{Kind::Zero, view.label, name_of(view.memory), bytes_of(view.layout),
                          timer};
  return open(activity, nullptr, [&](Span& span) {
    const std::string name = std::string("weft::View::initialization [") + view.label + ']';
    fence_and_tell(callbacks.begin_parallel_for, name.c_str(), device_word(executor),
                   &span.tool_id);
  });
}

Span* open_span(Executor executor, Wait wait) {
  if (is_part_of_another(executor)) return nullptr;
  const char* const name = *wait.label != '\0' ? wait.label : "fence";
  return open({Kind::Wait, name}, nullptr, [&](Span& span) {
    tell(callbacks.begin_fence, name, device_word(executor), &span.tool_id);
  });
}

void close_span(Span* span) noexcept {
  const std::unique_ptr<Span> owner(span);
  if (Profiler* const profiler = span->profiler.get()) {
    try {
      stop_gpu_time(*span);
    } catch (const Error& error) {
      profiler->warn(error.what());
    }
    profiler->end(span->call, span->gpu_has_time);
    if (span->launch) {
      if (span->loop != nullptr) span->launch->loop = *span->loop;
      profiler->note_layouts(span->call, inspect_layouts(*span->launch));
    }
  }
  end_for_tool(*span);
  innermost = span->outer;
}

void note_view(Span& witness, const Counted* record, Memory memory, std::size_t bytes,
               const PhysicalLayout* layout) {
  std::vector<CapturedView>& views = witness.launch->views;
  const bool reachable = can_access(witness.executor.backend, memory);
  if (!reachable || views.size() == most_views) return;
  CapturedView view{record != nullptr ? record->label : "", static_cast<double>(bytes),
                    layout != nullptr ? *layout : PhysicalLayout()};
  // nvcc copies the captures of a lambda twice.
  const auto is_same = [&](const CapturedView& other) {
    return other.label == view.label && other.bytes == view.bytes &&
           std::equal(other.layout.stride, other.layout.stride + max_rank, view.layout.stride);
  };
  if (std::none_of(views.begin(), views.end(), is_same)) views.push_back(std::move(view));
}

bool times_kernel() { return innermost != nullptr && innermost->times_each_launch; }
void before_kernel() { start_gpu_time(*innermost); }
void after_kernel() { stop_gpu_time(*innermost); }

}  // namespace weft::detail
