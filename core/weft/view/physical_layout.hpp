// Where a View's bytes lie, as a plain record with no template parameters.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <weft/base/macros.hpp>

namespace weft {

inline constexpr int max_rank = 8;

enum class LayoutType : char { Scalar, Left, Right, Stride };

/// Ensures, for p = PhysicalLayout(v): &v(i...) is p.data plus p.element_size * sum of
/// i[d] * p.stride[d] bytes. Axes from `rank` on have extent 1 and stride 0.
struct PhysicalLayout {
  LayoutType layout_type = LayoutType::Scalar;
  int rank = 0;
  std::size_t extent[max_rank] = {1, 1, 1, 1, 1, 1, 1, 1};
  std::size_t stride[max_rank] = {};  ///< In elements.
  std::size_t element_size = 0;       ///< In bytes.
  const void* data = nullptr;

  PhysicalLayout() = default;

  template <class View>
  WEFT_FUNCTION explicit PhysicalLayout(const View& view, typename View::array_layout* = nullptr)
      : layout_type(view.rank() == 0 ? LayoutType::Scalar : View::array_layout::type),
        rank(static_cast<int>(view.rank())),
        element_size(sizeof(typename View::value_type)),
        data(view.data()) {
    for (int d = 0; d < rank; ++d) {
      extent[d] = view.extent(d);
      stride[d] = view.stride(d);
    }
  }

  /// The number of elements.
  std::size_t size() const;

  /// The distance in elements from the first element to one past the last; 0 if there are none.
  std::size_t span() const;

  /// Whether the elements fill their span, each in a place of its own, in any order of axes.
  bool is_contiguous() const;

  /// The axis with the smallest stride among those longer than 1; -1 for rank 0. With no such
  /// axis, the last for LayoutRight and the first otherwise.
  int fastest_axis() const;

  /// Whether both have one rank, and the axes that are longer than 1 in both sort alike by stride.
  bool same_order(const PhysicalLayout& other) const;

  /// Whether some byte belongs to an element of each. Two columns of one matrix do not overlap.
  /// Exact, but for strides so entangled that a bounded search gives up; the answer is then true.
  bool overlaps(const PhysicalLayout& other) const;
};

/// For example "Left 4 x 5, strides 1, 4, 8-byte elements".
std::string to_string(const PhysicalLayout& layout);
std::ostream& operator<<(std::ostream& out, const PhysicalLayout& layout);

}  // namespace weft
