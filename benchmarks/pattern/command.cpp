// The subcommand `pattern`: Spatter's command line, and the cases that it asks for.
#include <algorithm>

#include "framework/files.hpp"
#include "framework/session.hpp"
#include "framework/text.hpp"
#include "pattern/help.hpp"
#include "pattern/suite.hpp"
#include "pattern/trial.hpp"
#include "runner.hpp"

namespace bench::pattern {
namespace {

template <class Setting>
std::string flag(const Setting& setting) {
  return join("--", setting.key);
}

/// Replaces each request by a copy for each of the values.
template <class Value, class Member>
void vary(std::vector<Request>& requests, Member member, const std::vector<Value>& values) {
  const std::size_t size = requests.size() * values.size();
  if (size > max_suite_size)
    fail("pattern: the sweep exceeds the limit of ", max_suite_size, " cases");
  if (static_cast<Index>(size) * requests.front().entries() > max_total_entries) {
    fail("pattern: the sweep's lists exceed the limit of ", max_total_entries, " entries in all");
  }
  std::vector<Request> all;
  for (const Request& request : requests) {
    for (const Value& value : values) all.emplace_back(request).*member = value;
  }
  requests = std::move(all);
}

Suite sweep_of(const Arguments& arguments) {
  Request base;
  base.name = arguments.text("--name");
  Arguments numbers;  // Less each delta that a later generator replaces.
  for (const Arguments::Given& given : arguments.given) {
    numbers.given.push_back(given);
    for (const ListSetting& setting : list_settings) {
      if (given.key != flag(setting)) continue;
      const List& list = base.*setting.member = parse_pattern(given.key, given.text);
      if (!list.delta) continue;
      base.*setting.delta = *list.delta;
      for (const NumberSetting& delta : number_settings) {
        if (delta.member != setting.delta) continue;
        std::erase_if(numbers.given, [&](const auto& old) { return old.key == flag(delta); });
      }
    }
  }
  if (base.entries() == 0) fail("pattern: give a pattern with -p, or a suite with -f (see --help)");

  std::vector<Request> requests = {base};
  std::vector<Kernel> kernels;
  for (const std::string& name : split(arguments.text("--kernel", "gather"), ',')) {
    kernels.push_back(kernel_named("--kernel", name));
  }
  vary(requests, &Request::kernel, kernels);
  for (const NumberSetting& setting : number_settings) {
    if (!numbers.has(flag(setting))) continue;
    vary(requests, setting.member, numbers.list(flag(setting), "", setting.least));
  }
  Suite suite;
  for (Request& request : requests) suite.entries.push_back({"pattern", std::move(request)});
  return suite;
}

Suite suite_in(const std::string& path, const Arguments& arguments, const Arguments& shared) {
  for (const char* key : {"--json", "--csv"}) {
    if (!shared.text(key).empty() && is_same_place(shared.text(key), path)) {
      fail("pattern: ", key, " would replace the suite ", path);
    }
  }
  Suite suite = read_suite(read_json(path), path);
  const auto note = [&](const std::string& key) {
    if (arguments.has(key)) suite.warnings.push_back(key + " has no effect on a suite");
  };
  for (const ListSetting& setting : list_settings) {
    if (!arguments.text(flag(setting)).starts_with("FILE=")) note(flag(setting));
  }
  for (const NumberSetting& setting : number_settings) note(flag(setting));
  note("--kernel");
  note("--name");
  for (const std::string& warning : suite.warnings) warn(warning);
  return suite;
}

/// What --backend means as a --device. Without it, all that have these kernels.
std::string default_devices(const std::string& backend) {
  if (backend == "serial" || backend == "openmp") return "cpu";
  if (backend == "cuda" || backend == "hip") return "gpu";
  if (!backend.empty())
    fail("--backend: choose from serial, openmp, cuda, hip; got ", excerpt(backend));
  std::vector<std::string> ids;
  for (const Device& device : find_devices()) ids.push_back(device.id);
  return listed(ids, ",");
}

struct Job {
  std::string place;
  std::shared_ptr<const Pattern> pattern;
  std::vector<Parameter> parameters;
  StopRule rule;
};

std::vector<Job> jobs_of(const Arguments& arguments, const Session& session) {
  const Arguments& shared = session.shared();
  const std::string list = arguments.text("--pattern");
  const bool from_file = arguments.has("--file") || list.starts_with("FILE=");
  const Suite suite =
      !from_file ? sweep_of(arguments)
                 : suite_in(arguments.has("--file") ? arguments.text("--file") : list.substr(5),
                            arguments, shared);
  const bool compress = arguments.has("--compress"), atomic = arguments.has("--atomic-writes");
  const bool named = std::any_of(suite.entries.begin(), suite.entries.end(),
                                 [](const auto& entry) { return !entry.request.name.empty(); });
  std::vector<Job> jobs;
  for (const auto& [place, request] : suite.entries) {
    Pattern pattern =
        resolve(place, request, from_file ? static_cast<Index>(suite.entries.size()) : 1, compress);
    pattern.atomic = atomic && pattern.scatters();
    std::vector<Parameter> parameters;
    if (from_file) parameters.push_back({"config", static_cast<Index>(jobs.size())});
    if (named) parameters.push_back({"name", request.name});
    for (const Parameter& used : parameters_of(request, pattern)) parameters.push_back(used);
    if (compress) parameters.push_back({"pages", "compressed"});
    if (pattern.atomic) parameters.push_back({"writes", "atomic"});
    const Index runs = arguments.integer("--runs", shared.has("--samples") ? 0 : request.runs);
    jobs.push_back({place, std::make_shared<const Pattern>(std::move(pattern)), parameters,
                    runs > 0 ? session.rule().exactly(runs) : session.rule()});
  }
  return jobs;
}

/// Which shape suits a pattern depends on the device's caches and memory, so it is measured.
void choose_fastest(Trial& trial, Clock& clock, const StopRule& rule) {
  if (trial.shapes() == 1) return;
  StopRule brief = rule.exactly(2);
  brief.min_seconds /= 4;
  std::vector<double> seconds;
  for (int shape = 0; shape < trial.shapes(); ++shape) {
    trial.choose(shape);
    seconds.push_back(clock.time(brief, [&] { trial.launch(); }).minimum);
  }
  const auto fastest = std::min_element(seconds.begin(), seconds.end());
  trial.choose(static_cast<int>(fastest - seconds.begin()));
}

Case case_of(const Job& job, const Device& device, Index workers) {
  const Pattern& pattern = *job.pattern;
  Result result{"pattern", name_of(pattern.kernel), device.id, job.parameters};
  result.bytes = {pattern.bytes(), pattern.kernel == Kernel::GatherScatter
                                       ? "16 per slot and repetition; not the lists"
                                       : "8 per slot and repetition; not the lists or dense rows"};
  return {result, [job, gpu = device.gpu, workers](Runner& runner) {
            const std::unique_ptr<Trial> trial = make_trial(*job.pattern, gpu, workers);
            choose_fastest(*trial, runner, job.rule);
            Timing timing = runner.time(job.rule, [&] { trial->launch(); });
            trial->check(*job.pattern);
            return timing;
          }};
}

int run(const Arguments& arguments, Session& session) {
  for (const auto& [own, shared] : {std::pair{"--backend", "--device"}, {"--runs", "--samples"}}) {
    if (arguments.has(own) && session.shared().has(shared)) {
      fail("pattern: give ", own, " or ", shared, ", not both");
    }
  }
  const std::vector<Job> jobs = jobs_of(arguments, session);
  const std::string backend = lower_case(arguments.text("--backend"));
  const bool threads_given = backend == "serial" || arguments.has("--omp-threads");
  const std::vector<Index> threads =
      backend == "serial" ? std::vector<Index>{1} : arguments.list("--omp-threads", "1M");
  const auto workers_on = [&](const Device& device) {
    std::vector<Index> all;
    all.reserve(threads.size());
    for (const Index asked : threads) all.push_back(device.gpu ? 1 : std::min(asked, device.units));
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
  };

  const auto require = [&](const Device& device) {
    if (device.is_opencl()) fail("pattern: there are no OpenCL kernels for ", device.id);
    const std::vector<Index> workers = workers_on(device);
    const Index most = *std::max_element(workers.begin(), workers.end());
    const auto smaller = [&](const Job& a, const Job& b) {
      return a.pattern->footprint(most) < b.pattern->footprint(most);
    };
    const Job& largest = *std::max_element(jobs.begin(), jobs.end(), smaller);
    device.require_room(largest.place, largest.pattern->footprint(most), 0);
  };
  for (const Device& device : session.admitted(require, default_devices(backend))) {
    for (const Job& job : jobs) {
      for (const Index workers : workers_on(device)) {
        Case planned = case_of(job, device, workers);
        if (threads_given && !device.gpu) planned.result.parameters.push_back({"threads", workers});
        session.add(std::move(planned));
      }
    }
  }
  return 0;
}

const Registration registration([] {
  return Command{"pattern", "Gathers and scatters through lists of indices, as Spatter takes them",
                 options(), footer(), run};
});

}  // namespace
}  // namespace bench::pattern
