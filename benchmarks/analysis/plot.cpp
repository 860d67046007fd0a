#include "analysis/plot.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace bench::analysis {
namespace {

constexpr double width = 520, height = 300, left = 56, right = 500, top = 20, bottom = 258;

bool drawable(double value) { return value > 1e-100 && value < 1e100; }

/// Takes values to coordinates from `begin` to `end`.
struct Axis {
  double begin, end, low = HUGE_VAL, high = 0;

  void cover(double value) { low = std::min(low, value), high = std::max(high, value); }
  void pad(double share) {
    const double factor = std::pow(std::max(high / low, 20.0), share);
    low /= factor, high *= factor;
  }
  double operator()(double value) const {
    return begin + (end - begin) * std::log(value / low) / std::log(high / low);
  }

  /// At most about eight round values.
  std::vector<double> ticks(Plot::Scale scale) const {
    const double base = scale == Plot::Decimal ? 10 : 2;
    const double first = std::log(low) / std::log(base), last = std::log(high) / std::log(base);
    const int step = static_cast<int>((last - first) / 8) + 1;
    std::vector<double> multiples = {1}, all;
    if (scale == Plot::Decimal && last - first < 3) multiples = {1, 2, 5};
    if (scale == Plot::Decimal && last - first < 0.9) multiples = {1, 1.5, 2, 3, 4, 5, 6, 8};
    for (int power = step * static_cast<int>(std::floor(first / step)); power <= last;
         power += step) {
      for (const double multiple : multiples) {
        const double value = multiple * std::pow(base, power);
        if (value >= low && value <= high) all.push_back(value);
      }
    }
    return all;
  }
};

Html line(const char* style, double x1, double y1, double x2, double y2) {
  return element("line", {{"class", style}, {"x1", x1}, {"y1", y1}, {"x2", x2}, {"y2", y2}});
}

Html label(const char* style, double x, double y, const std::string& text, double degrees = 0) {
  const std::string place =
      join("translate(", fixed(x, 1), ' ', fixed(y, 1), ") rotate(", fixed(degrees, 1), ')');
  return element("text", {{"class", style}, {"transform", place}}, text);
}

Html grid(const Plot& plot, const Axis& x, const Axis& y) {
  Html svg{label("middle", (left + right) / 2, height - 6, plot.x_title),
           label("middle", 12, (top + bottom) / 2, plot.y_title, -90)};
  for (const double tick : x.ticks(plot.x_scale)) {
    svg += {line("grid", x(tick), top, x(tick), bottom),
            label("middle", x(tick), bottom + 16,
                  plot.x_scale == Plot::Bytes ? binary_size(tick) : join(tick))};
  }
  for (const double tick : y.ticks(Plot::Decimal)) {
    svg += {line("grid", left, y(tick), right, y(tick)),
            label("end", left - 5, y(tick) + 4, join(tick))};
  }
  return svg;
}

Html marks(const Plot& plot, const Axis& x, const Axis& y) {
  Html svg;
  for (const Mark& mark : plot.verticals) {
    svg += {line("cache", x(mark.at), top - 3, x(mark.at), bottom),
            label("middle note", x(mark.at), top - 7, mark.label)};
  }
  double ridge = plot.ceilings.empty() ? y.high : 0;
  for (const Mark& mark : plot.ceilings) {
    const auto crowds = [&](const Mark& other) {
      return other.at > mark.at && y(mark.at) - y(other.at) < 16;
    };
    const bool under = std::any_of(plot.ceilings.begin(), plot.ceilings.end(), crowds);
    const double from = plot.slope.empty() ? x.low : mark.at / plot.slope[0].at;
    svg += {line("roof", x(from), y(mark.at), right, y(mark.at)),
            label("end note", right - 3, y(mark.at) + (under ? 12 : -4), mark.label)};
    ridge = std::max(ridge, mark.at);
  }
  for (const Mark& mark : plot.slope) {
    const double from = std::max(x.low, y.low / mark.at), to = std::min(x.high, ridge / mark.at);
    const double x1 = x(from), y1 = y(from * mark.at), x2 = x(to), y2 = y(to * mark.at);
    svg += {line("roof", x1, y1, x2, y2),
            label("end note", x1 + 0.7 * (x2 - x1) + 6, y1 + 0.7 * (y2 - y1) + 11, mark.label,
                  std::atan2(y2 - y1, x2 - x1) * 180 / M_PI)};
  }
  return svg;
}

Html curve(const Series& series, bool joined, const Axis& x, const Axis& y) {
  std::string path;
  Html dots;
  for (const Point& point : series.points) {
    path += join(fixed(x(point.x), 1), ',', fixed(y(point.y), 1), ' ');
    dots += element("circle", {{"cx", x(point.x)}, {"cy", y(point.y)}, {"r", 3}},
                    element("title", {}, point.tip));
  }
  return {joined ? element("polyline", {{"points", path}}) : Html(), dots};
}

}  // namespace

