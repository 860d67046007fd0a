// Charts as inline SVG. They know nothing of benchmarks.
#pragma once

#include "analysis/html.hpp"

namespace bench::analysis {

struct Point {
  double x, y;
  std::string tip = {};  ///< Shown under the pointer.
};

struct Series {
  std::string label;
  std::vector<Point> points;  ///< By rising x.
};

struct Mark {
  double at;
  std::string label;
};

/// Both axes are logarithmic, so points that are not finite and above 0 are left out.
struct Plot {
  enum Scale { Decimal, Binary, Bytes };

  std::string x_title, y_title;
  Scale x_scale = Decimal;
  bool joined = true;                ///< Whether lines join the points of a series.
  std::vector<Series> series = {};   ///< At most max_series.
  std::vector<Mark> verticals = {};  ///< Drawn if within a factor of 2 of the points.
  std::vector<Mark> ceilings = {};   ///< Horizontal.
  std::vector<Mark> slope = {};      ///< At most one: y = at * x, which cuts the ceilings off.
};

inline constexpr std::size_t max_series = 8;

/// Empty if there is no point.
Html draw(Plot plot);

/// A row for each series, a column for each x, and a colour for y.
Html draw_heat_map(const std::vector<Series>& rows, const std::string& x_title);

}  // namespace bench::analysis
