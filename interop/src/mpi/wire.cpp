#include "mpi/wire.hpp"

#include <memory>
#include <utility>
#include <weft/space/allocation.hpp>

#include "block_cache.hpp"
#include "fail.hpp"

#ifdef WEFT_ENABLE_GPU
#include "copy/gpu.hpp"
#include "gpu/queue_state.hpp"
#endif

namespace weft::detail {
namespace {

/// A block from the cache. Unlike a View's, it goes back without waiting for the GPU's other work,
/// since a Wire waits for each of its own copies.
Shared borrow_block(const char* operation, const ViewInfo& view, Memory memory,
                    [[maybe_unused]] const Executor* instance, std::size_t bytes) {
  struct Loan : Allocation {
    Block block;
  };
  int device = 0;
#ifdef WEFT_ENABLE_GPU
  if (memory != Memory::Host) device = device_of(activate(gpu_near(instance, view)));
#endif
  auto loan = std::make_unique<Loan>();
  loan->block = take_block(memory, device, bytes);
  loan->data = loan->block.data;
  if (loan->data == nullptr)
    fail(operation, ": there is no memory for the ", bytes, " bytes through which ",
         quote(view.label), " must pass");
  loan->destroy = [](Counted* counted) noexcept {
    give_block(std::unique_ptr<Loan>(static_cast<Loan*>(counted))->block);
  };
  return Shared(loan.release());
}

}  // namespace

Shared keep_queue([[maybe_unused]] Executor instance) {
#ifdef WEFT_ENABLE_GPU
  if (instance.queue != nullptr) {
    __atomic_fetch_add(&instance.queue->owners, 1, __ATOMIC_RELAXED);
    return Shared(instance.queue);
  }
#endif
  return {};
}

Executor gpu_near(const Executor* instance, [[maybe_unused]] const ViewInfo& view) {
#ifdef WEFT_ENABLE_GPU
  return copy::gpu_for(instance != nullptr ? *instance : Executor{}, view.memory, view.layout.data);
#else
  return instance != nullptr && is_accelerator(instance->backend) ? *instance : default_accelerator;
#endif
}

void require_elements(const char* operation, const ViewInfo& view) {
  if (view.layout.data == nullptr && view.layout.size() > 0)
    fail(operation, ": the View ", quote(view.label), " (", view.layout, ") was never allocated");
}

Wire::Wire(const char* operation, const Executor* instance, Operand operand, LayoutType order,
           bool host_only)
    : operand_(std::move(operand)),
      dense_(view()),
      bytes_(view().layout.size() * view().layout.element_size) {
  if (order != LayoutType::Left && order != LayoutType::Right)
    fail(operation, ": the order of ", quote(view().label), " must be Left or Right");
  require_elements(operation, view());
  if (instance != nullptr) instance_ = *instance, queue_ = keep_queue(*instance);
  if (bytes_ == 0) return;

  PhysicalLayout& layout = dense_.layout;
  bool lies_so = true;
  std::size_t stride = 1;
  for (int n = 0; n < layout.rank; ++n) {
    const int d = order == LayoutType::Left ? n : layout.rank - 1 - n;
    lies_so = lies_so && (layout.extent[d] == 1 || layout.stride[d] == stride);
    layout.stride[d] = stride;
    stride *= layout.extent[d];
  }
  const bool on_gpu = lives_on_gpu(view().memory);
  const bool in_reach = !on_gpu || (!host_only && mpi::is_gpu_aware());
  if (lies_so && in_reach) return;

  dense_.memory = !on_gpu ? Memory::Host : in_reach ? Memory::Device : Memory::Pinned;
  buffer_ = borrow_block(operation, view(), dense_.memory, instance, bytes_);
  layout.data = allocation_of(buffer_).data;
}

void Wire::load() const { is_view() ? await_view() : copy(dense_, view()); }

void Wire::load(const ViewInfo& source) const { copy(dense_, source); }

void Wire::await_readers() const {
  if (is_view()) await_view();
}

void Wire::store() const {
  if (!is_view()) copy(view(), dense_);
}

void Wire::await_view() const {
  if (instance_)
    fence(*instance_);
  else if (gpu_can_access(view().memory))
    fence_all();
}

void Wire::copy(const ViewInfo& dst, const ViewInfo& src) const {
  const bool needs_no_gpu = !gpu_can_access(dst.memory) && !gpu_can_access(src.memory);
  copy_bytes(instance_ ? &*instance_ : needs_no_gpu ? &default_host : nullptr, dst, src);
  if (instance_) fence(*instance_);
}

}  // namespace weft::detail
