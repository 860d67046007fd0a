// Lays a box out as matrices, and chooses the squares that fit them.
#include <bit>

#include "copy/host.hpp"
#include "copy/host_kernels.hpp"

namespace weft::detail::copy {
namespace {

using Side = Index Axis::*;

/// The axes of a span, as they are gathered from a box.
struct Chain {
  Side own, other;
  Plan axes{};

  /// Moves an axis here, and leaves an extent of 1.
  void take(Axis& axis) {
    axes.axis[axes.rank++] = axis;
    axis.extent = 1;
  }

  /// Takes the axis that continues the row, if there is one.
  bool extend(Plan& box) {
    if (axes.rank == 0) return false;
    const Index end = axes.runs() * axes.axis[0].*own;
    for (int d = 0; d < box.rank; ++d) {
      if (box.axis[d].extent > 1 && box.axis[d].*own == end) return take(box.axis[d]), true;
    }
    return false;
  }

  /// Whether the rows on the other side are `bytes` apart.
  bool has_stride(Index bytes) const { return axes.rank == 1 && axes.axis[0].*other == bytes; }

  /// A square takes `square` runs, and its vectors start at every `group`th. If they are fewer than
  /// `side`, the last repeats.
  Span span(Index square, Index group, Index side) const {
    Span result{
        axes.runs(), axes.rank > 0 ? axes.axis[0].*own : 0, square, axes.runs() / square, 0, 0, {}};
    std::vector<Index>& table = result.table;
    if (axes.rank > 1) {
      result.table_step = 1;
      table.resize(std::max(result.count, side));
      Index done = 1;
      for (int d = 0; d < axes.rank; done *= axes.axis[d++].extent) {
        const Index stride = axes.axis[d].*other, end = done * axes.axis[d].extent;
        for (Index at = done; at < end; ++at) table[at] = table[at - done] + stride;
      }
      std::fill(table.begin() + done, table.end(), table[done - 1]);
    } else {
      result.stride = axes.rank > 0 ? axes.axis[0].*other : 0;
      table.resize(4 * side);
      for (Index r = 0; r < std::ssize(table); ++r)
        table[r] = std::min(r * group, result.count - 1) * result.stride;
    }
    return result;
  }
};

/// Where a byte of a row lies in a vector whose halves hold the row's first and last 8 bytes.
Index in_halves(Index at, Index bytes) { return at < 8 ? at : at + lane_bytes - bytes; }

/// The shuffles for a row of `runs` runs in a vector of `side` cells, with `group` runs to a cell.
/// They go to the cells in turn if they are `dealt`, and otherwise fill one after the other.
struct Cells {
  Index run, side, group, runs;
  bool dealt;

  Index bytes() const { return runs * run; }
  bool is_plain() const { return bytes() == lane_bytes && (!dealt || group == 1); }

  /// Calls visit(place in the cells, place in the halves) for each byte. Spare cells repeat.
  template <class Visit>
  void for_bytes(const Visit& visit) const {
    const Index used = runs / group, size = lane_bytes / side;
    for (Index cell = 0; cell < side; ++cell) {
      const Index c = std::min(cell, used - 1);
      for (Index k = 0; k < group; ++k) {
        for (Index b = 0; b < run; ++b)
          visit(cell * size + k * run + b, (dealt ? k * used + c : c * group + k) * run + b);
      }
    }
  }

  Shuffle unpack() const {
    Shuffle order{};
    for_bytes([&](Index cell, Index at) { order[cell] = in_halves(at, bytes()); });
    return order;
  }