Html draw(Plot plot) {
  Axis x{left, right}, y{bottom, top};
  for (Series& series : plot.series) {
    std::erase_if(series.points, [](const Point& p) { return !drawable(p.x) || !drawable(p.y); });
    for (const Point& point : series.points) x.cover(point.x), y.cover(point.y);
  }
  if (x.high == 0) return {};
  std::erase_if(plot.verticals,
                [&](const Mark& m) { return m.at < x.low / 2 || m.at > x.high * 2; });
  for (auto* group : {&plot.ceilings, &plot.slope}) {
    std::erase_if(*group, [](const Mark& mark) { return !drawable(mark.at); });
  }
  for (const Mark& mark : plot.verticals) x.cover(mark.at);
  for (const Mark& mark : plot.ceilings) {
    y.cover(mark.at);
    if (!plot.slope.empty()) x.cover(3 * mark.at / plot.slope[0].at);
  }
  for (const Mark& mark : plot.slope) y.cover(mark.at * x.low);
  x.pad(0.03);
  y.pad(0.09);

  Html svg = grid(plot, x, y), legend;
  for (std::size_t i = 0; i < plot.series.size(); ++i) {
    const std::string colour = join("series s", i);
    svg += element("g", {{"class", colour}}, curve(plot.series[i], plot.joined, x, y));
    legend += element("span", {}, {element("i", {{"class", colour}}), plot.series[i].label});
  }
  svg += marks(plot, x, y);  // Last, so that no point hides a label.
  const std::string box = join("0 0 ", width, ' ', height);
  const std::string name = plot.y_title + " against " + plot.x_title;
  return {element("svg", {{"viewBox", box}, {"role", "img"}, {"aria-label", name}}, svg),
          element("p", {{"class", "legend"}}, legend)};
}

Html draw_heat_map(const std::vector<Series>& rows, const std::string& x_title) {
  std::map<double, Html> blank;
  double highest = 0;
  for (const Series& row : rows) {
    for (const Point& point : row.points) {
      blank[point.x] = element("td", {});
      highest = std::max(highest, point.y);
    }
  }
  if (!drawable(highest)) return {};

  Html head = element("th", {}, x_title), body;
  for (const auto& column : blank) head += element("th", {}, join(column.first));
  for (const Series& row : rows) {
    std::map<double, Html> cells = blank;
    for (const Point& point : row.points) {
      const double heat = point.y / highest;
      const std::string style = join("background:hsl(212,75%,", fixed(96 - 66 * heat, 0),
                                     "%);color:", heat > 0.62 ? "#fff" : "#111");
      cells[point.x] = element("td", {{"style", style}, {"title", point.tip}}, figure(point.y));
    }
    Html across = element("th", {}, row.label);
    for (const auto& cell : cells) across += cell.second;
    body += element("tr", {}, across);
  }
  return element("table", {{"class", "heat"}}, {element("tr", {}, head), body});
}

}  // namespace bench::analysis
