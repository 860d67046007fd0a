#include "framework/result_table.hpp"

#include <algorithm>
#include <ostream>

namespace bench {
namespace {

constexpr std::size_t widest_text = 40;

bool share_a_table(const Case& a, const Case& b) {
  if (!a.label.empty() || !b.label.empty()) return a.label.empty() == b.label.empty();
  const auto &p = a.result.parameters, &q = b.result.parameters;
  return a.result.benchmark == b.result.benchmark &&
         std::equal(p.begin(), p.end(), q.begin(), q.end(),
                    [](const Parameter& x, const Parameter& y) { return x.name == y.name; });
}

std::string shortened(const std::string& text) {
  if (text.size() <= widest_text) return text;
  std::size_t end = widest_text - 3;
  while (end > 0 && (text[end] & 0xC0) == 0x80) --end;  // Not within a character of UTF-8.
  return text.substr(0, end) + "...";
}

/// Lines such as "  copy, mul: 2 arrays", for the subjects of each phrase.
class Phrases {
 public:
  void add(const std::string& subject, const std::string& phrase) {
    if (phrase.empty()) return;
    auto line = std::find_if(lines_.begin(), lines_.end(),
                             [&](const auto& old) { return old.first == phrase; });
    if (line == lines_.end()) line = lines_.insert(line, {phrase, {}});
    auto& subjects = line->second;
    if (std::count(subjects.begin(), subjects.end(), subject) == 0) subjects.push_back(subject);
  }

  void print(std::ostream& out, const char* heading) const {
    if (!lines_.empty()) out << heading << '\n';
    for (const auto& [phrase, subjects] : lines_)
      out << "  " << printable(listed(subjects) + ": " + phrase) << '\n';
  }

 private:
  std::vector<std::pair<std::string, std::vector<std::string>>> lines_;
};

}  // namespace

ResultTable::ResultTable(std::ostream& out, const std::vector<Case>& cases, const Results& results)
    : out_(out), cases_(cases), results_(results) {
  for (const DeviceRecord& device : results.machine.devices) {
    out << device.id << ": " << device.name;
    if (device.peaks.bytes) out << "; peak " << figure(*device.peaks.bytes / 1e9) << " GB/s";
    out << std::endl;
  }
}

std::vector<ResultTable::Cell> ResultTable::cells_of(const Case& planned,
                                                     const Result& result) const {
  std::vector<Cell> cells;
  const auto add = [&](const std::string& title, std::size_t width, const std::string& text,
                       Table::Align align = Table::Right) {
    cells.push_back({{title, static_cast<int>(std::max(width, title.size())), align}, text});
  };
  const auto add_fitted = [&](const std::string& title, const std::string& text,
                              bool is_number = false) {
    add(title, shortened(text).size(), shortened(text), is_number ? Table::Right : Table::Left);
  };

  const Timing& timing = result.timing;
  const bool is_brief = !planned.label.empty();
  add_fitted("device", result.device);
  add_fitted("kernel", result.kernel);
  if (is_brief) {
    add_fitted("case", planned.label);
  } else {
    for (const Parameter& parameter : result.parameters)
      add_fitted(parameter.name, parameter.text(), parameter.value.index() == 0);
    add("minimum", 8, duration(timing.minimum));
    add("median", 8, duration(timing.median));
  }
  add("noise ", 7,
      join(timing.noise ? fixed(100 * *timing.noise, 1) + '%' : "-",
           timing.stop == "timeout" ? '*' : ' '));

  if (result.bytes.value > 0) {
    add("GB/s", 6, figure(result.per_second(result.bytes) / 1e9));
    if (const auto peak = results_.device(result.device).peaks.bytes) {
      add("of peak", 0, fixed(100 * result.per_second(result.bytes) / *peak, 0) + '%');
    }
  }
  if (is_brief) return cells;
  if (result.flops.value > 0) add("GFlop/s", 0, figure(result.per_second(result.flops) / 1e9));
  if (result.items.value > 0 && result.bytes.value > 0) {
    add(join('G', result.items.counted, "/s"), 0, figure(result.per_second(result.items) / 1e9));
  } else if (result.items.value > 0) {
    add("per " + result.items.counted, 8, duration(1 / result.per_second(result.items)));
  }
  return cells;
}

void ResultTable::add_row() {
  const std::size_t row = results_.results.size() - 1;
  const auto column_of = [&](const Cell& cell) {
    return std::find_if(columns_.begin(), columns_.end(), [&](const Table::Column& column) {
      return column.title == cell.column.title;
    });
  };

  if (row == table_end_) {
    // The table gets each column that one of its rows needs, as wide as any needs it.
    columns_.clear();
    for (; table_end_ < cases_.size() && share_a_table(cases_[row], cases_[table_end_]);
         ++table_end_) {
      Result planned = cases_[table_end_].result;
      planned.timing = results_.results[row].timing;
      for (const Cell& cell : cells_of(cases_[table_end_], planned)) {
        auto column = column_of(cell);
        if (column == columns_.end()) column = columns_.insert(column, cell.column);
        column->width = std::max(column->width, cell.column.width);
      }
    }
    out_ << '\n';
    table_.emplace(out_, columns_);
  }

  std::vector<std::string> texts(columns_.size());
  for (const Cell& cell : cells_of(cases_[row], results_.results[row]))
    texts.at(column_of(cell) - columns_.begin()) = cell.text;
  table_->row(texts);
}

void ResultTable::add_legend() const {
  Phrases clocks, bytes;
  bool has_timeouts = false, has_shares = false;
  for (const Result& result : results_.results) {
    const Timing& timing = result.timing;
    clocks.add(result.device,
               join(timing.clock == "wall" ? "wall clock, with the fence" : "the device's events",
                    timing.cold ? "; caches emptied before each pass" : "; warm caches"));
    bytes.add(result.kernel, result.bytes.counted);
    has_timeouts |= timing.stop == "timeout";
    has_shares |= result.bytes.value > 0 && results_.device(result.device).peaks.bytes;
  }
  out_ << '\n';
  clocks.print(out_,
               "Times are of one pass, and rates come from the fastest. Noise is the spread of the "
               "samples.");
  if (has_timeouts) out_ << "  *: --timeout ended the sampling before the stop rule was met\n";
  bytes.print(out_,
              "GB/s counts the bytes that a kernel names, in units of 10^9, not the cache lines "
              "that move.");
  if (has_shares) {
    out_ << "Peak is the best of read, write, copy and deep_copy at stride 1 on arrays beyond the "
            "cache,\n"
            "so cache hits can take a kernel past 100%.\n";
  }
}

}  // namespace bench
