#include <weft/dlpack.hpp>
#include <weft/half.hpp>

#include "interop/memories.hpp"

namespace {

using Matrix = weft::View<float**, weft::LayoutStride, weft::HostSpace>;

/// A 2 x 3 tensor of another library, which counts the calls of its deleter.
template <class Managed = DLManagedTensor>
struct Producer {
  float data[7] = {9, 0, 1, 2, 3, 4, 5};
  std::int64_t shape[2] = {2, 3}, strides[2] = {3, 1};
  int deletions = 0;
  Managed managed{};
  DLTensor& tensor = managed.dl_tensor;

  Producer() {
    tensor = {data, {kDLCPU, 0}, 2, {kDLFloat, 32, 1}, shape, strides, sizeof(float)};
    managed.manager_ctx = this;
    managed.deleter = [](Managed* self) { ++static_cast<Producer*>(self->manager_ctx)->deletions; };
  }
};

/// The fields of DLManagedTensorVersioned, for a dlpack.h from before 1.0.
struct OwnVersioned {
  struct {
    std::uint32_t major, minor;
  } version;
  void* manager_ctx;
  void (*deleter)(OwnVersioned*);
  std::uint64_t flags;
  DLTensor dl_tensor;
};
#ifdef DLPACK_MAJOR_VERSION
using Versioned = DLManagedTensorVersioned;
static_assert(offsetof(Versioned, dl_tensor) == offsetof(OwnVersioned, dl_tensor));
#else
using Versioned = OwnVersioned;
#endif

template <class T>
std::pair<int, int> code_and_bits() {
  const auto type = weft::detail::tensor_type(weft::element_type_of<T>);
  return {type.code, type.bits};
}

}  // namespace

TEST_CASE("a View goes to DLPack and back, and lives as long as either", "[dlpack]") {
  test::in_all_memories([]<class Space>(Space) {
    INFO(Space::name());
    weft::View<float**, weft::LayoutLeft, Space> whole("whole", 5, 4);
    weft::deep_copy(whole, 7.0F);
    DLManagedTensor* const managed =
        weft::to_dlpack(weft::subview(whole, std::pair(1, 4), weft::ALL));
    const DLTensor& tensor = managed->dl_tensor;
    CHECK(tensor.data == whole.data() + 1);
    CHECK(tensor.ndim == 2);
    CHECK((tensor.shape[0] == 3 && tensor.shape[1] == 4));
    CHECK((tensor.strides[0] == 1 && tensor.strides[1] == 5));
    CHECK((tensor.device.device_type == kDLCPU) == std::is_same_v<Space, weft::HostSpace>);
    CHECK(whole.use_count() == 2);

    auto back = weft::from_dlpack<decltype(whole)>(managed);
    CHECK((back.data() == whole.data() + 1 && back.stride(1) == 5));
    CHECK(test::on_host(back)(2, 3) == 7);
    CHECK(whole.use_count() == 2);
    back = {};
    CHECK(whole.use_count() == 1);
  });
}

TEST_CASE("DLPack's types are those of its header", "[dlpack]") {
  CHECK(code_and_bits<std::int8_t>() == std::pair<int, int>(kDLInt, 8));
  CHECK(code_and_bits<const std::uint64_t>() == std::pair<int, int>(kDLUInt, 64));
  CHECK(code_and_bits<weft::half_t>() == std::pair<int, int>(kDLFloat, 16));
  CHECK(code_and_bits<weft::bhalf_t>() == std::pair<int, int>(kDLBfloat, 16));
  CHECK(code_and_bits<weft::complex<double>>() == std::pair<int, int>(kDLComplex, 128));
#ifdef DLPACK_MAJOR_VERSION
  CHECK(code_and_bits<bool>() == std::pair<int, int>(kDLBool, 8));
#endif
}

TEST_CASE("the last View of a tensor calls its deleter, once", "[dlpack]") {
  Producer producer;
  producer.tensor.strides = nullptr;
  CHECK(weft::from_dlpack<Matrix>(producer.tensor)(1, 0) == 3);
  CHECK(weft::from_dlpack<weft::DynRankView<float, weft::HostSpace>>(producer.tensor).rank() == 2);
  auto row = weft::subview(
      weft::from_dlpack<weft::View<const float* [3], weft::HostSpace>>(&producer.managed), 1,
      weft::ALL);
  CHECK(&row(2) == &producer.data[6]);
  CHECK(producer.deletions == 0);
  row = {};
  CHECK(producer.deletions == 1);

  producer.managed.deleter = nullptr;
  producer.tensor.data = nullptr;
  producer.shape[0] = 0;
  CHECK(weft::from_dlpack<Matrix>(&producer.managed).extent(1) == 3);
}

TEST_CASE("a tensor that a View cannot describe is refused, and stays its owner's", "[dlpack]") {
  const auto refuses = [](void (*change)(DLTensor&), const char* cause) {
    Producer producer;
    change(producer.tensor);
    CHECK_ERROR((weft::from_dlpack<weft::View<float**, weft::HostSpace>>(&producer.managed)),
                "tensor", cause);
    CHECK(producer.deletions == 0);
  };
  refuses([](DLTensor& t) { t.dtype.bits = 64; }, "holds float64, but the View holds float32");
  refuses([](DLTensor& t) { t.dtype.lanes = 4; }, "4 lanes");
  refuses([](DLTensor& t) { t.ndim = 1; }, "has rank 1");
  refuses([](DLTensor& t) { t.ndim = 9; }, "has rank 9");
  refuses([](DLTensor& t) { t.shape = nullptr; }, "no shape");
  refuses([](DLTensor& t) { t.shape[1] = -3; }, "axis 1 is negative");
  refuses([](DLTensor& t) { t.strides[0] = -3; }, "stride on axis 0 is -3");
  refuses([](DLTensor& t) { t.strides[0] = 1, t.strides[1] = 2; }, "strides 1, 2");
  refuses([](DLTensor& t) { t.byte_offset = 2; }, "aligned to 4 bytes");
  refuses([](DLTensor& t) { t.data = nullptr; }, "no data");
  refuses([](DLTensor& t) { t.device.device_type = kDLCUDA; }, "GPU");
  refuses([](DLTensor& t) { t.device.device_type = kDLOpenCL; }, "device of type 4");
  CHECK_ERROR(weft::from_dlpack<Matrix>(static_cast<DLManagedTensor*>(nullptr)), "null");
}

TEST_CASE("versioned tensors carry const", "[dlpack]") {
  const Matrix::const_type fixed = weft::View<float**, weft::HostSpace>("fixed", 2, 3);
  CHECK_ERROR(static_cast<void>(weft::to_dlpack(fixed)), "'fixed' are const");
  auto* const managed = weft::to_dlpack<Versioned>(fixed);
  CHECK((managed->version.major == 1 && managed->flags == 1));
  CHECK_ERROR(weft::from_dlpack<Matrix>(managed), "read-only");
  CHECK(weft::from_dlpack<Matrix::const_type>(managed) == fixed);
  CHECK(fixed.use_count() == 1);

  Producer<Versioned> producer;
  producer.managed.version = {2, 0};
  CHECK_ERROR(weft::from_dlpack<Matrix>(&producer.managed), "DLPack 2.0");
}
