#include <cstdint>
#include <memory>
#include <weft/interop/foreign.hpp>
#include <weft/interop/padding.hpp>

#include "fail.hpp"

#ifdef WEFT_ENABLE_GPU
#include "gpu/runtime.hpp"
#endif

namespace weft {
namespace detail {
namespace {

struct Foreign : Allocation {
  std::string name;
  Memory memory = Memory::Host;
  Loan loan;
};

const char* describe(Memory memory) {
  constexpr const char* names[] = {"host memory", "GPU memory", "managed memory", "pinned memory"};
  return names[static_cast<int>(memory)];
}

void destroy(Counted* counted) noexcept {
  const std::unique_ptr<Foreign> record(static_cast<Foreign*>(counted));
  if (record->loan.give_back == nullptr) return;
#ifdef WEFT_ENABLE_GPU
  // A lender that caches its blocks would hand this one out while a kernel still uses it.
  if (record->memory != Memory::Host) wait_for_gpus_quietly();
#endif
  record->loan.give_back(record->loan.lender);
}

}  // namespace

void require_rank(const char* operation, const ViewInfo& array, const ViewType& view) {
  const int rank = array.layout.rank;
  if (rank < view.least_rank || rank > view.most_rank)
    fail(operation, ": ", quote(array.label), " has rank ", rank, " (", array.layout,
         "), but the View has rank ", view.most_rank,
         view.least_rank < view.most_rank ? " at most" : "");
}

void require_type(const char* operation, const char* array, ElementType held, ElementType wanted) {
  if (held != wanted)
    fail(operation, ": ", quote(array), " holds ", to_string(held), ", but the View holds ",
         to_string(wanted));
}

Shared foreign_owner(const char* operation, const ViewInfo& array, const ViewType& view) {
  require_rank(operation, array, view);
  const bool reaches = view.memory == array.memory ||
                       (view.memory == Memory::Host && array.memory == Memory::Pinned) ||
                       (view.memory == Memory::Device && array.memory == Memory::Managed);
  if (!reaches)
    fail(operation, ": ", quote(array.label), " is in ", describe(array.memory),
         ", but the View's space is ", describe(view.memory));
  const void* const data = array.layout.data;
  if (reinterpret_cast<std::uintptr_t>(data) % view.alignment != 0)
    fail(operation, ": ", quote(array.label), " starts at ", data,
         ", but the View's elements must be aligned to ", view.alignment, " bytes");
#ifdef WEFT_ENABLE_GPU
  if (array.memory != Memory::Host && data != nullptr) activate(executor_near(data));
#else
  if (view.memory != Memory::Host)
    fail(operation, ": ", quote(array.label),
         " is in a GPU's memory, which DebugDevice cannot use");
#endif

  auto* const record = new Foreign;
  record->destroy = destroy;
  Shared owner(record);
  record->name = array.label;
  record->label = record->name.c_str();
  record->data = const_cast<void*>(data);
  record->count = array.layout.span();
  record->memory = array.memory;
  return owner;
}

void hold(const Shared& owner, Loan loan) noexcept {
  static_cast<Foreign*>(owner.record())->loan = loan;
}

void throw_padded(const char* operation, const ViewInfo& view) {
  fail(operation, ": ", quote(view.label), in_running_kernel(), " is padded (", view.layout,
       "): call ", operation, "<weft::LayoutStride>");
}

void throw_repeats(const ViewInfo& view) {
  fail("to_mdspan: ", quote(view.label), in_running_kernel(), " (", view.layout,
       ") has a stride of 0, which no mdspan may have: pass a copy");
}

}  // namespace detail

std::string to_string(ElementType type) {
  constexpr const char* kinds[] = {"bool", "int", "uint", "float", "bfloat", "complex"};
  if (type == element_type_of<bool>) return "bool";
  return kinds[static_cast<int>(type.kind)] + std::to_string(8 * type.bytes);
}

}  // namespace weft
