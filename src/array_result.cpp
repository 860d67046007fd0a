// Where the values of an array reduction go.
#include <weft/policy/reduction.hpp>

#include "fail.hpp"
#include "row.hpp"

namespace weft::detail {

std::size_t checked_value_count(const char* kernel, std::int64_t count) {
  if (count < 0 || count > std::int64_t{1} << 40)
    fail("parallel_reduce: kernel ", quote(kernel), " cannot have a value_count of ", count);
  return count;
}

ViewInfo array_result(const ViewInfo& result, std::size_t count) {
  const PhysicalLayout& given = result.layout;
  if (given.size() < count || (count > 0 && given.data == nullptr)) throw_bad_result(result, count);
  if (given.rank > 1 && !given.is_contiguous())
    fail("parallel_reduce: the array result ", quote(result.label),
         " must have rank 1, or be contiguous");
  return {row_of(given.data, count, given.element_size, given.rank == 1 ? given.stride[0] : 1),
          result.memory, result.label};
}

void deliver_array(Executor executor, const ViewInfo& result, const void* values) {
  if (result.layout.data == nullptr) return;
  ViewInfo source = result;
  source.memory = is_gpu(executor) ? Memory::Device : Memory::Host;
  source.layout.stride[0] = 1;
  source.layout.data = values;
  copy_bytes(&executor, result, source);
  if (result.memory == Memory::Host) fence(executor);
}

}  // namespace weft::detail
