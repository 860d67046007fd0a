// A radix sort as the host and the GPU receive it.
#pragma once

#include <cstdint>
#include <weft/sort/radix.hpp>

namespace weft::detail::sorting {

/// Contiguous keys, and values if value_size is not 0.
struct Job {
  Executor executor;
  KeyKind kind;
  int bits;  ///< The keys differ in no higher ones.
  std::size_t count, key_size, value_size;
  void *keys, *values;
};

struct NoValue {};

template <class Value>
inline constexpr bool has_values = !std::is_same_v<Value, NoValue>;

/// Calls sort(keys, values) with typed pointers. Integer keys of either sign come as unsigned.
template <class Sort>
void with_types(const Job& job, const Sort& sort) {
  const auto with_keys = [&](auto* keys) {
    if (job.value_size == 0) return sort(keys, static_cast<NoValue*>(nullptr));
    if (job.value_size == 4) return sort(keys, static_cast<std::uint32_t*>(job.values));
    sort(keys, static_cast<std::uint64_t*>(job.values));
  };
  const bool floating = job.kind == KeyKind::Floating;
  if (floating && job.key_size == 4) return with_keys(static_cast<float*>(job.keys));
  if (floating) return with_keys(static_cast<double*>(job.keys));
  if (job.key_size == 1) return with_keys(static_cast<std::uint8_t*>(job.keys));
  if (job.key_size == 2) return with_keys(static_cast<std::uint16_t*>(job.keys));
  if (job.key_size == 4) return with_keys(static_cast<std::uint32_t*>(job.keys));
  with_keys(static_cast<std::uint64_t*>(job.keys));
}

/// The bit to flip in an integer key, so that it sorts as an unsigned one.
inline std::uint64_t sign_flip(const Job& job) {
  return job.kind == KeyKind::Signed ? std::uint64_t{1} << (8 * job.key_size - 1) : 0;
}

void sort_on_host(const Job& job);
void sort_on_gpu(const Job& job);

}  // namespace weft::detail::sorting
