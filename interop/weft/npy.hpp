// NumPy's .npy files, to and from any View or DynRankView. Each call first waits for all GPU work.
#pragma once

#include <bit>
#include <optional>
#include <weft/interop/foreign.hpp>

namespace weft {

/// What a file says of itself.
struct NpyHeader {
  ElementType type;
  PhysicalLayout layout;  ///< With no data. It is Left for Fortran's order, and Right for C's.
  std::endian byte_order = std::endian::native;
  int version = 1;
};

struct NpyOptions {
  /// By default true if the View's first axis is its fastest, which spares a transposition.
  std::optional<bool> fortran_order = {};
  std::endian byte_order = std::endian::native;
  int version = 1;  ///< 1, 2 or 3. The first holds any View, and every reader knows it.
};

namespace detail {

/// The most that is staged at once, where a View's bytes are not the file's as they lie.
inline constexpr std::size_t npy_piece_bytes = std::size_t{64} << 20;

void write_npy(const std::string& path, const ViewInfo& view, ElementType type,
               const NpyOptions& options, std::size_t piece_bytes = npy_piece_bytes);

/// Where a file's elements go. It is asked only once they are known to suit a View of this type.
struct NpyTarget {
  ElementType element;
  ViewType type;
  void* view;
  ViewInfo (*prepare)(void* view, const std::string& path, const PhysicalLayout& file);
};

void read_npy(const std::string& path, const NpyTarget& target,
              std::size_t piece_bytes = npy_piece_bytes);

template <class V>
constexpr ElementType npy_type_of() {
  constexpr ElementType type = element_type_of<typename V::value_type>;
  static_assert(type.kind != ElementType::Kind::BFloat,
                ".npy has no bfloat16: deep_copy to or from a View of float");
  return type;
}

template <class V>
ViewInfo allocate_for(void* view, const std::string& path, const PhysicalLayout& file) {
  typename V::array_layout layout;
  for (int d = 0; d < file.rank; ++d) {
    layout.dimension[d] = file.extent[d];
    if constexpr (V::array_layout::type == LayoutType::Stride) layout.stride[d] = file.stride[d];
  }
  return info_of(*static_cast<V*>(view) = V(view_alloc(path, WithoutInitializing), layout));
}

}  // namespace detail

// All of these throw Error with the path and the cause.

/// Ensures: `path` holds either what it held before or the whole new file, also after a crash.
template <class V>
void save_npy(const std::string& path, const V& view, const NpyOptions& options = {}) {
  detail::write_npy(path, detail::info_of(view), detail::npy_type_of<V>(), options);
}

/// A new View with the file's shape, and the path as its label. The value type must be the file's.
template <class V>
V load_npy(const std::string& path) {
  using Writable = typename V::non_const_type;
  Writable view;
  detail::read_npy(path, {detail::npy_type_of<V>(), detail::type_of_view<V>, &view,
                          detail::allocate_for<Writable>});
  return view;
}

/// Fills a View that has the file's value type and shape. A file that does not match, or a regular
/// file that is truncated, leaves it as it was.
template <class V>
void load_npy(const std::string& path, const V& view) {
  static_assert(!std::is_const_v<typename V::value_type>, "load_npy: the View is const");
  detail::ViewInfo info = detail::info_of(view);
  const auto prepare = [](void* given, const std::string&, const PhysicalLayout&) {
    return *static_cast<detail::ViewInfo*>(given);
  };
  detail::read_npy(path, {detail::npy_type_of<V>(), detail::type_of_view<V>, &info, prepare});
}

/// For choosing a View's type at run time. It reads no elements.
NpyHeader npy_header(const std::string& path);

}  // namespace weft
