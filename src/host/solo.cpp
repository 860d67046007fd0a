#include "host/solo.hpp"

#include <algorithm>
#include <bit>
#include <chrono>

namespace weft::detail {
namespace {

constexpr int launches_remembered = 1024;
constexpr int table_bits = 9;

struct Entry {
  std::uint64_t key = 0;
  SoloRecord record;
};

}  // namespace

std::int64_t ticks() {
#ifdef __x86_64__
  return static_cast<std::int64_t>(__builtin_ia32_rdtsc());
#else
  return std::chrono::steady_clock::now().time_since_epoch() / std::chrono::nanoseconds(1);
#endif
}

void SoloRecord::ran_on_threads(std::int64_t work, std::int64_t overhead) {
  if (launches_to_wait_ > 0)
    --launches_to_wait_;
  else if (work < overhead)
    credit_ = patience(overhead);
}

void SoloRecord::ran_alone(std::int64_t time, std::int64_t overhead) {
  credit_ = std::min(credit_ + overhead - time, launches_remembered * overhead);
  if (credit_ <= 0) launches_to_wait_ = launches_remembered;
}

SoloRecord& solo_record(const void* kernel, std::int64_t iterations) {
  // Not on the heap: kernels may still run while a thread's objects are destroyed.
  static thread_local Entry table[1 << table_bits];
  const std::uint64_t key = reinterpret_cast<std::uintptr_t>(kernel) * 64 +
                            std::bit_width(static_cast<std::uint64_t>(iterations));
  Entry& entry = table[key * 0x9E3779B97F4A7C15ULL >> (64 - table_bits)];
  if (entry.key != key) entry = {key, {}};
  return entry.record;
}

}  // namespace weft::detail
