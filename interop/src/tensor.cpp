// The numbers here are those of DLPack's ABI.
#include <algorithm>
#include <weft/interop/tensor.hpp>

#include "fail.hpp"

namespace weft::detail {
namespace {

constexpr const char* label = "DLPack tensor";

/// For each ElementType::Kind.
constexpr std::uint8_t type_codes[] = {6, 0, 1, 2, 4, 5};

enum DeviceType { Cpu = 1, Nvidia = 2, NvidiaHost = 3, Amd = 10, AmdHost = 11, NvidiaManaged = 13 };

/// For each Memory. DLPack has no type for AMD's managed memory, which that GPU reads as its own.
#if defined(WEFT_ENABLE_CUDA)
constexpr int device_types[] = {Cpu, Nvidia, NvidiaManaged, NvidiaHost};
#elif defined(WEFT_ENABLE_HIP)
constexpr int device_types[] = {Cpu, Amd, Amd, AmdHost};
#else
constexpr int device_types[] = {Cpu};
#endif

template <class... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  fail("from_dlpack: the tensor", parts...);
}

Memory memory_from(int type) {
  const int* const found = std::find(std::begin(device_types), std::end(device_types), type);
  if (found != std::end(device_types)) return static_cast<Memory>(found - device_types);
  if (type == NvidiaHost || type == AmdHost) return Memory::Host;
  if (type == Nvidia || type == NvidiaManaged || type == Amd)
    refuse(" is on a GPU, but Weft was built without ", type == Amd ? "HIP" : "CUDA");
  refuse(" is on a device of type ", type, ", for which Weft has no space");
}

ElementType element_from(TensorType type) {
  const auto* const found = std::find(std::begin(type_codes), std::end(type_codes), type.code);
  if (found == std::end(type_codes) || type.bits % 8 != 0 || type.lanes != 1)
    refuse("'s elements (type code ", +type.code, ", ", +type.bits, " bits, ", type.lanes,
           " lanes) are none that a View can hold");
  return {static_cast<ElementType::Kind>(found - type_codes), type.bits / 8U};
}

}  // namespace

TensorDevice tensor_device(Memory memory, [[maybe_unused]] const void* data) {
  TensorDevice device{device_types[static_cast<int>(memory)], 0};
#ifdef WEFT_ENABLE_GPU
  if (device.type == Nvidia || device.type == Amd) device.id = device_near(data);
#else
  if (memory != Memory::Host) fail("to_dlpack: no other library can use DebugDevice's memory");
#endif
  return device;
}

TensorType tensor_type(ElementType type) {
  return {type_codes[static_cast<int>(type.kind)], static_cast<std::uint8_t>(8 * type.bytes), 1};
}

ViewInfo read_tensor(const Tensor& tensor, ElementType wanted) {
  require_type("from_dlpack", label, element_from(tensor.type), wanted);
  if (tensor.rank < 0 || tensor.rank > max_rank)
    refuse(" has rank ", tensor.rank, ", but that of a View is from 0 to ", max_rank);
  if (tensor.rank > 0 && tensor.shape == nullptr) refuse(" has no shape");

  PhysicalLayout layout;
  layout.rank = tensor.rank;
  layout.layout_type = tensor.rank > 0 ? LayoutType::Stride : LayoutType::Scalar;
  layout.element_size = wanted.bytes;
  const bool empty = std::count(tensor.shape, tensor.shape + tensor.rank, 0) > 0;
  std::size_t row_major = 1;
  for (int d = tensor.rank - 1; d >= 0; --d) {
    const std::int64_t extent = tensor.shape[d];
    if (extent < 0) refuse("'s extent on axis ", d, " is negative: ", extent);
    const bool stated = tensor.strides != nullptr && !empty;
    if (stated && tensor.strides[d] < 0 && extent > 1)
      refuse("'s stride on axis ", d, " is ", tensor.strides[d],
             ", but no stride of a View is negative: pass a copy");
    layout.extent[d] = extent;
    layout.stride[d] = stated && tensor.strides[d] >= 0 ? tensor.strides[d] : row_major;
    row_major *= extent;
  }
  if (!empty && tensor.data == nullptr) refuse(" has elements, but no data");
  if (!empty) layout.data = static_cast<const char*>(tensor.data) + tensor.byte_offset;
  return {layout, memory_from(tensor.device.type), label};
}

void require_version(unsigned major, unsigned minor) {
  if (major != 1) refuse(" is of DLPack ", major, '.', minor, ", but Weft reads only 1.x");
}

void throw_const_export(const ViewInfo& view) {
  fail("to_dlpack: the elements of ", quote(view.label),
       " are const, which only a DLManagedTensorVersioned can say");
}

}  // namespace weft::detail
