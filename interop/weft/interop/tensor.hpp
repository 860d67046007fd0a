// DLPack's descriptions as the compiled library takes them, so that it builds without dlpack.h.
#pragma once

#include <cstdint>
#include <weft/interop/foreign.hpp>

namespace weft::detail {

struct TensorDevice {
  int type, id;
};

struct TensorType {
  std::uint8_t code, bits;
  std::uint16_t lanes;
};

struct Tensor {
  const void* data;
  std::uint64_t byte_offset;
  TensorDevice device;
  TensorType type;
  int rank;
  const std::int64_t *shape, *strides;
};

TensorDevice tensor_device(Memory memory, const void* data);
TensorType tensor_type(ElementType type);

/// Throws Error unless the tensor holds `wanted`, and some View of this build can describe it.
ViewInfo read_tensor(const Tensor& tensor, ElementType wanted);

/// Throws Error unless a versioned tensor has the fields that Weft knows.
void require_version(unsigned major, unsigned minor);

[[noreturn]] void throw_const_export(const ViewInfo& view);

}  // namespace weft::detail
