// What a GPU launch needs of the compiled runtime, for the emulated GPU.
#include "vendor.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <exception>
#include <utility>
#include <vector>
#include <weft/backend/gpu/team_plan.hpp>

// The real tiling, which the host's library lacks.
#include "gpu/tiling.cpp"  // NOLINT(bugprone-suspicious-include)

namespace weft::detail {

/// What a team's kernel declares as `extern __shared__`. g++ 12 calls its initialiser even if there
/// is none, so it has one that is not constant.
alignas(64) thread_local char fast_scratch[16 << 10] = {static_cast<char>(blockIdx.x)};

/// As on a GPU, the buffers keep what earlier launches left in them.
struct GpuQueue {
  unsigned ticket = 0, counter = 0;
  std::vector<TicketedWord> buffer, board, mailbox;
};

namespace {

TicketedWord* reserve(std::vector<TicketedWord>& buffer, std::size_t words) {
  buffer.resize(std::max(buffer.size(), words));
  return buffer.data();
}

}  // namespace

GpuQueue& activate(Executor) {
  static GpuQueue queue;
  return queue;
}

/// One multiprocessor, so that a small loop fills it.
const Kernel& inspect(const GpuQueue&, const char*, const void*, unsigned threads) {
  static Kernel kernel;
  return kernel = {threads, 1, emulator::registers, emulator::resident_blocks, false, threads / 2};
}

unsigned checked_blocks(const char* label, std::int64_t blocks) {
  if (blocks > vendor::max_blocks) fail("kernel ", quote(label), " has ", blocks, " blocks");
  return static_cast<unsigned>(blocks);
}

Workspace::Workspace(GpuQueue& queue) : queue_(queue), ticket_(++queue.ticket) {}

Workspace::~Workspace() {
  if (std::exchange(queue_.counter, 0) != 0 && std::uncaught_exceptions() == 0)
    abort_process("a kernel has not left its counter 0");
}

unsigned* Workspace::counter() { return &queue_.counter; }
void* Workspace::buffer(std::size_t bytes) { return reserve(queue_.buffer, bytes / 8 + 1); }
TicketedWord* Workspace::board(std::size_t words) { return reserve(queue_.board, words); }
TicketedWord* Workspace::mailbox(std::size_t words) { return reserve(queue_.mailbox, words); }

void Workspace::receive(void* value, std::size_t bytes) {
  for (std::size_t done = 0; done < bytes; done += 4) {
    const TicketedWord word = queue_.mailbox[done / 4];
    if (word >> 32 != ticket_) fail("the kernel ended, and has not posted its value");
    const auto payload = static_cast<unsigned>(word);
    std::memcpy(static_cast<char*>(value) + done, &payload, std::min<std::size_t>(4, bytes - done));
  }
}

TeamPlan plan_teams(const League& league, Workspace&, unsigned most_blocks) {
  const auto lanes = static_cast<unsigned>(league.vector_length);
  return {
      {std::min<unsigned>(league.size, most_blocks), league.team_size * lanes, league.scratch(0)},
      league.size,
      std::countr_zero(lanes),
      nullptr,
      0};
}

void admit_teams(const League& league, const void*, const Grid& grid, unsigned) {
  if (grid.shared_bytes > sizeof fast_scratch || league.scratch(1) > 0)
    fail("the emulated GPU has ", sizeof fast_scratch, " bytes of scratch, all at level 0");
}

std::size_t room_for_scratch(Executor, std::size_t) { return sizeof fast_scratch; }

}  // namespace weft::detail
