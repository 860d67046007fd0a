// The subcommand `compare`: the speed of each case in one results file over that in another.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <ostream>

#include "analysis/cases.hpp"
#include "framework/session.hpp"
#include "framework/text.hpp"

namespace bench::analysis {
namespace {

enum Verdict { Slower, Faster, Noise, Same, Missing, Added };
constexpr std::array<const char*, 6> verdict_names = {"slower", "faster",  "noise",
                                                      "same",   "missing", "added"};
constexpr int status_slower = 2, status_missing = 3;

/// What one sample, which cannot show its own noise, is taken to have.
constexpr double assumed_noise = 0.1;

struct Row {
  const Result *before = nullptr, *after = nullptr;
  Verdict verdict = Same;
  double speed = 1, noise = 0;
};

/// The ratio of the work in one pass. It is 1 unless an ignored parameter sets the size.
double work_ratio(const Result& before, const Result& after) {
  for (const auto count : {&Result::bytes, &Result::items}) {
    if ((before.*count).value > 0 && (after.*count).value > 0) {
      return (after.*count).value / (before.*count).value;
    }
  }
  return 1;
}

Row judge(const Result& before, const Result& after, double threshold) {
  const Timing &a = before.timing, &b = after.timing;
  const double work = work_ratio(before, after);
  Row row{&before, &after, Same, work * a.median / b.median,
          std::hypot(a.noise.value_or(assumed_noise), b.noise.value_or(assumed_noise))};
  const double change = std::log(row.speed), least = std::log1p(threshold);
  if (std::abs(change) <= least) return row;

  // A busy machine moves the median and spares the minimum; a change of the code moves both.
  const double best_change = std::log(work * a.minimum / b.minimum) * (change < 0 ? -1 : 1);
  const bool real = std::abs(change) > 2 * row.noise && best_change > least;
  row.verdict = !real ? Noise : change < 0 ? Slower : Faster;
  return row;
}

/// In the order of `before`, and then what only `after` has.
std::vector<Row> match(const Results& before, const Results& after, const Names& ignored,
                       double threshold) {
  const bool any_device = std::find(ignored.begin(), ignored.end(), "device") != ignored.end();
  const auto keys = [&](const Results& file) {
    std::vector<const Result*> all;
    for (const Result& result : file.results) {
      if (any_device && result.device != file.results.front().device) {
        fail("compare: --ignore device needs files with the results of one device each");
      }
      all.push_back(&result);
    }
    Names found = keys_of(all, ignored);
    for (std::size_t i = 0; i < all.size() && !any_device; ++i) found[i] += ' ' + all[i]->device;
    return found;
  };
  const Names old_keys = keys(before), new_keys = keys(after);
  std::map<std::string, const Result*> unmatched;
  for (std::size_t i = 0; i < new_keys.size(); ++i) unmatched[new_keys[i]] = &after.results[i];

  std::vector<Row> rows;
  for (std::size_t i = 0; i < old_keys.size(); ++i) {
    const auto partner = unmatched.extract(old_keys[i]);
    rows.push_back(partner ? judge(before.results[i], *partner.mapped(), threshold)
                           : Row{&before.results[i], nullptr, Missing});
  }
  for (const std::string& key : new_keys) {
    if (unmatched.contains(key)) rows.push_back({nullptr, unmatched[key], Added});
  }
  return rows;
}

/// A misspelt name would otherwise pass for one that made no difference.
void warn_of_unknown(const Names& ignored, const Results& before, const Results& after) {
  for (const std::string& name : ignored) {
    const auto has = [&](const Result& result) { return result.parameter(name) != nullptr; };
    if (name.empty() || name == "cache" || name == "device" ||
        std::any_of(before.results.begin(), before.results.end(), has) ||
        std::any_of(after.results.begin(), after.results.end(), has)) {
      continue;
    }
    warn("--ignore: no case has a parameter '" + name + "'");
  }
}

void print_origin(std::ostream& out, const char* role, const std::string& path,
                  const Results& file) {
  out << printable(join(role, ": ", path, ", ", file.date, ", Weft ", file.build.weft, ", ",
                        file.build.compiler, ' ', file.build.type,
                        file.complete ? "" : "; this run ended early"))
      << '\n';
  for (const DeviceRecord& device : file.machine.devices) {
    out << printable(join("     ", device.id, ": ", device.name)) << '\n';
  }
}

void print_rows(std::ostream& out, const std::vector<Row>& rows, bool only_changes) {
  const Table table(out, {{"old", 9},
                          {"new", 9},
                          {"speed", 7},
                          {"noise", 6},
                          {"verdict", 7, Table::Left},
                          {"case", 0, Table::Left}});
  for (const Row& row : rows) {
    if (only_changes && (row.verdict == Same || row.verdict == Noise)) continue;
    const auto time = [](const Result* of) { return of ? duration(of->timing.median) : "-"; };
    const bool both = row.before != nullptr && row.after != nullptr;
    const Result& result = row.before != nullptr ? *row.before : *row.after;
    table.row({time(row.before), time(row.after), both ? fixed(row.speed, 3) : "-",
               both ? fixed(100 * row.noise, 1) + '%' : "-", verdict_names.at(row.verdict),
               printable(join(result.device, ' ', result.benchmark, ' ', result.kernel, ' ',
                              describe(settings_of(result))))});
  }
}

int run(const Arguments& arguments, Session& session) {
  const Names paths = arguments.all("files");
  if (paths.size() != 2) fail("compare: give two files, the old and the new; got ", paths.size());
  const double threshold = arguments.real("--threshold", 5) / 100;
  const Names ignored = split(lower_case(arguments.text("--ignore")), ',');
  const Results before = read_results(paths[0]), after = read_results(paths[1]);
  warn_of_unknown(ignored, before, after);
  const std::vector<Row> rows = match(before, after, ignored, threshold);

  std::array<int, verdict_names.size()> counts{};
  double log_sum = 0;
  for (const Row& row : rows) {
    ++counts.at(row.verdict);
    log_sum += std::log(row.speed);
  }
  std::ostream& out = session.out();
  print_origin(out, "old", paths[0], before);
  print_origin(out, "new", paths[1], after);
  out << '\n';
  print_rows(out, rows, arguments.has("--changes"));

  const int matched = static_cast<int>(rows.size()) - counts[Missing] - counts[Added];
  if (matched == 0) {
    fail("compare: the files have no case in common; --ignore takes the parameters that differ");
  }
  Names summary;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0) summary.push_back(join(counts[i], ' ', verdict_names[i]));
  }
  out << '\n'
      << listed(summary)
      << ". Geometric mean of the speeds: " << fixed(std::exp(log_sum / matched), 3) << '\n';
  return counts[Slower] > 0 ? status_slower : counts[Missing] > 0 ? status_missing : 0;
}

