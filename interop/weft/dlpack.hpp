// Views as DLPack tensors and back, with no copy. Needs <dlpack/dlpack.h>, of version 0.6 or later.
#pragma once

#include <dlpack/dlpack.h>

#include <weft/interop/tensor.hpp>

namespace weft {

struct WithoutWaiting_t {};
/// The caller orders the consumer's work after Weft's, as by sharing a stream.
inline constexpr WithoutWaiting_t WithoutWaiting{};

namespace detail {

/// DLManagedTensorVersioned, which DLPack has from 1.0 on.
template <class Managed>
concept Versioned = requires(Managed managed) {
  managed.version.major;
};

inline constexpr std::uint64_t read_only_flag = 1;

template <class Managed, class V>
struct Export {
  V view;
  std::int64_t shape[max_rank] = {}, strides[max_rank] = {};
  Managed managed{};
};

template <class V>
ViewInfo info_of_tensor(const DLTensor& tensor) {
  return read_tensor({tensor.data,
                      tensor.byte_offset,
                      {static_cast<int>(tensor.device.device_type), tensor.device.device_id},
                      {tensor.dtype.code, tensor.dtype.bits, tensor.dtype.lanes},
                      tensor.ndim,
                      tensor.shape,
                      tensor.strides},
                     element_type_of<typename V::value_type>);
}

}  // namespace detail

/// Where the elements lie: the answer to Python's __dlpack_device__.
template <class V>
DLDevice dlpack_device(const V& view) {
  const detail::TensorDevice device = detail::tensor_device(detail::memory_of<V>, view.data());
  return {static_cast<DLDeviceType>(device.type), device.id};
}

/// A new DLManagedTensor, or DLManagedTensorVersioned, for a View or a DynRankView. It keeps a copy
/// of the View until its deleter is called.
/// Throws Error for const elements unless it is versioned: the other kind cannot say "read-only".
template <class Managed = DLManagedTensor, class V>
[[nodiscard]] Managed* to_dlpack(const V& view, WithoutWaiting_t) {
  using T = typename V::value_type;
  using Export = detail::Export<Managed, V>;
  if (std::is_const_v<T> && !detail::Versioned<Managed>)
    detail::throw_const_export(detail::info_of(view));
  const PhysicalLayout layout(view);
  const detail::TensorType type = detail::tensor_type(element_type_of<T>);
  const DLDevice device = dlpack_device(view);

  auto* const holder = new Export{view};
  for (int d = 0; d < layout.rank; ++d) {
    holder->shape[d] = static_cast<std::int64_t>(layout.extent[d]);
    holder->strides[d] = static_cast<std::int64_t>(layout.stride[d]);
  }
  Managed& managed = holder->managed;
  // Consumers ignore byte_offset more often than they need an aligned pointer.
  managed.dl_tensor = {layout.size() > 0 ? const_cast<void*>(layout.data) : nullptr,
                       device,
                       layout.rank,
                       {type.code, type.bits, type.lanes},
                       holder->shape,
                       holder->strides,
                       0};
  managed.manager_ctx = holder;
  managed.deleter = [](Managed* self) { delete static_cast<Export*>(self->manager_ctx); };
  if constexpr (detail::Versioned<Managed>) {
    managed.version = {1, 0};
    managed.flags = std::is_const_v<T> ? detail::read_only_flag : 0;
  }
  return &managed;
}

/// The same, after waiting for all GPU work if a GPU can reach the elements.
template <class Managed = DLManagedTensor, class V>
[[nodiscard]] Managed* to_dlpack(const V& view) {
  if (detail::gpu_can_access(detail::memory_of<V>)) detail::fence_all();
  return to_dlpack<Managed>(view, WithoutWaiting);
}

/// A View or DynRankView of the tensor's elements, which it does not own.
/// Throws Error if V cannot have their type, rank, extents, strides, alignment or memory.
template <class V>
V from_dlpack(const DLTensor& tensor) {
  return detail::adopt<V>("from_dlpack", detail::info_of_tensor<V>(tensor),
                          [] { return detail::Loan{}; });
}

/// The same, but it takes over a managed tensor of either kind: the last View calls the deleter.
/// If it throws, the tensor is still the caller's, who may try another V.
template <class V, class Managed>
V from_dlpack(Managed* managed) {
  static_assert(V::is_managed, "from_dlpack: an Unmanaged View cannot own; pass the dl_tensor");
  if (managed == nullptr) detail::throw_error("from_dlpack: the pointer to the tensor is null");
  if constexpr (detail::Versioned<Managed>) {
    // Under another major version, the flags may lie elsewhere.
    detail::require_version(managed->version.major, managed->version.minor);
    if ((managed->flags & detail::read_only_flag) != 0 && !std::is_const_v<typename V::value_type>)
      detail::throw_error("from_dlpack: the tensor is read-only: ask for a View of const elements");
  }
  const auto give_back = [](void* lender) {
    auto* const self = static_cast<Managed*>(lender);
    if (self->deleter != nullptr) self->deleter(self);
  };
  return detail::adopt<V>("from_dlpack", detail::info_of_tensor<V>(managed->dl_tensor), [&] {
    return detail::Loan{managed, give_back};
  });
}

}  // namespace weft
