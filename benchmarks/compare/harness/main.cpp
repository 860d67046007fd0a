// The command line of one side of the comparison.
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "harness/bench.hpp"

namespace compare {
namespace {

constexpr const char* usage = R"(Usage: compare [OPTION]... [PATTERN]...
Prints "group case value unit [reference]" for each case. A pattern is a group's name, a whole
"group/case", or else any part of one. With none, all cases run.

  --list            Print the names of the cases, and run none
  --describe        Print the execution space and the number of host threads
  --scale F         Shrink every case to this share of its elements
  --gather-scale F  Shrink the three large gather presets (default: 1 on a GPU, 0.1 on the host)
)";

std::map<std::string, void (*)(Bench&)>& groups() {
  static std::map<std::string, void (*)(Bench&)> all;
  return all;
}

struct Options {
  Settings settings;
  std::vector<std::string> patterns;
  bool help = false, list = false, describe = false;
};

double parse_share(const std::string& option, const std::string& text) {
  char* end = nullptr;
  const double share = std::strtod(text.c_str(), &end);
  if (*end == '\0' && share > 0 && share <= 1) return share;
  throw std::invalid_argument(option + " takes a number above 0 and at most 1, not '" + text + "'");
}

Options parse(int argc, char** argv) {
  Options options;
  for (int i = 1; i < argc; ++i) {
    const std::string word = argv[i];
    const auto value = [&]() -> std::string {
      if (++i == argc) throw std::invalid_argument(word + " needs a value");
      return argv[i];
    };
    if (word == "--help" || word == "-h") {
      options.help = true;
    } else if (word == "--list") {
      options.list = true;
    } else if (word == "--describe") {
      options.describe = true;
    } else if (word == "--scale") {
      options.settings.scale = parse_share(word, value());
    } else if (word == "--gather-scale") {
      options.settings.gather_scale = parse_share(word, value());
    } else if (word.starts_with('-')) {
      throw std::invalid_argument("unknown option '" + word + "' (see --help)");
    } else {
      options.patterns.push_back(word);
    }
  }
  return options;
}

/// Shows "group/case" of every case to `wanted`, runs those that it accepts, and counts failures.
int run_cases(const Settings& settings, Bench::Filter wanted) {
  int failures = 0;
  for (const auto& group : groups()) {
    const auto in_group = [&](const std::string& name) { return wanted(group.first + '/' + name); };
    Bench bench(group.first.c_str(), settings, in_group);
    group.second(bench);
    failures += bench.failures();
  }
  return failures;
}

using Names = std::vector<std::string>;

bool contains(const Names& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

Names select(const Options& options) {
  Names all, selected, unused = options.patterns;
  run_cases(options.settings, [&](const std::string& name) {
    all.push_back(name);
    return false;
  });
  for (const std::string& name : all) {
    const auto fits = [&](const std::string& pattern) {
      if (groups().contains(pattern)) return name.starts_with(pattern + '/');
      return contains(all, pattern) ? name == pattern : name.find(pattern) != std::string::npos;
    };
    std::erase_if(unused, fits);
    const Names& patterns = options.patterns;
    if (patterns.empty() || std::any_of(patterns.begin(), patterns.end(), fits)) {
      selected.push_back(name);
    }
  }
  if (unused.empty()) return selected;
  throw std::invalid_argument("no case matches '" + unused.front() + "' (see --list)");
}

int run(const Options& options) {
  if (options.help) return std::fputs(usage, stdout) < 0;
  const Names selected = select(options);
  if (options.list) {
    for (const std::string& name : selected) std::puts(name.c_str());
    return 0;
  }
  const Kokkos::ScopeGuard runtime;
  if (options.describe) {
    std::printf("%s, %d host threads\n", Kokkos::DefaultExecutionSpace::name(),
                static_cast<int>(Kokkos::DefaultHostExecutionSpace().concurrency()));
    return 0;
  }
  const auto is_selected = [&](const std::string& name) { return contains(selected, name); };
  return run_cases(options.settings, is_selected) == 0 ? 0 : 1;
}

}  // namespace

Group::Group(const char* name, void (*cases)(Bench&)) { groups()[name] = cases; }

}  // namespace compare

int main(int argc, char** argv) {
  try {
    return compare::run(compare::parse(argc, argv));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "compare: %s\n", error.what());
    return 2;
  }
}
