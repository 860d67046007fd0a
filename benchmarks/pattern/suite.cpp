#include "pattern/suite.hpp"

#include <algorithm>
#include <set>

#include "framework/text.hpp"

namespace bench::pattern {
namespace {

Index number(const JsonCursor& value, Index least) {
  const Index found =
      value.is<std::string>() ? parse_integer(value.place(), value.text()) : value.integer();
  if (found < least) fail(value.place(), ": must be at least ", least, "; got ", found);
  return found;
}

List list(const JsonCursor& value) {
  if (value.is<std::string>()) return parse_pattern(value.place(), value.text());
  const auto* array = std::get_if<Json::Array>(&value.json().value);
  if (array == nullptr || array->empty() || static_cast<Index>(array->size()) > max_entries) {
    fail(value.place(), ": must be a string, or an array of 1 to ", max_entries, " indices");
  }
  std::vector<Index> entries;
  for (const JsonCursor& element : value.elements()) entries.push_back(number(element, 0));
  return list_of(std::move(entries));
}

/// Returns whether it knows the key.
bool apply(Request& request, const std::string& key, const JsonCursor& value) {
  for (const ListSetting& setting : list_settings) {
    if (key != setting.key) continue;
    request.*setting.member = list(value);
    return true;
  }
  for (const NumberSetting& setting : number_settings) {
    if (key != setting.key) continue;
    request.*setting.member = number(value, setting.least);
    return true;
  }
  if (key == "name") {
    request.name = value.is<std::int64_t>() ? join(value.integer()) : value.text();
  } else if (key == "kernel") {
    request.kernel = kernel_named(value.place(), value.text());
  } else if (key == "nruns") {
    request.runs = number(value, 1);
  } else {
    return key == "seed" || key == "local-work-size";  // No kernel of Spatter's reads them either.
  }
  return true;
}

}  // namespace

Suite read_suite(const Json& json, const std::string& file) {
  const JsonCursor root(json, file);
  const std::vector<JsonCursor> objects = root.elements();
  if (objects.empty()) fail(file, ": the suite has no entries");
  if (objects.size() > max_suite_size) {
    fail(file, ": ", objects.size(), " entries exceed the limit of ", max_suite_size);
  }

  Suite suite;
  std::set<std::string> unknown;
  Index entries = 0;
  for (const JsonCursor& object : objects) {
    Request request;
    std::set<std::string> seen;
    for (const auto& [spelling, value] : object.members()) {
      const std::string key = lower_case(spelling);
      if (value.is<std::nullptr_t>()) continue;
      if (apply(request, key, value)) {
        if (!seen.insert(key).second) fail(object.place(), ": ", key, " is given twice");
      } else if (unknown.insert(key).second) {
        suite.warnings.push_back(join(object.place(), ": the unknown key ", excerpt(spelling),
                                      " is ignored", key == "runs" ? "; write nruns" : ""));
      }
    }
    for (const ListSetting& setting : list_settings) {
      request.*setting.delta = (request.*setting.member).delta.value_or(request.*setting.delta);
    }
    entries += request.entries();
    if (entries > max_total_entries) {
      fail(object.place(), ": the lists so far exceed the limit of ", max_total_entries,
           " entries in all");
    }
    suite.entries.push_back({object.place(), std::move(request)});
  }
  return suite;
}

}  // namespace bench::pattern
