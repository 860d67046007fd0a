#include "profile/report.hpp"

#include <algorithm>
#include <cstdio>
#include <map>
#include <vector>

#include "fail.hpp"
#include "profile/advice.hpp"
#include "profile/names.hpp"

namespace weft::detail::profile {
namespace {

constexpr std::size_t most_lines = 20, most_waits = 8, most_holders = 8, most_advice = 10;
/// Of the time of all kernels and copies.
constexpr double least_advised_share = 0.01;

/// Items by their weight, the greatest first.
template <class T>
using Ranked = std::multimap<double, T, std::greater<>>;

std::string number(const char* format, double value) {
  char text[32];
  std::snprintf(text, sizeof text, format, value);
  return text;
}

std::string seconds_or_dash(double seconds) {
  return seconds > 0 ? describe_seconds(seconds) : "-";
}

class Report {
 public:
  Report(const Ledger& ledger, bool all)
      : ledger_(ledger), all_(all), work_seconds_(ledger.work_seconds()) {}

  std::string text() {
    regions();
    work(true);
    work(false);
    waits();
    for (const Memory memory : {Memory::Host, Memory::Device, Memory::Managed, Memory::Pinned})
      peak(memory);
    advice();
    return text_;
  }

 private:
  /// Cells are right-aligned. Control characters in a label would reach the terminal.
  void line(std::initializer_list<std::string> cells, std::string last) {
    constexpr std::size_t width = 10;
    for (const std::string& cell : cells)
      text_.append(cell.size() < width ? width - cell.size() : 1, ' ').append(cell);
    std::replace_if(
        last.begin(), last.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
    text_.append("  ").append(last) += '\n';
  }

  template <class T, class Print>
  void print_first(const Ranked<T>& items, std::size_t most, const Print& print) {
    std::size_t printed = 0;
    for (const auto& [weight, item] : items) {
      if (printed++ == most && !all_) return left_out(items.size() - most, "more");
      print(item, weight);
    }
  }

  void left_out(std::size_t count, const char* what) {
    line({}, join_text("... ", count, ' ', what, "; WEFT_PROFILE_ALL=1 shows all"));
  }

  /// What allocations cost is an estimate, and no part of the whole, so it may come to more.
  std::string share(double seconds) const {
    return number("%.1f%%", work_seconds_ > 0 ? 100 * std::min(seconds / work_seconds_, 1.0) : 0);
  }

  static std::string label(const std::string& name) { return name.empty() ? "(no label)" : name; }

  void regions() {
    std::map<const Node*, double> gpu_seconds;
    bool has_regions = false;
    for (const auto& [key, node] : ledger_.nodes) {
      has_regions = has_regions || node.row->kind >= Kind::Region;
      for (const Node* outer = &node; outer != nullptr; outer = outer->parent)
        gpu_seconds[outer] += node.gpu_seconds;
    }
    if (!has_regions) return;
    for (const auto& [key, node] : ledger_.nodes)
      children_[node.parent].emplace(std::max(node.host_seconds, gpu_seconds[&node]), &node);
    text_ += "\nRegions\n";
    line({"host time", "GPU time", "calls", "kind"}, "name");
    branch(nullptr, "", gpu_seconds);
  }

  void branch(const Node* parent, const std::string& indent,
              const std::map<const Node*, double>& gpu_seconds) {
    print_first(children_[parent], most_lines, [&](const Node* node, double) {
      line({describe_seconds(node->host_seconds), seconds_or_dash(gpu_seconds.at(node)),
            std::to_string(node->calls), name_of(node->row->kind)},
           indent + label(node->row->name));
      branch(node, indent + "  ", gpu_seconds);
    });
  }

  void work(bool kernels) {
    Ranked<const Row*> rows;
    for (const auto& [key, row] : ledger_.rows)
      if (kernels ? is_kernel(row.kind) : moves_bytes(row.kind)) rows.emplace(row.seconds, &row);
    if (rows.empty()) return;
    text_ += kernels ? "\nKernels\n" : "\nCopies\n";
    line({"time", "share", "calls", kernels ? "each" : "bytes", kernels ? "space" : "GB/s", "kind"},
         "name");
    print_first(rows, most_lines, [&](const Row* row, double seconds) {
      const auto calls = static_cast<double>(row->calls);
      line({describe_seconds(seconds), share(seconds), std::to_string(row->calls),
            kernels ? describe_seconds(seconds / calls)
                    : describe_bytes(static_cast<std::size_t>(row->amount)),
            kernels ? row->place : number("%.2f", seconds > 0 ? 1e-9 * row->amount / seconds : 0),
            name_of(row->kind)},
           label(row->name) + (kernels ? "" : " (" + row->place + ')'));
    });
  }

  void waits() {
    Ranked<const Row*> rows;
    for (const auto& [key, row] : ledger_.rows)
      if (row.kind == Kind::Wait) rows.emplace(row.seconds, &row);
    if (rows.empty()) return;
    text_ += "\nWaits\n";
    line({"host time", "calls", "each"}, "name");
    print_first(rows, most_waits, [&](const Row* row, double seconds) {
      line({describe_seconds(seconds), std::to_string(row->calls),
            describe_seconds(seconds / static_cast<double>(row->calls))},
           row->name);
    });
  }

  void peak(Memory memory) {
    const Space& space = ledger_.spaces[static_cast<int>(memory)];
    if (space.peak == 0) return;
    Ranked<const std::string*> holders;
    for (const auto& [name, holder] : space.holders)
      if (const std::size_t bytes = space.share_of_peak(holder)) holders.emplace(bytes, &name);
    text_ +=
        join_text("\nPeak memory in ", name_of(memory), ": ", describe_bytes(space.peak), '\n');
    print_first(holders, most_holders, [&](const std::string* name, double bytes) {
      line({describe_bytes(static_cast<std::size_t>(bytes)),
            number("%.1f%%", 100 * bytes / static_cast<double>(space.peak))},
           label(*name));
    });
  }

  void advice() {
    const std::vector<Advice> found = advise(ledger_);
    const auto is_minor = [&](std::size_t n) {
      return !all_ && (n == most_advice || found[n].seconds < least_advised_share * work_seconds_);
    };
    text_ += found.empty() || is_minor(0) ? "\nAdvice: none\n"
                                          : "\nAdvice, with the share of the time at stake\n";
    for (std::size_t n = 0; n < found.size(); ++n) {
      if (is_minor(n)) return left_out(found.size() - n, "of less weight");
      line({share(found[n].seconds)}, found[n].text);
    }
  }

  const Ledger& ledger_;
  bool all_;
  double work_seconds_;
  std::map<const Node*, Ranked<const Node*>> children_;
  std::string text_;
};

}  // namespace

std::string report(const Ledger& ledger, bool all) { return Report(ledger, all).text(); }

}  // namespace weft::detail::profile
