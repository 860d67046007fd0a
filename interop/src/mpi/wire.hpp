// A View's elements as MPI takes them: dense, in the order of the message, and within its reach.
#pragma once

#include <optional>
#include <weft/mpi/operand.hpp>

namespace weft::detail {

inline bool lives_on_gpu(Memory memory) {
  return memory == Memory::Device || memory == Memory::Managed;
}

/// Keeps the instance's queue alive, since the instance may be a temporary.
Shared keep_queue(Executor instance);

/// The instance on the GPU that holds this View: `instance`, if that is one.
Executor gpu_near(const Executor* instance, const ViewInfo& view);

/// Throws Error for a View with static extents that was never allocated.
void require_elements(const char* operation, const ViewInfo& view);

/// The View itself if it lies so, and otherwise a buffer that the copy engine fills or empties.
class Wire {
 public:
  /// `host_only` is for data that a function of ours will read inside MPI.
  Wire(const char* operation, const Executor* instance, Operand operand, LayoutType order,
       bool host_only = false);

  void* data() const { return const_cast<void*>(dense_.layout.data); }
  std::size_t bytes() const { return bytes_; }
  const ViewInfo& view() const { return operand_.view; }
  /// Of data().
  const Shared& owner() const { return is_view() ? operand_.owner : buffer_; }

  /// Ensures: data() holds the View's elements.
  void load() const;
  /// The same for those of another View with its extents.
  void load(const ViewInfo& source) const;
  /// Ensures: MPI may write data().
  void await_readers() const;
  /// Ensures: the View holds the elements at data().
  void store() const;

 private:
  bool is_view() const { return buffer_.record() == nullptr; }
  void await_view() const;
  void copy(const ViewInfo& dst, const ViewInfo& src) const;

  Operand operand_;
  ViewInfo dense_;
  std::size_t bytes_;
  Shared buffer_, queue_;
  std::optional<Executor> instance_;
};

}  // namespace weft::detail
