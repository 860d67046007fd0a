// Where --json and --csv send the results.
#pragma once

#include <iosfwd>

#include "framework/command.hpp"
#include "framework/results.hpp"

namespace bench {

class Output {
 public:
  /// Throws if a file could not be written, so that no measurement is wasted.
  explicit Output(const Arguments& shared);

  bool takes_stdout() const;

  /// Replaces the regular files, so that even a run that is killed leaves its results.
  void save(const Results& results) const;

  /// Writes everything. If one destination fails, the others are written before it throws.
  void finish(const Results& results, std::ostream& standard) const;

 private:
  struct Destination {
    std::string path;  ///< Empty for stdout.
    std::string (*format)(const Results&);
  };

  std::vector<Destination> destinations_;
};

/// A record with no devices and no results yet, of this build, this machine and this moment.
Results begin_results(std::vector<std::string> arguments, Index seed);

}  // namespace bench
