#include "framework/json.hpp"

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "framework/files.hpp"
#include "framework/text.hpp"

namespace bench {
namespace {

using Library = nlohmann::ordered_json;

/// Builds the tree from the parser's events. The library's own tree would drop repeated keys.
class Builder final : public Library::json_sax_t {
 public:
  Builder(const std::string& text, const std::string& name) : text_(text), name_(name) {}

  Json root;

  bool null() override { return add({nullptr}); }
  bool boolean(bool value) override { return add({value}); }
  bool number_integer(number_integer_t value) override { return add({value}); }
  bool number_unsigned(number_unsigned_t value) override {
    if (value > std::numeric_limits<std::int64_t>::max()) return add({static_cast<double>(value)});
    return add({static_cast<std::int64_t>(value)});
  }
  bool number_float(double value, const std::string&) override { return add({value}); }
  bool string(std::string& value) override { return add({value}); }
  bool binary(binary_t&) override { return false; }
  bool start_array(std::size_t) override { return open({Json::Array()}); }
  bool start_object(std::size_t) override { return open({Json::Object()}); }
  bool end_array() override { return close(); }
  bool end_object() override { return close(); }
  bool key(std::string& key) override {
    std::get<Json::Object>(open_.back().value).push_back({key, {}});
    return true;
  }

  bool parse_error(std::size_t position, const std::string&,
                   const Library::exception& error) override {
    std::string reason = error.what();
    const std::size_t dash = reason.find(" - ");
    reason.erase(0, dash != std::string::npos ? dash + 3 : reason.find("] ") + 2);
    refuse(position == 0 ? 0 : position - 1, reason);
  }

  [[noreturn]] void refuse(std::size_t offset, const std::string& reason) const {
    const std::string before = text_.substr(0, offset);
    fail(name_, ": line ", 1 + std::count(before.begin(), before.end(), '\n'), ", column ",
         before.size() - before.rfind('\n'), ": not JSON: ", printable(reason.substr(0, 200)));
  }

 private:
  bool add(Json json) {
    if (open_.empty()) {
      root = std::move(json);
    } else if (auto* array = std::get_if<Json::Array>(&open_.back().value)) {
      array->push_back(std::move(json));
    } else {
      std::get<Json::Object>(open_.back().value).back().json = std::move(json);
    }
    return true;
  }
  bool open(Json json) {
    if (open_.size() == max_json_depth)
      fail(name_, ": nested deeper than the limit of ", max_json_depth);
    open_.push_back(std::move(json));
    return true;
  }
  bool close() {
    Json done = std::move(open_.back());
    open_.pop_back();
    return add(std::move(done));
  }

  const std::string &text_, &name_;
  std::vector<Json> open_;
};

struct ToLibrary {
  template <class Scalar>
  Library operator()(const Scalar& value) const {
    return value;
  }
  Library operator()(const Json::Array& elements) const {
    Library array = Library::array();
    for (const Json& element : elements) array.push_back(std::visit(*this, element.value));
    return array;
  }
  Library operator()(const Json::Object& members) const {
    Library object = Library::object();
    for (const auto& [key, json] : members) object[key] = std::visit(*this, json.value);
    return object;
  }
};

}  // namespace

Json parse_json(const std::string& text, const std::string& name) {
  if (text.substr(0, 4).find('\0') != std::string::npos) {
    fail(name, ": the file is UTF-16, or no text; save it as UTF-8");
  }
  Builder builder(text, name);
  Library::sax_parse(text, &builder);
  // The library takes a zero byte for the end, and ignores the rest.
  if (const std::size_t zero = text.find('\0'); zero != std::string::npos)
    builder.refuse(zero, "a zero byte follows the value");
  return std::move(builder.root);
}

Json read_json(const std::string& path) {
  return parse_json(read_file(path, max_json_bytes), path);
}

std::string to_text(const Json& json) {
  return std::visit(ToLibrary(), json.value)
             .dump(1, ' ', false, Library::error_handler_t::replace) +
         '\n';
}

template <class T>
const T& JsonCursor::as(const char* wanted) const {
  constexpr const char* kinds[] = {"null", "true or false", "a number", "a number",
                                   "text", "an array",      "an object"};
  if (!is<T>()) fail(place(), ": expected ", wanted, ", but found ", kinds[json_->value.index()]);
  return std::get<T>(json_->value);
}

JsonCursor JsonCursor::child(const Json& json, const std::string& step) const {
  JsonCursor cursor(json, file_);
  cursor.path_ = path_ + (path_.empty() || step.starts_with('[') ? "" : ".") + printable(step);
  return cursor;
}

bool JsonCursor::boolean() const { return as<bool>("true or false"); }

std::int64_t JsonCursor::integer() const {
  if (!is<double>()) return as<std::int64_t>("a whole number");
  const double value = number();
  if (value != std::floor(value) || std::abs(value) >= 0x1p63) {
    fail(place(), ": expected a whole number that fits in 64 bits, but found ", value);
  }
  return static_cast<std::int64_t>(value);
}

double JsonCursor::number() const {
  return is<std::int64_t>() ? static_cast<double>(integer()) : as<double>("a number");
}

const std::string& JsonCursor::text() const { return as<std::string>("text"); }

std::vector<JsonCursor> JsonCursor::elements() const {
  std::vector<JsonCursor> cursors;
  for (const Json& element : as<Json::Array>("an array")) {
    cursors.push_back(child(element, '[' + std::to_string(cursors.size()) + ']'));
  }
  return cursors;
}

std::vector<std::pair<std::string, JsonCursor>> JsonCursor::members() const {
  std::vector<std::pair<std::string, JsonCursor>> cursors;
  for (const auto& [key, json] : as<Json::Object>("an object"))
    cursors.emplace_back(key, child(json, key));
  return cursors;
}

JsonCursor JsonCursor::operator[](const std::string& key) const {
  const Json* found = nullptr;
  for (const Json::Member& member : as<Json::Object>("an object")) {
    if (member.key != key) continue;
    if (found != nullptr) fail(place(), ": the key \"", key, "\" is there twice");
    found = &member.json;
  }
  if (found == nullptr) fail(place(), ": the key \"", key, "\" is missing");
  return child(*found, key);
}

}  // namespace bench
