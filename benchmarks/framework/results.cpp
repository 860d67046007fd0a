// The writer and the reader walk one list of each record's keys, so they cannot disagree.
#include "framework/results.hpp"

#include "framework/files.hpp"
#include "framework/json.hpp"
#include "framework/text.hpp"

namespace bench {
namespace {

constexpr const char* format_name = "weft-bench";

/// Calls each(key, member) for all members of a record. A key that is added here must be one that
/// the reader can do without, since older files lack it.
template <class Record, class Each>
void for_keys(Record& r, const Each& each) {
  using R = std::remove_const_t<Record>;
  if constexpr (std::is_same_v<R, Results>) {
    each("date", r.date);
    each("arguments", r.arguments);
    each("seed", r.seed);
    each("complete", r.complete);
    each("build", r.build);
    each("machine", r.machine);
    each("results", r.results);
  } else if constexpr (std::is_same_v<R, Build>) {
    each("weft", r.weft);
    each("compiler", r.compiler);
    each("type", r.type);
    each("flags", r.flags);
  } else if constexpr (std::is_same_v<R, Machine>) {
    each("name", r.name);
    each("system", r.system);
    each("devices", r.devices);
  } else if constexpr (std::is_same_v<R, DeviceRecord>) {
    each("id", r.id);
    each("name", r.name);
    each("kind", r.kind);
    each("backend", r.backend);
    each("units", r.units);
    each("memory_bytes", r.memory_bytes);
    each("caches", r.caches);
    each("peaks", r.peaks);
  } else if constexpr (std::is_same_v<R, Cache>) {
    each("level", r.level);
    each("bytes", r.bytes);
    each("instances", r.instances);
  } else if constexpr (std::is_same_v<R, Peaks>) {
    each("bytes_per_second", r.bytes);
    each("float_flops_per_second", r.float_flops);
    each("double_flops_per_second", r.double_flops);
  } else if constexpr (std::is_same_v<R, Result>) {
    each("benchmark", r.benchmark);
    each("kernel", r.kernel);
    each("device", r.device);
    each("parameters", r.parameters);
    each("bytes", r.bytes);
    each("flops", r.flops);
    each("items", r.items);
    each("timing", r.timing);
  } else if constexpr (std::is_same_v<R, Count>) {
    each("value", r.value);
    each("counted", r.counted);
  } else {
    each("minimum_seconds", r.minimum);
    each("median_seconds", r.median);
    each("mean_seconds", r.mean);
    each("maximum_seconds", r.maximum);
    each("noise", r.noise);
    each("samples", r.samples);
    each("batch", r.batch);
    each("cold", r.cold);
    each("clock", r.clock);
    each("stop", r.stop);
  }
}

template <class T>
Json written(const T& from) {
  if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
    return {from};
  } else if constexpr (std::is_same_v<T, std::optional<double>>) {
    return from ? Json{*from} : Json{nullptr};
  } else if constexpr (std::is_same_v<T, std::vector<Parameter>>) {
    Json::Object object;
    for (const auto& [name, value] : from) {
      object.push_back({name, std::visit([](const auto& held) { return Json{held}; }, value)});
    }
    return {std::move(object)};
  } else if constexpr (requires { from.size(); }) {
    Json::Array array;
    for (const auto& element : from) array.push_back(written(element));
    return {std::move(array)};
  } else {
    Json::Object object;
    if constexpr (std::is_same_v<T, Results>) {
      object = {{"format", {std::string(format_name)}},
                {"version", {std::int64_t{format_version}}}};
    }
    for_keys(from, [&](const char* key, const auto& member) {
      object.push_back({key, written(member)});
    });
    return {std::move(object)};
  }
}

void require(bool holds, const JsonCursor& at, const char* rule) {
  if (!holds) fail(at.place(), ": ", rule);
}

template <class T>
void read(const JsonCursor& at, T& to) {
  if constexpr (std::is_same_v<T, bool>) {
    to = at.boolean();
  } else if constexpr (std::is_arithmetic_v<T>) {
    require(at.number() >= 0, at, "must not be negative");
    if constexpr (std::is_integral_v<T>) {
      to = at.integer();
    } else {
      // No rate or ratio of such numbers overflows.
      to = at.number() + 0.0;  // Without the sign of -0.
      require(to == 0 || (to >= 1e-30 && to <= 1e30), at, "must be 0, or from 1e-30 to 1e30");
    }
  } else if constexpr (std::is_same_v<T, std::string>) {
    to = at.text();
  } else if constexpr (std::is_same_v<T, std::optional<double>>) {
    if (!at.is<std::nullptr_t>()) read(at, to.emplace());
  } else if constexpr (std::is_same_v<T, std::vector<Parameter>>) {
    for (const auto& [name, value] : at.members()) {
      if (at[name].template is<std::string>()) {
        to.push_back({name, value.text()});
      } else {
        to.push_back({name, value.integer()});
      }
    }
  } else if constexpr (requires { to.size(); }) {
    for (const JsonCursor& element : at.elements()) read(element, to.emplace_back());
  } else {
    for_keys(to, [&](const char* key, auto& member) { read(at[key], member); });
    if constexpr (std::is_same_v<T, Peaks>) {
      require(to.bytes != 0.0 && to.float_flops != 0.0 && to.double_flops != 0.0, at,
              "a peak must be above 0, or null");
    } else if constexpr (std::is_same_v<T, Timing>) {
      require(to.minimum > 0 && to.minimum <= to.median && to.median <= to.maximum, at,
              "the minimum must be above 0, and the median between it and the maximum");
      require(to.samples > 0 && to.batch > 0, at, "samples and batch must be at least 1");
    }
  }
}

void require_known_format(const JsonCursor& root) {
  bool is_ours = false;
  if (root.is<Json::Object>()) {
    for (const auto& [key, value] : root.members()) {
      is_ours |= key == "format" && value.is<std::string>() && value.text() == format_name;
    }
  }
  require(is_ours, root,
          "not a file of results: it lacks \"format\": \"weft-bench\"; write one with --json");
  const std::int64_t version = root["version"].integer();
  require(version >= 1, root["version"], "must be at least 1");
  if (version > format_version) {
    fail(root.place(), ": its format has version ", version,
         ", but this weft-bench reads up to version ", format_version, "; use a newer Weft");
  }
}

}  // namespace