Command describe_compare() {
  return {"compare",
          "Ratios between two results files, with an exit status for CI",
          {{"files", "OLD NEW", "Two files that --json wrote"},
           {"-t,--threshold", "PERCENT", "The least change that counts; 5"},
           {"-i,--ignore", "NAMES",
            "Parameters that may differ between matching cases, such as\n"
            "elements; also cache (cold or warm) and device"},
           {"-c,--changes", "", "Leave out the rows that are 'same' or 'noise'"}},
          R"(Cases match by device id, benchmark, kernel and parameters. 'speed' is the old median
time over the new, for equal work: above 1 is faster. 'noise' is that of both runs
together; a run of one sample is taken to have 10%.

Verdicts:
  same             The medians differ by no more than the threshold
  slower, faster   They differ by more, and by over twice the noise, and so do the
                   minima by more than the threshold
  noise            They differ by more, but it may be chance: measure for longer
  missing, added   Only the old file has the case, or only the new

Exit status: 2 if a case is slower; else 3 if one is missing; 1 for an error, such as
files with no case in common; else 0.

Example:
  weft-bench stream --json old.json     # then change something
  weft-bench stream --json new.json
  weft-bench compare old.json new.json --threshold 3)",
          run,
          false};
}

const Registration registration(describe_compare);

}  // namespace
}  // namespace bench::analysis
