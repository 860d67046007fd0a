// One run of weft-bench. A subcommand adds cases, and the session measures and reports them.
#pragma once

#include <map>
#include <ostream>

#include "framework/command.hpp"
#include "framework/device.hpp"
#include "framework/output.hpp"
#include "framework/peak.hpp"
#include "framework/timing.hpp"

namespace bench {

struct Case {
  Result result;  ///< All but the timing.
  /// Allocates, times with Clock::time, checks and frees. Throws if the result is wrong. A Runner
  /// is a Clock (runner.hpp), and belongs to the device that `result` names.
  std::function<Timing(Runner&)> measure;
  std::string label = {};  ///< If not empty, a brief table shows it in place of the parameters.
};

inline constexpr std::size_t max_cases = 20'000;

class Session {
 public:
  /// The options of every subcommand that measures.
  static std::vector<Option> options();

  /// `shared` holds what was given of those, and `words` the whole command line.
  Session(const Arguments& shared, std::vector<std::string> words, std::ostream& out);
  ~Session();

  /// For a subcommand that prints by itself. It drops all if --json or --csv takes stdout.
  std::ostream& out() const { return out_; }
  const Arguments& shared() const { return shared_; }
  const StopRule& rule() const { return rule_; }
  Index seed() const { return results_.seed; }

  /// Those of --device; if it was not given, those that `otherwise` names in the same way.
  Devices devices(const std::string& otherwise = "all");
  /// Why devices() held no OpenCL device, in a build that could use one.
  const std::string& opencl_absence() const { return opencl_absence_; }

  /// Those of devices(otherwise) for which `require` does not throw. The others are left out with a
  /// warning; if that is all of them, it throws the first one's reason.
  Devices admitted(const std::function<void(const Device&)>& require,
                   const std::string& otherwise = "all");

  // Each of these starts one of devices(), enters it in the output, and measures only once.
  Runner& runner(const std::string& id);
  const PeakBandwidth& peak_bandwidth(const std::string& id);
  const Peaks& peaks(const std::string& id);

  /// Requires: its device is one of devices(). Throws beyond max_cases.
  void add(Case planned);

  /// Measures the cases in order, and writes the output. Returns the exit status. After Ctrl-C or a
  /// failure, the output holds the results so far.
  int finish();

 private:
  struct Started {
    std::unique_ptr<Runner> runner;
    std::optional<PeakBandwidth> peak;
    std::size_t record;  ///< Among the machine's devices.
  };

  void measure_peaks();
  void measure_cases();

  Arguments shared_;
  StopRule rule_;
  Output output_;
  std::ostream &standard_, nowhere_{nullptr}, &out_;
  Results results_;
  std::map<std::string, Device> devices_;
  std::map<std::string, Started> started_;
  std::string opencl_absence_;
  std::vector<Case> cases_;
};

}  // namespace bench
