// DebugDevice's kernels: their arguments, the order of their points, and what they may reach.
#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <memory>
#include <new>
#include <weft/backend/debug/launch.hpp>
#include <weft/view/capture.hpp>
#include <weft/view/view_errors.hpp>

#include "debug/device.hpp"
#include "fail.hpp"
#include "settings.hpp"

// Null unless AddressSanitizer is linked.
extern "C" __attribute__((weak)) void* __asan_get_current_fake_stack();  // NOLINT(*-reserved-*)

namespace weft::detail {
namespace {

/// A kernel's copy of an argument.
class Bytes {
 public:
  explicit Bytes(DebugArgument argument) : size_(argument.bytes) {
    const auto alignment = static_cast<std::align_val_t>(argument.alignment);
    data_.reset(::operator new(size_, alignment),
                [alignment](void* data) { ::operator delete(data, alignment); });
    std::memcpy(data_.get(), argument.data, size_);
  }
  const void* data() const { return data_.get(); }
  bool holds(std::uintptr_t address) const {
    return address - reinterpret_cast<std::uintptr_t>(data()) < size_;
  }

 private:
  std::shared_ptr<void> data_;
  std::size_t size_;
};

struct Running {
  const Bytes &body, &work;
  const Running* outer;
};

/// It lies on the stack, above all frames of its kernel.
thread_local const Running* running = nullptr;

std::uint64_t mix(std::uint64_t x) {
  x = (x ^ x >> 31) * 0x9E3779B97F4A7C15ULL;
  return (x ^ x >> 29) * 0xD6E8FEB86659FD93ULL >> 7;
}

}  // namespace

void launch_debug_kernel(Executor executor, const char* label, DebugKernel kernel,
                         DebugArgument body, DebugArgument work, bool wait) {
  debug::enqueue(executor, [kernel, name = std::string(label), own_body = Bytes(body),
                            own_work = Bytes(work)] {
    struct Scope {
      Running kernel;
      ~Scope() { running = kernel.outer; }
    } const scope{{own_body, own_work, running}};
    running = &scope.kernel;
    const RunningKernel named(name.c_str());
    try {
      kernel(name.c_str(), own_body.data(), own_work.data());
    } catch (const Error&) {
      throw;
    } catch (const std::exception& error) {
      fail("kernel ", quote(name.c_str()),
           " threw an exception, which a GPU cannot: ", error.what());
    }
  });
  if (wait) debug::wait(executor);
}

bool is_on_debug_device(const void* object) {
  const auto address = reinterpret_cast<std::uintptr_t>(object);
  if (running->body.holds(address) || running->work.holds(address) || debug::holds(object) ||
      debug::is_on_team_stack(object))
    return true;
  const void* const frame = __builtin_frame_address(0);
  if (!debug::is_on_team_stack(frame) && address > reinterpret_cast<std::uintptr_t>(frame) &&
      address < reinterpret_cast<std::uintptr_t>(running))
    return true;
  // AddressSanitizer may keep the kernel's variables off the stack.
  return __asan_get_current_fake_stack != nullptr && __asan_get_current_fake_stack() != nullptr;
}

void throw_view_on_host(const char* label) {
  fail("View ", quote(label), in_running_kernel(),
       " is reached through a pointer or reference to the host, such as a captured `this`: capture "
       "a copy of the View");
}

const Counted* gpu_readable(const Counted* record) {
  if (record == nullptr) return nullptr;
  static auto& twins = *new std::map<std::string, Counted>;
  const std::lock_guard lock(debug::mutex());
  auto& [label, twin] = *twins.try_emplace(record->label).first;
  twin = {0, label.c_str()};
  return &twin;
}

namespace debug {

Shuffle::Shuffle(std::int64_t count, std::uint64_t salt)
    : count_(count),
      mask_(std::bit_ceil(count_) - 1),
      key_(mix(mix(settings().debug_seed + 1) + salt)),
      shift_(std::popcount(mask_) / 2 + 1) {}

std::int64_t Shuffle::operator()(std::int64_t place) const {
  // Each step permutes [0, mask], so repeating them leads back below the count.
  auto x = static_cast<std::uint64_t>(place);
  do {
    for (const int bit : {0, 19, 38}) {
      x = (x * 0x9E3779B97F4A7C15ULL + (key_ >> bit)) & mask_;
      x ^= x >> shift_;
    }
  } while (x >= count_);
  return static_cast<std::int64_t>(x);
}

std::int64_t count_parts(std::int64_t count, bool reduction) {
  constexpr std::int64_t most_values = 256;
  return std::clamp<std::int64_t>(count, 1, reduction ? most_values : INT64_MAX);
}

void visit_points(const Loop& loop, std::int64_t parts, BoxVisitor visitor, const void* context) {
  const Stay stay(DebugPlace::Body);
  deal(loop.size(), parts, [&](std::int64_t part, std::int64_t point) {
    std::int64_t lower[max_rank], upper[max_rank];
    for (int n = 0; n < loop.rank; ++n) {
      const int d = loop.nth_axis(n);
      lower[d] = loop.begin[d] + point % loop.extent(d);
      upper[d] = lower[d] + 1;
      point /= loop.extent(d);
    }
    visitor(context, part, lower, upper);
  });
}

}  // namespace debug
}  // namespace weft::detail
