#include "framework/output.hpp"

#include <sys/utsname.h>

#include <ctime>
#include <iomanip>
#include <weft/config.hpp>

#include "build.hpp"
#include "framework/csv.hpp"
#include "framework/files.hpp"
#include "framework/text.hpp"

namespace bench {

Output::Output(const Arguments& shared) {
  for (const auto& [key, format] : {std::pair{"--json", &to_json}, {"--csv", &to_csv}}) {
    if (!shared.has(key)) continue;
    std::string path = shared.text(key);
    if (path == "-" || path == "/dev/stdout") path.clear();
    if (!destinations_.empty() && is_same_place(destinations_.front().path, path)) {
      fail("--json and --csv would both go to ", path.empty() ? "stdout" : path,
           "; give each its own file");
    }
    if (!path.empty()) require_writable(path);
    destinations_.push_back({path, format});
  }
}

bool Output::takes_stdout() const {
  return !destinations_.empty() &&
         (destinations_.front().path.empty() || destinations_.back().path.empty());
}

void Output::save(const Results& results) const {
  for (const auto& [path, format] : destinations_) {
    if (!path.empty() && !is_stream(path)) replace_file(path, format(results));
  }
}

void Output::finish(const Results& results, std::ostream& standard) const {
  std::vector<std::string> failures;
  for (const auto& [path, format] : destinations_) {
    try {
      if (path.empty())
        standard << format(results) << std::flush;
      else
        replace_file(path, format(results));
    } catch (const std::runtime_error& error) {
      failures.emplace_back(error.what());
    }
  }
  if (!failures.empty()) fail(listed(failures, "; "));
}

Results begin_results(std::vector<std::string> arguments, Index seed) {
  Results results;
  const std::time_t now = std::time(nullptr);
  results.date = join(std::put_time(std::gmtime(&now), "%Y-%m-%dT%H:%M:%SZ"));
  results.arguments = std::move(arguments);
  results.seed = seed;
  results.build = {WEFT_VERSION_STRING, build_compiler, build_type, build_flags};
  if (utsname system{}; uname(&system) == 0) {
    results.machine.name = system.nodename;
    results.machine.system = join(system.sysname, ' ', system.release, ' ', system.machine);
  }
  return results;
}

}  // namespace bench
