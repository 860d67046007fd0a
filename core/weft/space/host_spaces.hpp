// Serial, OpenMP and Threads: three ways to get host threads, behind one set of loops.
#pragma once

#include <iosfwd>
#include <weft/base/error.hpp>
#include <weft/space/spaces.hpp>

namespace weft {
namespace detail {

/// Returns `threads`, or throws Error unless it is a usable count.
int checked_thread_count(const char* source, long long threads);
/// A wait that the program asked for, and of which the profiler and tools hear.
void fence(Executor executor, Label label);
void print_instance(std::ostream& out, const char* name, Executor executor);

/// See backend/host/threads.hpp.
extern __thread int worker_rank;

template <class Self, Backend Kind>
class HostInstance : Kokkos::WeftAssociated<Self> {
 public:
  using execution_space = Self;
  using memory_space = HostSpace;
  using device_type = Device<Self, HostSpace>;
  using scratch_memory_space = ScratchMemorySpace<Self>;
  using array_layout = LayoutRight;
  using size_type = HostSpace::size_type;
  static constexpr Backend backend = Kind;

  HostInstance() = default;
  /// An instance with its own number of threads.
  explicit HostInstance(int threads) : threads_(checked_thread_count(Self::name(), threads)) {}

#ifdef WEFT_STATIC_CONCURRENCY
  /// As in Kokkos 3: the default instance's, whichever is asked. So Weft itself never calls this.
  static int concurrency() { return detail::concurrency(Executor{Kind}); }
#else
  int concurrency() const { return detail::concurrency(executor_of(*this)); }
#endif
  /// Host loops are complete when they return, so it waits for nothing.
  void fence(Label label = {}) const { detail::fence(executor_of(*this), label); }
  void print_configuration(std::ostream& out, bool /*verbose*/ = false) const {
    print_instance(out, Self::name(), executor_of(*this));
  }

  /// Kokkos's name for the calling thread's rank in a loop. Members cannot be added from outside.
  WEFT_FUNCTION static int impl_hardware_thread_id() noexcept {
    WEFT_IF_ON_HOST((if (Kind != Backend::Serial) return worker_rank;))
    return 0;
  }

  friend bool operator==(const HostInstance& a, const HostInstance& b) {
    return a.threads_ == b.threads_;
  }
  friend Executor executor_of(const HostInstance& space) { return {Kind, space.threads_}; }

 private:
  int threads_ = 0;
};

}  // namespace detail

/// Asks for a Serial instance that takes no turns with the default one.
struct NewInstance {};

/// The calling thread, in strict order.
class Serial : public detail::HostInstance<Serial, detail::Backend::Serial> {
 public:
  Serial() = default;
  explicit Serial(NewInstance) : HostInstance(1) {}
  static constexpr const char* name() { return "Serial"; }
};

#ifdef WEFT_ENABLE_OPENMP
/// The threads of the OpenMP runtime, shared with the application's own parallel regions.
class OpenMP : public detail::HostInstance<OpenMP, detail::Backend::OpenMP> {
 public:
  using HostInstance::HostInstance;
  static constexpr const char* name() { return "OpenMP"; }
};
#endif

/// Weft's own pool of threads.
class Threads : public detail::HostInstance<Threads, detail::Backend::Threads> {
 public:
  using HostInstance::HostInstance;
  static constexpr const char* name() { return "Threads"; }
};

}  // namespace weft