  Shuffle pack() const {
    Shuffle order{};
    for_bytes([&](Index cell, Index at) {
      if (at < 8) order[at] = cell;
      if (at >= bytes() - 8) order[at + lane_bytes - bytes()] = cell;
    });
    return order;
  }
};

template <int Side = lane_bytes>
const Kernels* square_kernel(Index side, bool unpack, bool pack) {
  if constexpr (Side > 2) {
    if (side < Side) return square_kernel<Side / 2>(side, unpack, pack);
  }
  if (unpack)
    return pack ? &square_kernels<Squares<Side, true, true>>
                : &square_kernels<Squares<Side, true, false>>;
  return pack ? &square_kernels<Squares<Side, false, true>>
              : &square_kernels<Squares<Side, false, false>>;
}

template <Index Width = long_run / 2>
const Kernels* word_kernel(Index run) {
  if constexpr (Width > 1) {
    if (run < Width) return word_kernel<Width / 2>(run);
    if (run > Width) return &word_kernels<Words<Width, true>>;
  }
  return &word_kernels<Words<Width, false>>;
}

/// Whether more of these rows meet in one set of a first-level cache than it has ways.
bool is_crowded(const std::vector<Index>& offsets, Index rows) {
  constexpr int sets = 64, ways = 8;
  std::uint8_t count[sets] = {};
  return std::any_of(offsets.begin(), offsets.begin() + rows,
                     [&](Index offset) { return ++count[offset / line_bytes % sets] > ways; });
}

/// A crowded band is copied to rows of this length, so that each of its lines is fetched once.
constexpr Index spread_row = 3 * line_bytes;
constexpr auto spread_rows = [] {
  std::array<Index, line_bytes> offsets{};
  for (Index r = 0; r < line_bytes; ++r) offsets[r] = r * spread_row;
  return offsets;
}();

/// The same sweep from another column on.
Sweep at_column(const Sweep& band, const Span& along, Index column, Index steps) {
  return {band.to + column * along.stride,
          band.from + column * along.step,
          band.to_row + column * along.table_step,
          band.from_row,
          band.to_step,
          band.from_step,
          band.table_step,
          steps};
}

/// Describes the matrix for squares and returns their kernel, or returns null if none fit.
const Kernels* fit_squares(Matrix& matrix, Index run, const Chain& along, const Chain& down) {
  const Index columns = along.axes.runs(), rows = down.axes.runs();
  if (run > 8 || columns == 1 || rows == 1 || along.axes.axis[0].from != run ||
      down.axes.axis[0].to != run || !has_vectors()) {
    return nullptr;
  }
  // Three words take one pass, and squares of two would take two.
  if (run > 4 && rows == 3) return nullptr;
  // A vector holds several rows of a thin matrix, if they lie back to back.
  const Index thin = std::min(columns, rows);
  const Index side =
      std::min(lane_bytes / std::bit_ceil<std::size_t>(run), std::bit_ceil<std::size_t>(thin));
  const Index group = lane_bytes / side / run;
  const bool deal_in = group > 1 && columns == thin, deal_out = group > 1 && !deal_in;
  if (deal_in && !(down.has_stride(columns * run) && rows >= side * group)) return nullptr;
  if (deal_out && !(along.has_stride(rows * run) && columns >= side * group)) return nullptr;

  const Index width = std::min(columns, side), height = std::min(rows, side);
  const Cells in{run, side, group, width * group, deal_in};
  const Cells out{run, side, group, height * group, deal_out};
  const Index along_group = deal_out ? group : 1, down_group = deal_in ? group : 1;
  matrix.along = along.span(width * along_group, along_group, side);
  matrix.down = down.span(height * down_group, down_group, side);
  matrix.crowded = group == 1 && rows >= side && columns * run >= 2 * line_bytes &&
                   is_crowded(matrix.down.table, std::min(rows, 4 * side));
  matrix.format.read_bytes = in.bytes();
  matrix.format.written_bytes = out.bytes();
  if (!in.is_plain()) matrix.format.unpack = in.unpack();
  if (!out.is_plain()) matrix.format.pack = out.pack();
  return square_kernel(side, !in.is_plain(), !out.is_plain());
}

}  // namespace

bool Mover::can_stream(const Plan& box) {
  if (box.rank < 2 || (box.run != 4 && box.run != 8) || !has_vectors()) return false;
  const Axis down = box.axis[0], along = box.axis[source_order(box)[0]];
  return down.to == box.run && down.extent * box.run % line_bytes == 0 && along.from == box.run &&
         along.extent * box.run >= line_bytes && bytes_into_line(box.to) == 0 &&
         std::all_of(box.axis + 1, box.axis + box.rank,
                     [](const Axis& axis) { return axis.to % line_bytes == 0; });
}

Mover::Mover(const Plan& box, Stores stores) : stack_(box) {
  Chain along{&Axis::from, &Axis::to}, down{&Axis::to, &Axis::from};
  const auto is_long = [&](int d) { return stack_.axis[d].extent > 1; };
  int first = 0;
  while (first < box.rank && !is_long(first)) ++first;
  if (first < box.rank) {
    down.take(stack_.axis[first]);
    // Where both sides run the same way, a long row is best finished before the next.
    const PerAxis<int> order = source_order(box);
    const auto across = std::find_if(order.begin(), order.begin() + box.rank, is_long);
    if (across != order.begin() + box.rank && (order[0] != first || box.axis[first].extent < 16)) {
      along.take(stack_.axis[*across]);
    }
  }
  for (bool grew = true; grew;) {
    const bool wide = along.axes.runs() > down.axes.runs();
    grew = (wide ? down : along).extend(stack_) || (wide ? along : down).extend(stack_);
  }
  stack_.rank = std::remove_if(stack_.axis, stack_.axis + box.rank,
                               [](const Axis& axis) { return axis.extent == 1; }) -
                stack_.axis;

  matrix_.kernels = fit_squares(matrix_, box.run, along, down);
  if (matrix_.kernels != nullptr) {
    if (stores == Stores::Streaming && can_stream(box)) {
      line_kernel_ = box.run == 4 ? sweep_squares<Squares<4, false, false, Stores::Streaming>, 4>
                                  : sweep_squares<Squares<2, false, false, Stores::Streaming>, 4>;
    }
    return;
  }
  matrix_.along = along.span(1, 1, 1);
  matrix_.down = down.span(1, 1, 1);
  matrix_.format = {box.run, matrix_.down.step};
  matrix_.kernels = word_kernel(box.run);
}

void Mover::move(std::byte* to, const std::byte* from, Traffic* traffic) const {
  Cursor at;
  do {
    move_matrix(to + at.to, from + at.from, traffic);
  } while (at.advance(stack_));
}

/// It takes a band of the source's rows at a time. The last square either way steps back to fit.
void Mover::move_matrix(std::byte* to, const std::byte* from, Traffic* traffic) const {
  const Span &along = matrix_.along, &down = matrix_.down;
  const bool streams = line_kernel_ != nullptr && bytes_into_line(to) == 0;
  for (Index first = 0; first < down.count;) {
    Index squares = 4;
    while ((squares - 1) * down.square >= down.count - first || squares * down.square > down.count)
      --squares;
    const Index rows = squares * down.square, row = std::min(first, down.count - rows);
    const Kernel kernel = streams ? line_kernel_ : (*matrix_.kernels)[squares - 1];
    const Sweep band{to + row * down.step,
                     from + row * down.stride,
                     along.table.data(),
                     down.table.data() + row * down.table_step,
                     along.square * along.stride,
                     along.square * along.step,
                     along.square * along.table_step,
                     0};
    Index bands = 1;
    if (along.count < 8 * along.square && down.table_step == 0) {
      const Index bytes = rows * along.count * stack_.run;
      bands = std::min(divide_up(4 * Traffic::step_bytes, bytes), (down.count - row) / rows);
      move_short_bands(kernel, band, rows, bands);
      if (traffic != nullptr) traffic->follow(bands * bytes);
    } else {
      move_band(kernel, band, rows, traffic);
    }
    first += bands * rows;
  }
}

void Mover::move_band(Kernel kernel, const Sweep& band, Index rows, Traffic* traffic) const {
  const Span& along = matrix_.along;
  const Index steps = along.squares, bytes = along.square * rows * stack_.run;
  const Index window = matrix_.crowded ? spread_row / band.from_step : steps;
  const Index portion = traffic != nullptr ? divide_up(Traffic::step_bytes, bytes) : window;
  alignas(line_bytes) std::byte spread[line_bytes * spread_row];
  for (Index first = 0; first < steps; first += window) {
    const Index end = std::min(steps, first + window);
    for (Index r = 0; matrix_.crowded && r < rows; ++r) {
      std::memcpy(spread + spread_rows[r], band.from + first * band.from_step + band.from_row[r],
                  (end - first) * band.from_step);
    }
    for (Index step = first; step < end; step += portion) {
      Sweep part = at_column(band, along, step * along.square, std::min(portion, end - step));
      if (matrix_.crowded) {
        part.from = spread + (step - first) * band.from_step;
        part.from_row = spread_rows.data();
      }
      kernel(part, matrix_.format);
      if (traffic != nullptr) traffic->follow(part.steps * bytes);
    }
  }
  if (steps * along.square < along.count)
    kernel(at_column(band, along, along.count - along.square, 1), matrix_.format);
}

/// Rows that are too short for a sweep along them are swept across, a column of squares at a time.
void Mover::move_short_bands(Kernel kernel, const Sweep& band, Index rows, Index bands) const {
  const Span& along = matrix_.along;
  for (Index column = 0; column < along.count; column += along.square) {
    Sweep across = at_column(band, along, std::min(column, along.count - along.square), bands);
    across.to_step = rows * matrix_.down.step;
    across.from_step = rows * matrix_.down.stride;
    across.table_step = 0;
    kernel(across, matrix_.format);
  }
}

}  // namespace weft::detail::copy
