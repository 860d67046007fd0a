// Which results each figure of the report shows, and what it marks.
#include <algorithm>
#include <map>

#include "analysis/column.hpp"
#include "analysis/plot.hpp"

namespace bench::analysis {
namespace {

/// 0 if the result has no such number.
double number(const Result& result, const std::string& name) {
  const Parameter* found = result.parameter(name);
  const auto* value = found == nullptr ? nullptr : std::get_if<std::int64_t>(&found->value);
  return value == nullptr ? 0 : static_cast<double>(*value);
}

double scalar_bytes(const Result& result) {
  const Parameter* scalar = result.parameter("scalar");
  const std::string name = scalar == nullptr ? "" : scalar->text();
  return name == "float" ? 4 : name == "complex" ? 16 : 8;
}

double gigabytes(const Result& result) { return result.per_second(result.bytes) / 1e9; }
double gigaflops(const Result& result) { return result.per_second(result.flops) / 1e9; }

std::string tip(const Result& result, double value, const std::string& unit) {
  return join(figure(value), ' ', unit, ": ", result.kernel, ' ', describe(settings_of(result)));
}

/// Results that differ only in the `varied` parameters make a series along the first of those.
struct Sweep {
  Names benchmarks, varied;
  double (*x)(const Result&);
  double (*y)(const Result&);
  std::string unit;
  std::size_t most = max_series;
};

struct Swept {
  std::vector<Series> series;
  const Result* sample = nullptr;  ///< One of those shown.
  Html caption;                    ///< The settings that all series share.
};

Swept collect(const Column& column, const Sweep& sweep) {
  std::map<std::string, std::size_t> places;
  std::vector<std::map<double, const Result*>> curves;
  for (const Result* result : column.results) {
    const Names& wanted = sweep.benchmarks;
    if (std::find(wanted.begin(), wanted.end(), result->benchmark) == wanted.end()) continue;
    if (number(*result, sweep.varied.front()) <= 0) continue;
    const auto [place, added] = places.try_emplace(key_of(*result, sweep.varied), curves.size());
    if (added) curves.emplace_back();
    curves[place->second].try_emplace(sweep.x(*result), result);
  }
  std::erase_if(curves, [](const auto& curve) { return curve.size() < 2; });
  if (curves.empty()) return {};
  const std::size_t hidden = curves.size() - std::min(curves.size(), sweep.most);
  curves.resize(curves.size() - hidden);

  Swept swept{{}, curves.front().begin()->second, {}};
  std::vector<Parameter> shared = settings_of(*swept.sample, sweep.varied);
  bool one_kernel = true;
  for (const auto& curve : curves) {
    const Result& first = *curve.begin()->second;
    const std::vector<Parameter> own = settings_of(first);
    std::erase_if(shared, [&](const Parameter& setting) {
      return std::find(own.begin(), own.end(), setting) == own.end();
    });
    one_kernel = one_kernel && first.kernel == swept.sample->kernel;
  }
  Names unsaid = sweep.varied;
  for (const Parameter& setting : shared) unsaid.push_back(setting.name);
  for (const auto& curve : curves) {
    const Result& first = *curve.begin()->second;
    const std::string own = describe(settings_of(first, unsaid));
    Series& series = swept.series.emplace_back();
    series.label = one_kernel && !own.empty() ? own : first.kernel + ' ' + own;
    for (const auto& [x, result] : curve) {
      series.points.push_back({x, sweep.y(*result), tip(*result, sweep.y(*result), sweep.unit)});
    }
  }
  const std::string rest = hidden > 0 ? join("; ", hidden, " more series are in the tables") : "";
  swept.caption = element("p", {{"class", "settings"}}, describe(shared) + rest);
  return swept;
}

/// A mark for each cache, at `place` of its size: that of one instance, or of all `together`.
template <class Place>
std::vector<Mark> cache_marks(const DeviceRecord& device, bool together, const Place& place) {
  std::vector<Mark> marks;
  for (const Cache& cache : device.caches) {
    const double bytes =
        static_cast<double>(cache.bytes) * static_cast<double>(together ? cache.instances : 1);
    const std::string name = cache.level > 0 ? join('L', cache.level) : "cache";
    if (bytes > 0) marks.push_back({place(bytes), name + ' ' + binary_size(bytes)});
  }
  return marks;
}

Html line_chart(const Column& column, const Swept& swept, Plot plot) {
  if (plot.y_title == "GB/s" && column.device.peaks.bytes) {
    const double peak = *column.device.peaks.bytes / 1e9;
    plot.ceilings = {{peak, join("peak ", figure(peak), " GB/s")}};
  }
  plot.series = swept.series;
  const Html svg = draw(std::move(plot));
  return svg.markup().empty() ? svg : Html{svg, swept.caption};
}

Html against_bytes(const Column& column, const Sweep& sweep, const char* x_title, bool together) {
  Plot plot{x_title, sweep.unit, Plot::Bytes};
  plot.verticals = cache_marks(column.device, together, [](double bytes) { return bytes; });
  return line_chart(column, collect(column, sweep), std::move(plot));
}

Html by_stride(const Column& column) {
  const auto stride = [](const Result& result) { return number(result, "stride"); };
  const Swept swept = collect(column, {{"stride"}, {"stride"}, stride, gigabytes, "GB/s"});
  if (swept.sample == nullptr) return {};
  const double elements = number(*swept.sample, "elements");
  Plot plot{"stride, in elements of 8 bytes", "GB/s", Plot::Binary};
  plot.verticals =
      cache_marks(column.device, true, [&](double bytes) { return 64 * elements / bytes; });
  // Below a stride of 8 all lines are touched, so such a cache holds the array at any stride.
  std::erase_if(plot.verticals, [](const Mark& mark) { return mark.at < 8; });
  return line_chart(column, swept, std::move(plot));
}

Html by_distance(const Column& column) {
  const auto window = [](const Result& r) { return 2 * scalar_bytes(r) * number(r, "distance"); };
  return against_bytes(column, {{"gather"}, {"distance"}, window, gigabytes, "GB/s"},
                       "window: distance × 2 arrays × bytes of a scalar", false);
}

Html by_size(const Column& column) {
  const auto span = [](const Result& r) {
    return r.bytes.value * std::max(1.0, number(r, "stride"));
  };
  return against_bytes(column, {{"stream", "stride"}, {"elements"}, span, gigabytes, "GB/s"},
                       "size of the arrays together", true);
}

Html by_working_set(const Column& column) {
  const auto bytes = [](const Result& result) { return number(result, "bytes"); };
  const auto wait = [](const Result& result) { return 1e9 / result.per_second(result.items); };
  return against_bytes(column, {{"latency"}, {"bytes", "steps"}, bytes, wait, "ns per load"},
                       "working set", false);
}

Html by_unroll(const Column& column) {
  const auto unroll = [](const Result& result) { return number(result, "unroll"); };
  const Swept swept = collect(column, {{"gather"}, {"unroll"}, unroll, gigaflops, "GFLOP/s", 32});
  const Html map = draw_heat_map(swept.series, "unroll");
  return map.markup().empty() ? map : Html{map, swept.caption};
}

Html roofline(const Column& column) {
  std::map<std::string, std::vector<Point>> kinds;
  bool has_floats = false, has_doubles = false;
  for (const Result* result : column.results) {
    if (result->flops.value == 0 || result->bytes.value == 0) continue;
    const Parameter* scalar = result->parameter("scalar");
    (scalar_bytes(*result) == sizeof(float) ? has_floats : has_doubles) = true;
    kinds[result->benchmark + (scalar == nullptr ? "" : ", " + scalar->text())].push_back(
        {result->flops.value / result->bytes.value, gigaflops(*result),
         tip(*result, gigaflops(*result), "GFLOP/s")});
  }
  Plot plot{"flops per counted byte", "GFLOP/s", Plot::Decimal, false};
  for (const auto& [label, points] : kinds) {
    if (plot.series.size() < max_series) plot.series.push_back({label, points});
  }
  const auto add = [](std::vector<Mark>& to, std::optional<double> peak, const char* unit) {
    if (peak) to.push_back({*peak / 1e9, figure(*peak / 1e9) + unit});
  };
  add(plot.slope, column.device.peaks.bytes, " GB/s");
  if (has_doubles) add(plot.ceilings, column.device.peaks.double_flops, " in double");
  if (has_floats) add(plot.ceilings, column.device.peaks.float_flops, " in float");
  return draw(std::move(plot));
}

}  // namespace

std::vector<Figure> figures() {
  return {{"Bandwidth against stride",
           "Only the elements used count. From a cache's mark on, the 64-byte lines that are "
           "touched in one array take less room than all instances of that cache have.",
           "stride --strides 1..128:x2", by_stride},
          {"Gather bandwidth against distance",
           "Neighbours lie at random in a window. Marks give the size of one instance of each "
           "cache, and caches are what lifts a curve above the peak.",
           "gather --distance 1..1M:x4", by_distance},
          {"Gather arithmetic against unrolling",
           "GFLOP/s by the number of independent chains. Darker is faster.",
           "gather --preset md --unroll 1..8 --rounds 1..64:x4", by_unroll},
          {"Roofline", "The roofs are measured. A point above the slope is fed by caches.",
           "stream", roofline},
          {"Bandwidth against size", "Marks give all instances of each cache together.",
           "stream --elements 1K..64M:x4", by_size},
          {"Latency against working set", "One thread follows a random chain of pointers.",
           "latency", by_working_set}};
}

}  // namespace bench::analysis
