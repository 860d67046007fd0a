#include "framework/csv.hpp"

#include <algorithm>
#include <cctype>
#include <iomanip>

#include "framework/text.hpp"

namespace bench {
namespace {

bool would_be_converted(const std::string& text) {
  if (text.empty()) return false;
  const auto first = static_cast<unsigned char>(text[0]);
  // From U+FF00 on lie the full-width forms of the signs and digits.
  if (first < 0x80 ? std::isalpha(first) == 0 : text.starts_with("\xEF\xBC")) return true;
  const std::string lower = lower_case(text);
  if (lower == "true" || lower == "false") return true;
  const std::string word = lower.substr(0, lower.find_first_of("0123456789-/ "));
  const std::string months =
      " january february march april may june july august september october november december";
  return word.size() >= 3 && word != lower && months.find(' ' + word) != std::string::npos;
}

std::string number(double value, int digits = 6) { return join(std::setprecision(digits), value); }

/// Titles and cells. A cell is empty where nothing was counted or measured.
std::vector<std::pair<std::string, std::string>> row_of(
    const Result& result, const DeviceRecord& device, const std::vector<std::string>& parameters) {
  std::vector<std::pair<std::string, std::string>> row = {{"benchmark", csv_text(result.benchmark)},
                                                          {"kernel", csv_text(result.kernel)},
                                                          {"device", csv_text(result.device)},
                                                          {"device_name", csv_text(device.name)}};
  for (const std::string& name : parameters) {
    const Parameter* parameter = result.parameter(name);
    const std::string text = parameter != nullptr ? parameter->text() : "";
    const bool is_number = parameter != nullptr && parameter->value.index() == 0;
    row.emplace_back(csv_text(name), is_number ? text : csv_text(text));
  }
  const Timing& timing = result.timing;
  const auto rate = [&](const Count& count, double unit) {
    return count.value > 0 && unit > 0 ? number(result.per_second(count) / unit) : "";
  };
  row.insert(row.end(), {{"minimum_seconds", number(timing.minimum)},
                         {"median_seconds", number(timing.median)},
                         {"mean_seconds", number(timing.mean)},
                         {"maximum_seconds", number(timing.maximum)},
                         {"noise", timing.noise ? number(*timing.noise) : ""},
                         {"samples", join(timing.samples)},
                         {"batch", join(timing.batch)},
                         {"cache", timing.cold ? "cold" : "warm"},
                         {"clock", csv_text(timing.clock)},
                         {"stop", csv_text(timing.stop)},
                         {"gb_per_second", rate(result.bytes, 1e9)},
                         {"share_of_peak", rate(result.bytes, device.peaks.bytes.value_or(0))},
                         {"gflop_per_second", rate(result.flops, 1e9)}});
  for (const auto& [name, count] :
       {std::pair{"bytes", result.bytes}, {"flops", result.flops}, {"items", result.items}}) {
    row.emplace_back(join(name, "_per_pass"), count.value > 0 ? number(count.value, 17) : "");
    row.emplace_back(join(name, "_counted"), csv_text(count.counted));
  }
  return row;
}

}  // namespace

std::string csv_text(const std::string& text) {
  const std::string cell = join(would_be_converted(text) ? "'" : "", printable(text));
  return cell.find_first_of("\",;") == std::string::npos ? cell : join(std::quoted(cell, '"', '"'));
}

std::string to_csv(const Results& results) {
  std::vector<std::string> parameters, cells;
  for (const Result& result : results.results) {
    for (const Parameter& parameter : result.parameters) {
      if (std::count(parameters.begin(), parameters.end(), parameter.name) == 0)
        parameters.push_back(parameter.name);
    }
  }
  for (const auto& [title, cell] : row_of({}, {}, parameters)) cells.push_back(title);
  std::string text = listed(cells, ",") + '\n';
  for (const Result& result : results.results) {
    cells.clear();
    for (const auto& [title, cell] : row_of(result, results.device(result.device), parameters))
      cells.push_back(cell);
    text += listed(cells, ",") + '\n';
  }
  return text;
}

}  // namespace bench
