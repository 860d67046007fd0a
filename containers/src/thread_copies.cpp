#include <algorithm>
#include <mutex>
#include <weft/machine.hpp>
#include <weft/scatter_view/thread_copies.hpp>
#include <weft/view/elements.hpp>

#include "copy/host.hpp"

namespace weft::detail {
namespace {

std::mutex mutex;

/// A kernel is about to use the copies, so they bypass the cache only if together they overflow it.
copy::Stores stores_for_copies(copy::Index bytes) {
  if (copy::stores_for(bytes) == copy::Stores::Cached) return copy::Stores::Cached;
  static const std::size_t last_cache = [] {
    const std::vector<CacheInfo> caches = host_info().caches;
    return caches.empty() ? 0 : caches.back().bytes * caches.back().instances;
  }();
  return static_cast<std::size_t>(bytes) <= last_cache ? copy::Stores::Cached
                                                       : copy::Stores::Streaming;
}

void fill_copy(const ViewInfo& view, const std::string& identity) {
  copy::Plan plan;
  plan.from = plan.to = static_cast<std::byte*>(const_cast<void*>(view.layout.data));
  plan.run = static_cast<copy::Index>(view.layout.span() * identity.size());
  if (plan.run == 0) return;
  const auto* const value = reinterpret_cast<const std::byte*>(identity.data());
  copy::host_fill(Executor{Backend::Serial}, plan, {value, std::ssize(identity)},
                  stores_for_copies(plan.run * concurrency(default_host)));
}

}  // namespace

ThreadCopies::Shortcuts ThreadCopies::start(const ViewInfo& first, std::size_t alignment,
                                            const void* identity) {
  constexpr std::size_t pair_of_lines = 128;  // What a core fetches at once.
  constexpr int fewest_shortcuts = 256;       // For instances with more threads than the default.
  copies_.push_back({Shared(), const_cast<void*>(first.layout.data), false});
  shortcuts_.resize(std::max(fewest_shortcuts, concurrency(default_host)));
  shape_ = first.layout;
  label_ = first.label;
  identity_.assign(static_cast<const char*>(identity), shape_.element_size);
  alignment_ = std::max(alignment, pair_of_lines);
  return {shortcuts_.data(), static_cast<int>(shortcuts_.size())};
}

void* ThreadCopies::open(int rank) {
  std::unique_lock lock(mutex);
  if (rank >= static_cast<int>(copies_.size())) copies_.resize(rank + 1);
  if (copies_[rank].is_open) return copies_[rank].data;
  Copy copy = copies_[rank];
  lock.unlock();

  const Executor this_thread{Backend::Serial};
  ViewInfo view{shape_, Memory::Host, label_.c_str()};
  if (copy.data == nullptr) {
    copy.owner = allocate_view(view, alignment_, &this_thread, false);
    copy.data = allocation_of(copy.owner).data;
  }
  view.layout.data = copy.data;
  fill_copy(view, identity_);
  copy.is_open = true;

  lock.lock();
  copies_[rank] = copy;
  if (rank < static_cast<int>(shortcuts_.size())) shortcuts_[rank] = copy.data;
  return copy.data;
}

void* ThreadCopies::own(int rank) noexcept {
  try {
    return open(rank);
  } catch (...) {
    const std::lock_guard lock(mutex);
    failure_ = std::current_exception();
    if (rank < static_cast<int>(shortcuts_.size())) shortcuts_[rank] = copies_[0].data;
    return copies_[0].data;
  }
}

std::vector<const void*> ThreadCopies::open_copies(int from_rank) const {
  const std::lock_guard lock(mutex);  // Also keeps a link-time optimiser from trusting own().
  if (failure_) std::rethrow_exception(failure_);
  std::vector<const void*> found;
  for (std::size_t rank = from_rank; rank < copies_.size(); ++rank)
    if (copies_[rank].is_open) found.push_back(copies_[rank].data);
  return found;
}

void ThreadCopies::close(int from_rank) {
  failure_ = nullptr;
  for (std::size_t rank = from_rank; rank < copies_.size(); ++rank) {
    copies_[rank].is_open = false;
    if (rank < shortcuts_.size()) shortcuts_[rank] = nullptr;
  }
}

}  // namespace weft::detail
