// What a run of weft-bench found, as plain records, and the file that holds them.
// docs/weft-bench-format.md defines each field. Units are bytes and seconds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace bench {

/// Raise it for any change but a new key, and keep reading every earlier version.
inline constexpr int format_version = 1;

struct Build {
  std::string weft;  ///< Its version.
  std::string compiler;
  std::string type;   ///< Such as "Release".
  std::string flags;  ///< The user's, for the host compiler.
};

struct Cache {
  std::int64_t level = 0;  ///< 0 if the device does not tell.
  std::int64_t bytes = 0;  ///< Of one instance.
  std::int64_t instances = 1;
};

/// Per second. Each is empty if it was not measured.
struct Peaks {
  std::optional<double> bytes, float_flops, double_flops;
};

struct DeviceRecord {
  std::string id;  ///< "cpu", "gpu0", "cl0", ...
  std::string name;
  std::string kind;        ///< "cpu" or "gpu", whatever the back end; or "other".
  std::string backend;     ///< "OpenMP", "Cuda", "OpenCL", ...
  std::int64_t units = 0;  ///< Threads in use, multiprocessors or compute units.
  std::int64_t memory_bytes = 0;
  std::vector<Cache> caches;  ///< By rising level.
  Peaks peaks;
};

struct Machine {
  std::string name, system;
  std::vector<DeviceRecord> devices;
};

struct Parameter {
  std::string name;
  std::variant<std::int64_t, std::string> value;

  std::string text() const;
  bool operator==(const Parameter&) const = default;
};

/// An amount of work in one pass. A double is exact up to 2^53, and cannot overflow.
struct Count {
  double value = 0;
  std::string counted = {};  ///< How, in a phrase. Empty, with a value of 0, if nothing is counted.
};

/// Times are those of one pass.
struct Timing {
  double minimum = 0, median = 0, mean = 0, maximum = 0;
  /// The interquartile range over 1.349 medians: the relative standard deviation, were the times
  /// normal, but blind to outliers. Empty for one sample.
  std::optional<double> noise;
  std::int64_t samples = 0;
  std::int64_t batch = 1;  ///< Passes in a sample.
  bool cold = false;       ///< Whether the caches were emptied before each pass.
  std::string clock;       ///< "wall", or "events" of the device.
  std::string stop;        ///< What ended the sampling: "noise", "samples" or "timeout".
};

/// Two results measure the same thing if all fields down to `parameters`, and timing.cold, agree.
struct Result {
  std::string benchmark;  ///< The subcommand.
  std::string kernel;
  std::string device;  ///< The id of one of the machine's devices.
  std::vector<Parameter> parameters = {};
  Count bytes = {}, flops = {};
  Count items = {};  ///< Whatever else the benchmark counts; `counted` is a noun, such as "load".
  Timing timing = {};

  /// The kernel and its parameters, such as "read elements=1024 stride=2".
  std::string title() const;
  /// Null if there is none of that name.
  const Parameter* parameter(const std::string& name) const;
  /// Rates come from the fastest sample.
  double per_second(const Count& count) const { return count.value / timing.minimum; }
};

struct Results {
  std::string date;  ///< Of the start, in UTC: "2026-01-31T12:00:00Z".
  std::vector<std::string> arguments;
  std::int64_t seed = 0;
  bool complete = true;  ///< False if the run ended early.
  Build build;
  Machine machine;
  std::vector<Result> results;

  /// Throws if there is none.
  const DeviceRecord& device(const std::string& id) const;
};

std::string to_json(const Results& results);

/// Both read every version up to format_version. They throw, naming the place, for a newer one, a
/// missing key, or a value out of range. So in what they return, every number is at least 0,
/// a double is 0 or from 1e-30 to 1e30, times and peaks are above 0, and each result's device is
/// listed.
Results parse_results(const std::string& text, const std::string& name);
Results read_results(const std::string& path);

}  // namespace bench
