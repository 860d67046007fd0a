#include <thread>
#include <weft/base/atomic_update.hpp>

namespace weft::detail {
namespace {

struct alignas(64) Lock {  // A cache line each, so that unrelated objects do not contend.
  bool held = false;
};

Lock locks[1 << lock_bits];

}  // namespace

AddressLock::AddressLock(const void* address) noexcept : held_(&locks[lock_index(address)].held) {
  // A holder leaves within nanoseconds unless it lost its core; then it needs this one.
  constexpr int spins_before_yield = 200;
  while (__atomic_exchange_n(held_, true, __ATOMIC_ACQUIRE)) {
    for (int spins = 0; __atomic_load_n(held_, __ATOMIC_RELAXED);) {
      if (spins < spins_before_yield) {
        ++spins;
      } else {
        std::this_thread::yield();
      }
    }
  }
}

AddressLock::~AddressLock() { __atomic_store_n(held_, false, __ATOMIC_RELEASE); }

}  // namespace weft::detail
