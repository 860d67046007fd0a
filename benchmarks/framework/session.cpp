#include "framework/session.hpp"

#include <algorithm>
#include <weft/base/timer.hpp>

#include "framework/interrupt.hpp"
#include "framework/progress.hpp"
#include "framework/result_table.hpp"
#include "runner.hpp"

namespace bench {
namespace {

StopRule rule_of(const Arguments& shared) {
  StopRule rule;
  if (shared.has("--samples")) {
    for (const char* key : {"--min-samples", "--max-noise", "--timeout"}) {
      if (shared.has(key)) fail("--samples fixes the number of samples, so leave out ", key);
    }
    rule = rule.exactly(shared.integer("--samples", 1));
    rule.sample_seconds = StopRule().sample_seconds;
  }
  rule.min_samples = shared.integer("--min-samples", rule.min_samples);
  rule.max_samples = std::max(rule.max_samples, rule.min_samples);
  rule.min_seconds = shared.real("--min-time", rule.min_seconds);
  rule.max_noise = shared.real("--max-noise", 100 * rule.max_noise) / 100;
  rule.timeout = shared.real("--timeout", std::max(rule.timeout, 2 * rule.min_seconds));
  rule.cold = shared.has("--cold");
  rule.wall = shared.has("--wall");
  return rule;
}

std::string progress_text(const Result& next, std::size_t done, std::size_t all, double seconds) {
  std::string text = join('[', done + 1, '/', all);
  if (done > 0) text += join(", about ", fixed(seconds / done * (all - done), 0), " s left");
  return join(text, "] ", next.device, ' ', next.title());
}

/// Keeps the files up to date, in at most a twentieth of the time.
class Autosave {
 public:
  explicit Autosave(const Output& output) : output_(output) {}

  /// A full disk does not end the run: there may be room again when it is over.
  void offer(const Results& results) {
    if (timer_.seconds() < interval_) return;
    timer_.reset();
    try {
      output_.save(results);
    } catch (const std::runtime_error& error) {
      if (!has_warned_) warn(join(error.what(), "; the run goes on, and will try again"));
      has_warned_ = true;
    }
    interval_ = std::max(1.0, 20 * timer_.seconds());
    timer_.reset();
  }

