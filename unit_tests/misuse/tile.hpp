// Each line that ends in a comment must fail with one error, which holds that text.
#include <weft/offset_view.hpp>
#include <weft/tile.hpp>

using weft::HostSpace, weft::TileShape, weft::View;
using One = TileShape<1>;
using Line = weft::Tile<int, TileShape<8>, One>;
using Square = weft::Tile<int, TileShape<8, 8>, One>;

void misuse(const View<int*, HostSpace>& line, const View<int**, HostSpace>& matrix) {
  const View<const int**, HostSpace> constant;
  const View<int**, HostSpace, weft::MemoryTraits<weft::Atomic>> atomic;
  const View<float**, HostSpace> floats;
  const weft::OffsetView<int*, HostSpace> shifted;
  weft::Fragment<Square> held{};
  using Four = TileShape<2, 2>;
  weft::Fragment<weft::Tile<int, TileShape<8, 8>, Four>> sums{};
  const weft::Fragment<weft::Tile<int, TileShape<8, 1>, Four, weft::LayoutLeft>> column{};
  const weft::Fragment<weft::Tile<int, TileShape<1, 8>, Four>> row{};
  const weft::Fragment<weft::Tile<int, One, One>> one{};

  TileShape<1, 2, 3, 4>();                               // one to three extents
  weft::Tile<int, TileShape<8, 8>, TileShape<3>>();      // must divide the shape
  weft::Tile<int, TileShape<8>, TileShape<1, 2>>();      // one number for each axis
  weft::Tile<int, One, One, weft::LayoutStride>();       // LayoutLeft or LayoutRight
  weft::Tile<int, One, One, weft::LayoutLeft, 32>();     // 8 or 16 bytes
  Square::at(0, line);                                   // the tile's rank
  Square::at(0, floats);                                 // same type of element
  Square::at(0, atomic);                                 // cannot be Atomic
  Square::at(0, matrix, 1);                              // of the tile, or none
  Line::at(0, weft::transposed(line));                   // transposed needs
  Square::at(0, constant).store(held);                   // View of const
  Square::at(0, matrix).step_depth();                    // no such axis
  Square::at(0, matrix).advancing_by(1).advance();       // one count for each axis
  held(1) = 0;                                           // Fragment: give one index
  weft::add_outer_product(held, one, one);               // the column's height
  weft::add_outer_product(sums, column, row);            // the layout and the access size
  Line::at(0, shifted);                                  // an OffsetView's view
  weft::TileGrid<Square>(1, 2, 3);                       // one extent for each axis
  static_assert(weft::TileBuffer<int* [4]>::bytes > 0);  // every extent is a constant
}
