// The report's tables, which hold every result.
#include <algorithm>
#include <map>

#include "analysis/column.hpp"

namespace bench::analysis {
namespace {

/// A longer table starts folded.
constexpr std::size_t max_open_rows = 24;

struct Row {
  const Result* any;
  std::vector<const Result*> by_column;
};

Html cells(const Result* result, const DeviceRecord& device) {
  if (result == nullptr) return element("td", {{"colspan", "4"}, {"class", "first"}});
  const Timing& timing = result->timing;
  Html rate, share;
  std::string bar;
  if (result->bytes.value > 0) {
    rate = figure(result->per_second(result->bytes) / 1e9) + " GB/s";
    if (device.peaks.bytes) {
      const double percent = 100 * result->per_second(result->bytes) / *device.peaks.bytes;
      share = fixed(percent, 0) + '%';
      bar = join("--share:", fixed(std::min(percent, 100.0), 0), '%');
    }
  } else if (result->items.value > 0) {
    rate = duration(timing.minimum / result->items.value) + " / " + result->items.counted;
  }
  const std::string times =
      join("median ", duration(timing.median), ", samples ", timing.samples, ", ", timing.clock);
  return {element("td", {{"class", "first"}, {"title", result->bytes.counted}}, rate),
          element("td", {{"class", "share"}, {"style", bar}}, share),
          element("td", {{"title", times}}, duration(timing.minimum)),
          element("td", {}, timing.noise ? fixed(100 * *timing.noise, 1) + '%' : "")};
}

Html table(const std::string& benchmark, const std::vector<Row>& rows,
           const std::vector<Column>& columns) {
  Html names = element("th", {{"colspan", "2"}}), body;
  Html heads{element("th", {{"class", "text"}}, "kernel"),
             element("th", {{"class", "text"}}, "case")};
  for (const Column& column : columns) {
    names += element("th", {{"colspan", "4"}, {"class", "first text"}}, column.title);
    heads += element("th", {{"class", "first"}}, "rate");
    for (const char* title : {"of peak", "best time", "noise"}) heads += element("th", {}, title);
  }
  std::map<std::string, Names> kernels_by_count;
  for (const Row& row : rows) {
    Html across{element("td", {{"class", "kernel"}}, row.any->kernel),
                element("td", {{"class", "text"}}, describe(settings_of(*row.any)))};
    for (std::size_t i = 0; i < columns.size(); ++i) {
      across += cells(row.by_column[i], columns[i].device);
    }
    body += {element("tr", {}, across), Html::verbatim("\n")};
    Names& kernels = kernels_by_count[row.any->bytes.counted];
    if (std::find(kernels.begin(), kernels.end(), row.any->kernel) == kernels.end()) {
      kernels.push_back(row.any->kernel);
    }
  }
  Html counts;
  for (const auto& [counted, kernels] : kernels_by_count) {
    if (!counted.empty()) counts += join("Bytes of ", listed(kernels), ": ", counted, ". ");
  }
  const Html content{
      element("summary", {}, join(benchmark, ": ", counted(static_cast<int>(rows.size()), "case"))),
      element("div", {{"class", "wide"}},
              element("table", {}, {element("tr", {}, names), element("tr", {}, heads), body})),
      element("p", {{"class", "settings"}}, counts)};
  return rows.size() > max_open_rows ? element("details", {}, content)
                                     : element("details", {{"open", ""}}, content);
}

}  // namespace

Html tables(const std::vector<Column>& columns) {
  std::map<std::string, std::vector<Row>> benchmarks;
  std::map<std::string, std::size_t> places;
  for (std::size_t c = 0; c < columns.size(); ++c) {
    const Names keys = keys_of(columns[c].results);
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const Result* result = columns[c].results[i];
      std::vector<Row>& rows = benchmarks[result->benchmark];
      const auto [place, added] = places.try_emplace(keys[i], rows.size());
      if (added) rows.push_back({result, std::vector<const Result*>(columns.size())});
      rows[place->second].by_column[c] = result;
    }
  }
  Html all;
  for (const auto& [benchmark, rows] : benchmarks) all += table(benchmark, rows, columns);
  return all;
}

}  // namespace bench::analysis