 private:
  const Output& output_;
  weft::Timer timer_;
  double interval_ = 1;
  bool has_warned_ = false;
};

}  // namespace

std::vector<Option> Session::options() {
  const StopRule rule;
  return {
      {"-d,--device", "IDS",
       "cpu; gpu (the default one), gpu0, gpu1, ...; opencl (all of\nthose), cl0, cl1, ...; "
       "several, with commas; or all, if not given"},
      {"--json", "[FILE]",
       "Write the results, the machine and the build as JSON: to FILE,\nor to stdout in place of "
       "the table"},
      {"--csv", "[FILE]", "The same as CSV, with a row for each result"},
      {"--cold", "", "Empty the caches before each pass"},
      {"--wall", "", "Time by the wall clock, with the fence, in place of GPU events"},
      {"--max-noise", "PERCENT",
       join("Sample until the noise is at most this, or the median's standard\nerror a quarter of "
            "it; by default ",
            100 * rule.max_noise)},
      {"--min-samples", "N", join("But take this many samples; by default ", rule.min_samples)},
      {"--min-time", "SECONDS", join("And sample for this long; by default ", rule.min_seconds)},
      {"--timeout", "SECONDS",
       join("Stop anyway after this long, with two samples; by default ", rule.timeout)},
      {"--samples", "N", "Take exactly this many instead, after a warm-up of --min-time"},
      {"--seed", "N", "Of all random indices; by default 0"},
      {"--max-memory", "BYTES",
       "Count at most this as free on a device; default sizes shrink to fit"},
      {"--no-peak", "", "Save the seconds that measuring the peaks takes"}};
}

Session::Session(const Arguments& shared, std::vector<std::string> words, std::ostream& out)
    : shared_(shared),
      rule_(rule_of(shared)),
      output_(shared),
      standard_(out),
      out_(output_.takes_stdout() ? nowhere_ : out),
      results_(begin_results(std::move(words), shared.integer("--seed", 0, 0))) {}

Session::~Session() = default;

Devices Session::devices(const std::string& otherwise) {
  Selection selection = select_devices(shared_.text("--device", otherwise));
  opencl_absence_ = selection.opencl_absence;
  const double most = shared_.integer("--max-memory", std::numeric_limits<Index>::max());
  for (Device& device : selection.devices) {
    device.free_bytes = [most, free = device.free_bytes] { return std::min(most, free()); };
    devices_.emplace(device.id, device);
  }
  return selection.devices;
}

Devices Session::admitted(const std::function<void(const Device&)>& require,
                          const std::string& otherwise) {
  Devices able;
  std::vector<std::string> reasons;
  for (const Device& device : devices(otherwise)) {
    try {
      require(device);
      able.push_back(device);
    } catch (const std::runtime_error& error) {
      reasons.emplace_back(error.what());
    }
  }
  if (able.empty()) fail(reasons.front());
  for (const std::string& reason : reasons) warn(reason + "; it is left out");
  return able;
}

Runner& Session::runner(const std::string& id) {
  if (!started_.contains(id)) {
    const Device& device = devices_.at(id);
    started_.emplace(id, Started{device.start(), {}, results_.machine.devices.size()});
    results_.machine.devices.push_back(device);
  }
  return *started_.at(id).runner;
}

const PeakBandwidth& Session::peak_bandwidth(const std::string& id) {
  runner(id);
  auto& [started, peak, record] = started_.at(id);
  if (!peak) peak = measure_bandwidth(devices_.at(id), *started);
  results_.machine.devices[record].peaks.bytes = peak->bytes_per_second();
  return *peak;
}

const Peaks& Session::peaks(const std::string& id) {
  peak_bandwidth(id);
  const Device& device = devices_.at(id);
  Peaks& found = results_.machine.devices[started_.at(id).record].peaks;
  if (!found.float_flops) {
    found.float_flops = measure_flops(device, runner(id), sizeof(float));
    if (device.has_doubles) found.double_flops = measure_flops(device, runner(id), sizeof(double));
  }
  return found;
}

void Session::add(Case planned) {
  if (cases_.size() == max_cases) fail("a run holds at most ", max_cases, " cases; shorten a list");
  cases_.push_back(std::move(planned));
}

void Session::measure_peaks() {
  for (const Case& planned : cases_) {
    const std::string& id = planned.result.device;
    if (shared_.has("--no-peak")) continue;
    if (planned.result.bytes.value > 0) peak_bandwidth(id);
    if (shared_.has("--json")) peaks(id);
  }
}

void Session::measure_cases() {
  ResultTable table(out_, cases_, results_);
  Autosave autosave(output_);
  const weft::Timer total;
  try {
    for (const Case& planned : cases_) {
      throw_if_interrupted();
      if (!results_.results.empty()) autosave.offer(results_);
      Result result = planned.result;
      {
        const Progress progress(
            progress_text(result, results_.results.size(), cases_.size(), total.seconds()));
        result.timing = planned.measure(runner(result.device));
      }
      results_.results.push_back(std::move(result));
      table.add_row();
    }
  } catch (const Interrupted&) {
    if (!results_.results.empty()) table.add_legend();
    throw;
  }
  table.add_legend();
}

int Session::finish() {
  // With nothing measured, an earlier file stays as it is.
  const auto keep_results = [&] {
    try {
      if (!results_.results.empty()) output_.finish(results_, standard_);
    } catch (const std::runtime_error& error) {
      warn(error.what());  // Were it thrown, it would hide why the run ended.
    }
  };
  // Drivers may set handlers of their own as they start.
  for (const Case& planned : cases_) runner(planned.result.device);
  const InterruptGuard guard;
  results_.complete = false;
  try {
    measure_peaks();
    if (!cases_.empty()) measure_cases();
  } catch (const Interrupted& interrupted) {
    keep_results();
    warn(join("interrupted after ", results_.results.size(), " of ",
              counted(std::ssize(cases_), "case")));
    return 128 + interrupted.signal;
  } catch (const std::exception&) {
    keep_results();
    throw;
  }
  results_.complete = true;
  output_.finish(results_, standard_);
  return 0;
}

}  // namespace bench