std::string Parameter::text() const {
  return std::visit([](const auto& held) { return join(held); }, value);
}

std::string Result::title() const {
  std::string text = kernel;
  for (const Parameter& one : parameters) text += ' ' + one.name + '=' + one.text();
  return text;
}

const Parameter* Result::parameter(const std::string& name) const {
  for (const Parameter& candidate : parameters) {
    if (candidate.name == name) return &candidate;
  }
  return nullptr;
}

const DeviceRecord& Results::device(const std::string& id) const {
  for (const DeviceRecord& candidate : machine.devices) {
    if (candidate.id == id) return candidate;
  }
  fail("the machine has no device '", printable(id), '\'');
}

std::string to_json(const Results& results) { return to_text(written(results)); }

Results parse_results(const std::string& text, const std::string& name) {
  const Json json = parse_json(text, name);
  const JsonCursor root(json, name);
  require_known_format(root);
  Results results;
  read(root, results);
  for (const JsonCursor& result : root["results"].elements()) {
    int listings = 0;
    for (const DeviceRecord& device : results.machine.devices)
      listings += device.id == result["device"].text() ? 1 : 0;
    require(listings == 1, result["device"], "must be the id of exactly one of machine.devices");
  }
  return results;
}

Results read_results(const std::string& path) {
  return parse_results(read_file(path, max_json_bytes), path);
}

}  // namespace bench
