// Every name that Weft uses from the vendors' libraries of GPU algorithms.
#pragma once

#include <weft/backend/gpu/vendor.hpp>

#ifdef WEFT_ENABLE_CUDA
#include <cub/device/device_radix_sort.cuh>
#else
#include <iostream>  // rocPRIM 5 uses it without including it.
#include <rocprim/device/device_radix_sort.hpp>
#endif

namespace weft::detail::vendor {

// Each sort is stable, and reads the low `bits` of a key. It moves the data between two arrays, of
// which current() names the one that holds them. With a null `work`, it only sets `bytes`.

#ifdef WEFT_ENABLE_CUDA

template <class T>
using TwoArrays = cub::DoubleBuffer<T>;

template <class T>
T* current(TwoArrays<T>& arrays) {
  return arrays.Current();
}

template <class Key, class... Value>
Status radix_sort(void* work, std::size_t& bytes, std::size_t count, int bits, Stream stream,
                  TwoArrays<Key>& keys, TwoArrays<Value>&... values) {
  if constexpr (sizeof...(Value) == 0)
    return cub::DeviceRadixSort::SortKeys(work, bytes, keys, count, 0, bits, stream);
  else
    return cub::DeviceRadixSort::SortPairs(work, bytes, keys, values..., count, 0, bits, stream);
}

#else

template <class T>
using TwoArrays = rocprim::double_buffer<T>;

template <class T>
T* current(TwoArrays<T>& arrays) {
  return arrays.current();
}

template <class Key, class... Value>
Status radix_sort(void* work, std::size_t& bytes, std::size_t count, int bits, Stream stream,
                  TwoArrays<Key>& keys, TwoArrays<Value>&... values) {
  if constexpr (sizeof...(Value) == 0)
    return rocprim::radix_sort_keys(work, bytes, keys, count, 0, bits, stream);
  else
    return rocprim::radix_sort_pairs(work, bytes, keys, values..., count, 0, bits, stream);
}

#endif

}  // namespace weft::detail::vendor
