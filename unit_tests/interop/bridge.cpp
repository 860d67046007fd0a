// What test_arrays.py calls through ctypes: one matrix, on the host or on the GPU, and .npy files.
#include <complex>
#include <cstdint>
#include <variant>
#include <weft/dlpack.hpp>
#include <weft/half.hpp>
#include <weft/machine.hpp>
#include <weft/npy.hpp>
#include <weft/weft.hpp>

namespace {

template <class Space>
using Matrix = weft::View<double**, weft::LayoutStride, Space>;
std::variant<Matrix<weft::HostSpace>, Matrix<weft::DefaultExecutionSpace>> held;

/// The error's message, or null.
template <class Call>
const char* attempt(const Call& call) {
  static std::string message;
  try {
    call();
    return nullptr;
  } catch (const weft::Error& error) {
    return (message = error.what()).c_str();
  }
}

/// Calls body(null pointer to the kind of managed tensor).
template <class Body>
void with_kind([[maybe_unused]] bool versioned, const Body& body) {
#ifdef DLPACK_MAJOR_VERSION
  if (versioned) return body(static_cast<DLManagedTensorVersioned*>(nullptr));
#endif
  body(static_cast<DLManagedTensor*>(nullptr));
}

/// Adds 10 i + j, in steps enough that a consumer who did not wait would see too little.
template <class V>
struct AddIndices {
  V view;
  int steps;
  WEFT_FUNCTION void operator()(int i) const {
    for (int j = 0; j < view.extent_int(1); ++j)
      for (int step = 0; step < steps; ++step) view(i, j) += (10.0 * i + j) / steps;
  }
};

template <class... T>
void copy_as_one_of(const char* from, const char* to, const weft::NpyOptions& options) {
  const weft::ElementType type = weft::npy_header(from).type;
  ((type == weft::element_type_of<T>
        ? weft::save_npy(to, weft::load_npy<weft::DynRankView<T, weft::HostSpace>>(from), options)
        : void()),
   ...);
}

}  // namespace

extern "C" {

int has_gpu() { return weft::gpu_info().empty() ? 0 : 1; }

int has_versions() {
  int found = 0;
  with_kind(true, [&]<class Managed>(Managed*) { found = weft::detail::Versioned<Managed>; });
  return found;
}

/// The stream for a producer to order its work before.
void* stream() {
#ifdef WEFT_ENABLE_GPU
  return weft::detail::native_stream(executor_of(weft::DefaultExecutionSpace()));
#else
  return nullptr;
#endif
}

void drop(int on_gpu) { on_gpu != 0 ? void(held.emplace<1>()) : void(held.emplace<0>()); }

/// Holds every other row of a new column-major matrix of 6 x 4.
void make() {
  std::visit(
      []<class V>(V& view) {
        const weft::View<double**, weft::LayoutLeft, typename V::device_type> whole("whole", 6, 4);
        view = weft::subview(whole, weft::Slice{0, 6, 2}, weft::ALL);
      },
      held);
}

const char* take(void* tensor, int versioned) {
  return attempt([&] {
    with_kind(versioned != 0, [&]<class Managed>(Managed*) {
      std::visit(
          [&]<class V>(V& view) { view = weft::from_dlpack<V>(static_cast<Managed*>(tensor)); },
          held);
    });
  });
}

void* lend(int versioned) {
  void* tensor = nullptr;
  with_kind(versioned != 0, [&]<class Managed>(Managed*) {
    std::visit([&](const auto& view) { tensor = weft::to_dlpack<Managed>(view); }, held);
  });
  return tensor;
}

void add_indices() {
  std::visit(
      []<class V>(const V& view) {
        using Space = typename V::execution_space;
        weft::parallel_for(weft::RangePolicy<Space>(0, view.extent(0)),
                           AddIndices<V>{view, 1 << 14});
      },
      held);
}

void* address() {
  return std::visit([](const auto& view) { return view.data(); }, held);
}
int owners() {
  return std::visit([](const auto& view) { return view.use_count(); }, held);
}
DLDevice device() {
  return std::visit([](const auto& view) { return weft::dlpack_device(view); }, held);
}

const char* copy_npy(const char* from, const char* to, int fortran, int big, int version) {
  using namespace std;
  return attempt([&] {
    copy_as_one_of<bool, int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t,
                   weft::half_t, float, double, complex<float>, weft::complex<double>>(
        from, to, {fortran != 0, big != 0 ? endian::big : endian::little, version});
  });
}
}
