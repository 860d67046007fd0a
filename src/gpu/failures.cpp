// Turns the vendor's statuses into errors that name the kernel.
#include <atomic>
#include <cstring>
#include <map>
#include <new>
#include <weft/view/capture.hpp>

#include "fail.hpp"
#include "gpu/queue_state.hpp"

namespace weft::detail {
namespace {

thread_local char latest_kernel[96];
std::atomic<bool> failure_thrown = false;

}  // namespace

void check(vendor::Status status, const char* operation) {
  if (status == vendor::success) return;
  vendor::clear_error();
  // A kernel's fault spoils the GPU for good, and then every call fails with it.
  if (vendor::wait_for_device() == status) check_wait(status);
  fail(operation, " failed: ", vendor::describe(status));
}

void check_wait(vendor::Status status) {
  if (status == vendor::success) return;
  vendor::clear_error();
  failure_thrown = true;
  // A checked launch, which waits for its own kernel, names it as running.
  const std::string where = " in kernel " + quote(latest_kernel);
  fail("the GPU failed", where,
       where == in_running_kernel() ? ": " : " or an earlier one: ", vendor::describe(status));
}

void check_launch(vendor::Status status, const char* label) {
  if (status != vendor::success) check(status, ("launching kernel " + quote(label)).c_str());
  const std::size_t length = strnlen(label, sizeof latest_kernel - 1);
  std::memcpy(latest_kernel, label, length);
  latest_kernel[length] = '\0';
}

unsigned checked_blocks(const char* label, std::int64_t blocks) {
  if (blocks > vendor::max_blocks)
    fail("kernel ", quote(label), " needs ", blocks, " blocks, but a grid holds ",
         vendor::max_blocks);
  return static_cast<unsigned>(blocks);
}

bool gpu_failure_was_thrown() { return failure_thrown; }

const Counted* gpu_readable(const Counted* record) {
  if (record == nullptr) return nullptr;
  static std::mutex mutex;
  static auto& twins = *new std::map<std::string, const Counted*>;
  const std::lock_guard lock(mutex);
  const Counted*& twin = twins[record->label];
  if (twin == nullptr) {
    const std::size_t bytes = std::strlen(record->label) + 1;
    auto* const room = static_cast<char*>(gpu_allocate(Memory::Pinned, sizeof(Counted) + bytes));
    if (room == nullptr) return record;
    std::memcpy(room + sizeof(Counted), record->label, bytes);
    twin = new (room) Counted{0, room + sizeof(Counted)};
  }
  return twin;
}

}  // namespace weft::detail
