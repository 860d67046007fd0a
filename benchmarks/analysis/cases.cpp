#include "analysis/cases.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "framework/text.hpp"

namespace bench::analysis {
namespace {

/// With its length, so that no text can pass for two fields.
std::string field(const std::string& text) { return join(text.size(), ':', text); }

}  // namespace

std::vector<Parameter> settings_of(const Result& result, const Names& ignored) {
  std::vector<Parameter> settings = result.parameters;
  if (result.timing.cold) settings.push_back({"cache", "cold"});
  std::erase_if(settings, [&](const Parameter& setting) {
    return std::find(ignored.begin(), ignored.end(), setting.name) != ignored.end();
  });
  return settings;
}

std::string describe(const std::vector<Parameter>& settings) {
  Names parts;
  for (const Parameter& setting : settings) {
    if (!setting.text().empty()) parts.push_back(setting.name + '=' + setting.text());
  }
  return listed(parts, " ");
}

std::string key_of(const Result& result, const Names& ignored) {
  std::set<std::string> sorted;
  for (const Parameter& setting : settings_of(result, ignored)) {
    sorted.insert(field(setting.name) + field(setting.text()));
  }
  std::string key = field(result.benchmark) + field(result.kernel);
  for (const std::string& part : sorted) key += part;
  return key;
}

std::vector<std::string> keys_of(const std::vector<const Result*>& results, const Names& ignored) {
  std::map<std::string, int> seen;
  std::vector<std::string> keys;
  keys.reserve(results.size());
  for (const Result* result : results) {
    const std::string key = key_of(*result, ignored);
    keys.push_back(join(key, '#', seen[field(result->device) + key]++));
  }
  return keys;
}

}  // namespace bench::analysis
