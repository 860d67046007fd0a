// Times the examples of loop nests and tiles beside plain code, on the default device.
// Usage: weft-nests [case]...
#include <algorithm>
#include <cstdio>
#include <iostream>
#include <map>

#include "harness.hpp"

namespace bench {
namespace {

bool all_right = true;

std::map<std::string, void (*)()>& cases() {
  static std::map<std::string, void (*)()> all;
  return all;
}

double seconds_for(int calls, const Entry& entry) {
  weft::fence();
  const weft::Timer timer;
  for (int n = 0; n < calls; ++n) entry.run();
  weft::fence();
  return timer.seconds() / calls;
}

}  // namespace

Case::Case(const char* name, void (*run)()) { cases()[name] = run; }

void compare(const Job& job, const std::vector<Entry>& entries) {
  constexpr int samples = 11;
  constexpr double sample_seconds = 0.005;
  struct Result {
    bool right;
    int calls;
    std::vector<double> times;
  };
  std::vector<Result> results;
  for (const Entry& entry : entries) {
    job.reset();
    seconds_for(1, entry);
    const bool right = entry.right();
    results.push_back({right, 1 + static_cast<int>(sample_seconds / seconds_for(1, entry)), {}});
  }
  for (int n = 0; n < samples; ++n)
    for (std::size_t e = 0; e < entries.size(); ++e)
      results[e].times.push_back(seconds_for(results[e].calls, entries[e]));

  std::printf("%s\n", job.title.c_str());
  for (std::size_t e = 0; e < entries.size(); ++e) {
    std::sort(results[e].times.begin(), results[e].times.end());
    const double time = results[e].times[samples / 2];
    std::printf("  %-16s %10.3f ms %10.1f %-8s %s's time over this: %.3f%s\n", entries[e].name,
                time * 1e3, job.amount / time * 1e-9, job.unit, entries[0].name,
                results[0].times[samples / 2] / time, results[e].right ? "" : "  WRONG");
    all_right &= results[e].right;
  }
  std::fflush(stdout);
}

}  // namespace bench

int main(int argc, char** argv) try {
  const weft::ScopeGuard runtime(argc, argv);
  const std::vector<std::string> chosen(argv + 1, argv + argc);
  for (const std::string& name : chosen) {
    if (bench::cases().contains(name)) continue;
    std::cerr << "weft-nests: there is no case '" << name << "'; the cases are:";
    for (const auto& known : bench::cases()) std::cerr << ' ' << known.first;
    std::cerr << '\n';
    return 2;
  }
  bench::Space().print_configuration(std::cout);
  for (const auto& [name, run] : bench::cases())
    if (chosen.empty() || std::count(chosen.begin(), chosen.end(), name) > 0) run();
  return bench::all_right ? 0 : 1;
} catch (const weft::Error& error) {
  std::fprintf(stderr, "weft-nests: %s\n", error.what());
  return 1;
}
