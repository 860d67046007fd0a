// DebugDevice's memory. Its blocks lie in one mapping, which is closed while no queued work runs,
// so that the host faults even on a raw pointer.
#include <sys/mman.h>

#include <atomic>
#include <bit>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <vector>

#include "block_cache.hpp"
#include "debug/device.hpp"
#include "fail.hpp"
#include "host/topology.hpp"

namespace weft::detail::debug {
namespace {

constexpr std::size_t least_block = 256;

/// Blocks whose sizes are powers of two. Only the pages that a block uses take memory.
class Arena {
 public:
  struct Live {
    std::size_t bytes;
    const char* label;
  };

  char* take(std::size_t bytes) {
    if (base_ == nullptr) reserve();
    if (bytes > most_bytes_ - used_) return nullptr;
    const std::size_t size = size_for(bytes);
    std::vector<char*>& spare = spare_[size];
    if (spare.empty()) {
      const std::size_t alignment = std::min(size, huge_page_bytes);
      const std::size_t start = (top_ + alignment - 1) & -alignment;
      if (start + size > reserved_) return nullptr;
      spare.push_back(base_ + start);
      top_ = start + size;
    }
    char* const block = spare.back();
    spare.pop_back();
    live_[block] = {bytes, ""};
    used_ += bytes;
    return block;
  }

  void give(char* block) {
    const std::size_t bytes = live_.extract(block).mapped().bytes, size = size_for(bytes);
    used_ -= bytes;
    if (size >= huge_page_bytes) madvise(block, size, MADV_DONTNEED);
    spare_[size].push_back(block);
  }

  bool holds(const void* address) const {
    return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(base_) <
           top_;
  }

  Live* find(const void* address) {
    auto block = live_.upper_bound(static_cast<const char*>(address));
    if (block == live_.begin()) return nullptr;
    --block;
    return address < block->first + block->second.bytes ? &block->second : nullptr;
  }

  bool protect(int rights) const {
    const std::size_t bytes = (top_ + huge_page_bytes - 1) & -huge_page_bytes;
    return bytes == 0 || mprotect(base_, bytes, rights) == 0;
  }

 private:
  static std::size_t size_for(std::size_t bytes) {
    return std::bit_ceil(std::max(bytes, least_block));
  }

  /// Under a limit on the address space, it takes less.
  void reserve() {
    most_bytes_ = host_bytes();
    for (std::size_t bytes = std::bit_ceil(16 * most_bytes_); bytes > huge_page_bytes; bytes /= 4) {
      void* const mapping = mmap(nullptr, bytes + huge_page_bytes, PROT_NONE,
                                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
      if (mapping == MAP_FAILED) continue;
      base_ = static_cast<char*>(mapping) +
              (-reinterpret_cast<std::uintptr_t>(mapping) & (huge_page_bytes - 1));
      reserved_ = bytes;
#ifdef MADV_HUGEPAGE
      madvise(base_, bytes, MADV_HUGEPAGE);  // Opening and closing take time for each page.
#endif
      return;
    }
  }

  char* base_ = nullptr;
  std::size_t reserved_ = 0, top_ = 0, most_bytes_ = 0, used_ = 0;
  std::map<const char*, Live> live_;
  std::map<std::size_t, std::vector<char*>> spare_;
};

/// The one for shared and pinned memory stays open.
Arena& arena(Memory memory) {
  static auto* const both = new Arena[2];
  return both[memory == Memory::Device ? 0 : 1];
}

int accesses = 0;
struct sigaction earlier_action;

void report_fault(int signal, siginfo_t* fault, void* /*context*/) {
  if (!arena(Memory::Device).holds(fault->si_addr)) {
    if (debug_place == DebugPlace::Body)
      std::fprintf(stderr,
                   "DebugDevice followed a bad pointer%s: it may be a captured `this` or reference "
                   "whose object is gone\n",
                   in_running_kernel().c_str());
    sigaction(signal, &earlier_action, nullptr);
    earlier_action = {};  // The default, in case that handler passes the signal back.
    if (fault->si_code <= 0) std::raise(signal);  // A true fault comes again by itself.
    return;
  }
  if (const Arena::Live* const block = arena(Memory::Device).find(fault->si_addr))
    std::fprintf(stderr,
                 "View '%s' is in DebugDevice's memory, but the host touched it through a pointer: "
                 "copy it to a mirror\n",
                 block->label);
  else
    std::fputs("The host touched a freed or unused part of DebugDevice's memory\n", stderr);
  std::abort();
}

/// MPI or a test framework may have taken the signal since the last time.
void watch_faults() {
  struct sigaction action {
  }, found{};
  action.sa_sigaction = report_fault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  if (sigaction(SIGSEGV, &action, &found) == 0 && found.sa_sigaction != report_fault)
    earlier_action = found;
}

}  // namespace

Access::Access() : lock_(mutex()) {
  if (accesses++ == 0) arena(Memory::Device).protect(PROT_READ | PROT_WRITE);
}

Access::~Access() {
  if (--accesses == 0) arena(Memory::Device).protect(PROT_NONE);
}

void* allocate(Memory memory, std::size_t bytes) {
  const Access access;
  char* const block = arena(memory).take(bytes);
  if (block == nullptr) return nullptr;
  if (!arena(memory).protect(PROT_READ | PROT_WRITE)) {
    arena(memory).give(block);
    return nullptr;
  }
  if (memory == Memory::Device) watch_faults();
  return std::memset(block, poison, bytes);
}

void free(Memory memory, void* block) noexcept {
  const std::lock_guard lock(mutex());
  arena(memory).give(static_cast<char*>(block));
}

void name_block(Memory memory, const void* block, const char* label) {
  const std::lock_guard lock(mutex());
  arena(memory).find(block)->label = label;
}

bool holds(const void* address) {
  return arena(Memory::Device).holds(address) || arena(Memory::Managed).holds(address);
}

}  // namespace weft::detail::debug
