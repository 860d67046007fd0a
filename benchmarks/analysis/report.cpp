// The subcommand `report`: one HTML page of results files, which needs nothing beside it.
#include <algorithm>
#include <filesystem>
#include <ostream>
#include <set>

#include "analysis/column.hpp"
#include "analysis/style.hpp"
#include "framework/files.hpp"
#include "framework/session.hpp"

namespace bench::analysis {
namespace {

constexpr std::size_t max_columns = 32;

struct File {
  std::string path;
  Results results;
};

/// A column, and what is needed to tell whether a later file continues it.
struct Source {
  Column column;
  std::string setup;
  std::set<std::string> cases = {};
  Names paths = {};
};

/// Files of one machine and build share a device's column, unless they measure a case again.
void add_device(std::vector<Source>& sources, const File& file, const DeviceRecord& device) {
  std::vector<const Result*> results;
  std::set<std::string> cases;
  for (const Result& result : file.results.results) {
    if (result.device != device.id) continue;
    results.push_back(&result);
    cases.insert(key_of(result));
  }
  if (results.empty()) return;

  const Build& build = file.results.build;
  const std::string setup = listed({file.results.machine.name, device.id, device.name, build.weft,
                                    build.compiler, build.type, build.flags});
  auto source = std::find_if(sources.begin(), sources.end(), [&](const Source& earlier) {
    const auto measured = [&](const std::string& key) { return earlier.cases.contains(key); };
    return earlier.setup == setup && std::none_of(cases.begin(), cases.end(), measured);
  });
  if (source == sources.end()) {
    if (sources.size() == max_columns) fail("report: the limit is ", max_columns, " columns");
    source = sources.insert(source, {{device.id + ": " + device.name, device}, setup});
  }
  Column& column = source->column;
  column.results.insert(column.results.end(), results.begin(), results.end());
  for (const auto peak : {&Peaks::bytes, &Peaks::float_flops, &Peaks::double_flops}) {
    column.device.peaks.*peak = std::max(column.device.peaks.*peak, device.peaks.*peak);
  }
  source->cases.merge(cases);
  source->paths.push_back(file.path);
}

std::vector<Column> columns_of(const std::vector<File>& files) {
  std::vector<Source> sources;
  for (const File& file : files) {
    for (const DeviceRecord& device : file.results.machine.devices) {
      add_device(sources, file, device);
    }
  }
  std::vector<Column> columns;
  for (const Source& source : sources) {
    const auto alike = [&](const Source& s) { return s.column.title == source.column.title; };
    columns.push_back(source.column);
    if (std::count_if(sources.begin(), sources.end(), alike) > 1) {
      columns.back().title += " (" + listed(source.paths) + ')';
    }
  }
  return columns;
}

Html card(const Column& column) {
  const DeviceRecord& device = column.device;
  Names sizes = {device.backend, binary_size(static_cast<double>(device.memory_bytes))}, peaks;
  for (const Cache& cache : device.caches) {
    sizes.push_back(join(cache.level > 0 ? join('L', cache.level) : "cache", ' ',
                         cache.instances > 1 ? join(cache.instances, " × ") : "",
                         binary_size(static_cast<double>(cache.bytes))));
  }
  const auto add = [&](std::optional<double> peak, const char* unit) {
    if (peak) peaks.push_back(figure(*peak / 1e9) + unit);
  };
  add(device.peaks.bytes, " GB/s");
  add(device.peaks.double_flops, " GFLOP/s in double");
  add(device.peaks.float_flops, " GFLOP/s in float");
  return element("div", {{"class", "device"}},
                 {element("h3", {}, column.title), element("p", {}, listed(sizes)),
                  element("p", {}, peaks.empty() ? "" : "Measured peaks: " + listed(peaks))});
}

Html charts(const std::vector<Column>& columns) {
  Html drawn, absent;
  for (const Figure& figure : figures()) {
    Html across;
    bool any = false;
    for (const Column& column : columns) {
      const Html chart = figure.draw(column);
      any = any || !chart.markup().empty();
      across += element("div", {},
                        {element("h3", {}, column.title),
                         chart.markup().empty() ? element("p", {}, "Not measured.") : chart});
    }
    if (any) {
      drawn += {element("h2", {}, figure.title), element("p", {}, figure.explanation),
                element("div", {{"class", "columns"}}, across), Html::verbatim("\n")};
    } else {
      absent += element("p", {},
                        {join(figure.title, ": "),
                         element("code", {}, join("weft-bench ", figure.command, " --json FILE"))});
    }
  }
  if (absent.markup().empty()) return drawn;
  return {drawn, element("h2", {}, "Charts that need more results"), absent};
}

Html origin(const File& file) {
  const Results& run = file.results;
  return element(
      "p", {},
      {join(file.path, ": "), element("code", {}, "weft-bench " + listed(run.arguments, " ")),
       join(" on ", run.machine.name, " (", run.machine.system, ") at ", run.date, "; Weft ",
            run.build.weft, ", ", run.build.compiler, ' ', run.build.type, ' ', run.build.flags,
            "; seed ", run.seed, '.')});
}

Html page(const std::vector<File>& files) {
  const std::vector<Column> columns = columns_of(files);
  if (columns.empty()) fail("report: the files hold no results");
  Html cards, origins, early;
  for (const Column& column : columns) cards += card(column);
  for (const File& file : files) {
    origins += origin(file);
    if (!file.results.complete) early += element("p", {}, file.path + ": this run ended early.");
  }
  const Html head{Html::verbatim(R"(<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>weft-bench report</title>)"),
                  element("style", {}, Html::verbatim(style_sheet))};
  const Html body = element(
      "body", {{"style", join("--columns:", columns.size())}},
      {element("h1", {}, "weft-bench report"), early, element("div", {{"class", "columns"}}, cards),
       charts(columns), element("h2", {}, "All results"), tables(columns),
       element("h2", {}, "Runs"), origins});
  return {Html::verbatim("<!DOCTYPE html>\n"),
          element("html", {{"lang", "en"}}, {element("head", {}, head), body}),
          Html::verbatim("\n")};
}

int run(const Arguments& arguments, Session& session) {
  const std::string output = arguments.text("--output", "report.html");
  std::vector<File> files;
  for (const std::string& path : arguments.all("files")) {
    std::error_code no_output_yet;
    if (std::filesystem::equivalent(path, output, no_output_yet)) {
      fail("report: --output would replace the input ", path);
    }
    files.push_back({path, read_results(path)});
  }
  if (files.empty()) fail("report: give a file that --json wrote (see --help)");
  const Html html = page(files);
  if (output == "-") {
    session.out() << html.markup();
  } else {
    replace_file(output, html.markup());
    session.out() << "Wrote " << output << '\n';
  }
  return 0;
}

Command describe_report() {
  std::string footer =
      "The page has no scripts and loads nothing. Each device gets a column. Files of one\n"
      "machine and build share it, unless they measure a case again. Tables hold all results.\n\n"
      "The charts, and a subcommand that measures for each:\n";
  for (const Figure& figure : figures()) {
    footer += join("  ", figure.title, ": ", figure.command, '\n');
  }
  return {"report",
          "One self-contained HTML page of charts and tables, from results files",
          {{"files", "FILE...", "Files that --json wrote"},
           {"-o,--output", "FILE", "The page, or - for stdout; report.html"}},
          footer +
              "\nExample:\n  weft-bench survey --json here.json\n"
              "  weft-bench report here.json there.json -o machines.html",
          run,
          false};
}

const Registration registration(describe_report);

}  // namespace
}  // namespace bench::analysis
