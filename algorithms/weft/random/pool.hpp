// Pools, which lend each running thread a generator of its own.
#pragma once

#include <weft/backend/host/threads.hpp>
#include <weft/base/atomic.hpp>
#include <weft/random/xorshift.hpp>
#include <weft/view.hpp>

namespace weft {
namespace detail {

/// Throws Error unless a pool can have this many states.
void require_state_count(std::uint64_t count);
[[noreturn]] void throw_no_such_state(std::int64_t index, std::size_t count);

/// Gives the words of a pool's states, one after another, as Kokkos's seeding does.
class PoolSeeder {
 public:
  explicit PoolSeeder(std::uint64_t seed);
  std::uint64_t next_word();

 private:
  XorShift64 engine_;
};

/// Copies of a pool share its states.
template <class Lent>
class RandomPool {
 public:
  using generator_type = Lent;
  using device_type = typename Lent::device_type::device_type;
  using execution_space = typename device_type::execution_space;

  /// It has no states until it is assigned to, or init() is called.
  RandomPool() = default;
  /// By default it has a state for each thread that can run at once. All constructors wait.
  RandomPool(std::uint64_t seed) : RandomPool(execution_space(), seed) {}
  RandomPool(std::uint64_t seed, std::uint64_t count)
      : RandomPool(execution_space(), seed, count) {}
  RandomPool(const execution_space& space, std::uint64_t seed)
      : RandomPool(space, seed, detail::concurrency(executor_of(space))) {}
  RandomPool(const execution_space& space, std::uint64_t seed, std::uint64_t count)
      : fills_("random pool"), key_(split_mix(seed, 1)) {
    require_state_count(count);
    slots_ = Slots(weft::view_alloc(space, WithoutInitializing, "random pool"), count);
    const auto host = weft::create_mirror_view(WithoutInitializing, slots_);
    PoolSeeder seeder(seed);
    for (std::uint64_t i = 0; i < count; ++i) {
      host(i) = Slot{};
      for (std::uint64_t& word : host(i).engine.word) word = seeder.next_word();
    }
    weft::deep_copy(space, slots_, host);
    space.fence();
  }

  void init(std::uint64_t seed, std::uint64_t count) { *this = RandomPool(seed, count); }

  /// A generator that no other thread has. It never waits: a host thread takes the state of its
  /// rank, and if that is held, or on a GPU, a stream that was never handed out before.
  WEFT_FORCEINLINE_FUNCTION Lent get_state() const {
    const auto count = static_cast<std::uint32_t>(slots_.size());
    if (count == 0) fail_index(0);
#ifdef WEFT_ON_DEVICE
    // A block shares a counter, so that the compiler makes one atomic serve a whole warp.
    const std::uint32_t own = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
#else
    const auto own = static_cast<std::uint32_t>(worker_rank);
    if (own < count && __atomic_exchange_n(&slots_(own).held, 1U, __ATOMIC_ACQUIRE) == 0)
      return Lent(slots_(own).engine, own);
#endif
    const std::uint32_t index = own % count;
    const std::uint64_t turn = weft::atomic_fetch_inc(&slots_(index).streams_begun);
    return Lent(split_mix(key_, turn * count + index));
  }

  /// The generator of one state. Requires: no other thread uses that state meanwhile.
  WEFT_FUNCTION Lent get_state(std::int64_t index) const {
    if (static_cast<std::uint64_t>(index) >= slots_.size()) fail_index(index);
    return Lent(slots_(index).engine, index);
  }

  /// Stores the generator's progress, so that the next holder of its state goes on from there.
  WEFT_FORCEINLINE_FUNCTION void free_state(const Lent& generator) const {
    if (generator.index_ < 0) return;
    if (static_cast<std::uint64_t>(generator.index_) >= slots_.size()) fail_index(generator.index_);
    Slot& slot = slots_(generator.index_);
    slot.engine = generator.engine_;
    WEFT_IF_ON_HOST((__atomic_store_n(&slot.held, 0U, __ATOMIC_RELEASE);))
  }

  /// A new key for each fill_random. It comes from the host, so a GPU need not be waited for.
  std::uint64_t next_fill_key() const {
    if (slots_.size() == 0) fail_index(0);
    return split_mix(~key_, weft::atomic_fetch_inc(fills_.data()));
  }

 private:
  /// On the host, no two share a cache line.
  struct alignas(runs_on_gpu<execution_space> ? 8 : 128) Slot {
    using weft_thread_state = Slot;
    typename Lent::engine_type engine;
    std::uint64_t streams_begun;
    unsigned held;
  };
  using Slots = View<Slot*, device_type>;

  [[noreturn]] WEFT_FORCEINLINE_FUNCTION void fail_index(
      [[maybe_unused]] std::int64_t index) const {
#ifdef WEFT_ON_DEVICE
    weft::abort("random pool: it has no such state");
#else
    throw_no_such_state(index, slots_.size());
#endif
  }

  Slots slots_;
  View<std::uint64_t, HostSpace> fills_;
  std::uint64_t key_ = 0;
};

}  // namespace detail

template <class DeviceType = DefaultExecutionSpace>
class Random_XorShift64_Pool : public detail::RandomPool<Random_XorShift64<DeviceType>> {
 public:
  using detail::RandomPool<Random_XorShift64<DeviceType>>::RandomPool;
};

template <class DeviceType = DefaultExecutionSpace>
class Random_XorShift1024_Pool : public detail::RandomPool<Random_XorShift1024<DeviceType>> {
 public:
  using detail::RandomPool<Random_XorShift1024<DeviceType>>::RandomPool;
};

}  // namespace weft
