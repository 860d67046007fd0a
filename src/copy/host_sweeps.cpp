// Walks over a matrix in sweeps of its kernels.
#include "copy/host_sweeps.hpp"

#include <algorithm>
#include <cstring>

namespace weft::detail::copy {
namespace {

/// So much of a thin matrix stays in the first-level cache while it is swept column by column.
constexpr Index short_bands_bytes = 4096;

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

/// Rows of the source that are read side by side.
struct Band {
  Sweep sweep;
  Index rows;
  Kernel kernel;
  bool is_spread;       ///< Whether it is read by way of a copy, whose rows do not crowd.
  Index loose_columns;  ///< The squares that end within so many columns may be loose.
};

void run(const Matrix& matrix, const Band& band, const Sweep& sweep, Index end_column) {
  if (end_column <= band.loose_columns) return matrix.loose(sweep, matrix.loose_format);
  band.kernel(sweep, matrix.format);
}

void move_band(const Matrix& matrix, const Band& band, Prefetcher* ahead) {
  const Span& along = matrix.along;
  const Index from_step = band.sweep.from_step, bytes = along.square * band.rows * matrix.stack.run;
  // The last square has a sweep of its own if it cannot be loose, or steps back.
  Index steps = along.squares;
  if (band.loose_columns > 0 && steps * along.square > band.loose_columns) --steps;
  const Index window = band.is_spread ? spread_row / from_step : steps;
  const Index portion = ahead != nullptr ? divide_up(Prefetcher::step_bytes, bytes) : window;
  alignas(line_bytes) std::byte spread[line_bytes * spread_row + line_bytes];
  for (Index first = 0; first < steps; first += window) {
    const Index end = std::min(steps, first + window);
    for (Index r = 0; band.is_spread && r < band.rows; ++r) {
      std::memcpy(spread + spread_rows[r],
                  band.sweep.from + first * from_step + band.sweep.from_row[r],
                  (end - first) * from_step);
    }
    for (Index step = first; step < end; step += portion) {
      Sweep part = at_column(band.sweep, along, step * along.square, std::min(portion, end - step));
      if (band.is_spread) {
        part.from = spread + (step - first) * from_step;
        part.from_row = spread_rows.data();
      }
      run(matrix, band, part, (step + part.steps) * along.square);
      if (ahead != nullptr) ahead->follow(part.steps * bytes);
    }
  }
  for (Index column = steps * along.square; column < along.count; column += along.square)
    run(matrix, band, at_column(band.sweep, along, std::min(column, along.count - along.square), 1),
        along.count);
}

/// Rows that are too short for a sweep along them are swept across, a column of squares at a time.
void move_short_bands(const Matrix& matrix, const Band& first, Index count) {
  const Span& along = matrix.along;
  for (Index wanted = 0; wanted < along.count; wanted += along.square) {
    const Index column = std::min(wanted, along.count - along.square);
    Sweep across = at_column(first.sweep, along, column, count);
    across.to_step = first.rows * matrix.down.step;
    across.from_step = first.rows * matrix.down.stride;
    across.table_step = 0;
    run(matrix, first, across, column + along.square);
  }
}

/// It takes a band of the source's rows at a time. The last square either way steps back to fit.
void move_matrix(const Matrix& matrix, std::byte* to, const std::byte* from, Prefetcher* ahead) {
  const Span &along = matrix.along, &down = matrix.down;
  const Index spare = matrix.stack.run < 8 ? 2 : 1;  // The runs that a loose row reaches into.
  // A buffer does not mind halves of lines, so there a crowded band can be half as high.
  const bool is_narrow = matrix.crowded && ahead != nullptr && down.square == 4;
  const bool streams = matrix.streamed != nullptr && bytes_into_line(to) == 0;
  for (Index first = 0; first < down.count;) {
    Index squares = is_narrow ? 2 : 4;
    while ((squares - 1) * down.square >= down.count - first || squares * down.square > down.count)
      --squares;
    const Index rows = squares * down.square, row = std::min(first, down.count - rows);
    const Index bytes = rows * along.count * matrix.stack.run;
    const bool is_short = along.count < 8 * along.square && down.table_step == 0;
    const Index bands = is_short ? std::clamp<Index>((down.count - row) / rows - 1, 1,
                                                     divide_up(short_bands_bytes, bytes))
                                 : 1;
    // What a loose store spoils lies in the next band, which comes later.
    const bool loose =
        matrix.loose != nullptr && squares == 4 && row + bands * rows + spare <= down.count;
    const Sweep sweep{to + row * down.step,
                      from + row * down.stride,
                      along.table.data(),
                      down.table.data() + row * down.table_step,
                      along.square * along.stride,
                      along.square * along.step,
                      along.square * along.table_step,
                      0};
    const Band band{sweep, rows, streams ? matrix.streamed : (*matrix.kernels)[squares - 1],
                    matrix.crowded && !is_narrow, loose ? along.count - spare : 0};
    if (is_short) {
      move_short_bands(matrix, band, bands);
      if (ahead != nullptr) ahead->follow(bands * bytes);
    } else {
      move_band(matrix, band, ahead);
    }
    first += bands * rows;
  }
}

}  // namespace

void move_box(const Matrix& matrix, std::byte* to, const std::byte* from, Prefetcher* ahead) {
  Cursor at;
  do {
    move_matrix(matrix, to + at.to, from + at.from, ahead);
  } while (at.advance(matrix.stack));
}

}  // namespace weft::detail::copy
