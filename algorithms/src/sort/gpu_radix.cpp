// The GPU's radix sort. The vendor's takes seconds to compile for each type, so all integers reach
// it as unsigned ones of 4 or 8 bytes.
#include <weft/sort/steps.hpp>
#include <weft/space/gpu_spaces.hpp>

#include "gpu/runtime.hpp"
#include "sort/gpu_library.hpp"
#include "sort/job.hpp"

namespace weft::detail::sorting {
namespace {

template <class To, class From>
struct Recode {
  To* to;
  const From* from;
  std::uint64_t flip;
  WEFT_FUNCTION void operator()(std::int64_t i) const { to[i] = static_cast<To>(from[i] ^ flip); }
};

template <class Key, class Value>
void sort_typed(const Job& job, Key* keys, Value* values) {
  using Word = std::conditional_t<sizeof(Key) < 4, std::uint32_t, Key>;
  constexpr bool widened = !std::is_same_v<Word, Key>;
  const vendor::Stream stream = stream_of(activate(job.executor));
  const DefaultExecutionSpace space(stream);
  const std::size_t count = job.count;
  const int bits = job.bits;
  const std::uint64_t flip = sign_flip(job);

  const Scratch<Word> spare_keys(space, count), wide_keys(space, widened ? count : 0);
  const Scratch<Value> spare_values(space, has_values<Value> ? count : 0);
  Word* words = wide_keys.data;
  if constexpr (!widened) words = keys;
  vendor::TwoArrays<Word> key_arrays(words, spare_keys.data);
  vendor::TwoArrays<Value> value_arrays(values, spare_values.data);

  std::size_t bytes = 0;
  const auto sort = [&](void* work) {
    if constexpr (has_values<Value>)
      check(vendor::radix_sort(work, bytes, count, bits, stream, key_arrays, value_arrays), "sort");
    else
      check(vendor::radix_sort(work, bytes, count, bits, stream, key_arrays), "sort");
  };
  sort(nullptr);
  const Scratch<char> work(space, bytes + 1);  // Never null.

  const auto move = [&]<class To, class From>(To* to, From* from, std::uint64_t flipped) {
    if constexpr (std::is_integral_v<To>)
      if (flipped != 0 || sizeof(To) != sizeof(From))
        return for_each(space, count, Recode<To, From>{to, from, flipped});
    if (static_cast<void*>(to) != from)
      check(vendor::copy(to, from, count * sizeof(To), stream), "sort");
  };
  move(words, keys, flip);
  sort(work.data);
  move(keys, vendor::current(key_arrays), flip);
  move(values, vendor::current(value_arrays), 0);
}

}  // namespace

void sort_on_gpu(const Job& job) {
  with_types(job, [&](auto* keys, auto* values) { sort_typed(job, keys, values); });
}

}  // namespace weft::detail::sorting
