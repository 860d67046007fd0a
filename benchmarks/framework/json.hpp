// JSON as a plain tree. nlohmann-json is slow to compile, so only json.cpp includes it.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace bench {

struct Json {
  struct Member;
  using Array = std::vector<Json>;
  using Object = std::vector<Member>;  ///< In the order of the text, repeated keys included.

  std::variant<std::nullptr_t, bool, std::int64_t, double, std::string, Array, Object> value;
};

struct Json::Member {
  std::string key;
  Json json;
};

inline constexpr std::size_t max_json_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_json_depth = 32;

/// Takes UTF-8, with or without a byte-order mark. Throws, with `name`, the line and the column, if
/// the text is broken.
Json parse_json(const std::string& text, const std::string& name);

/// The same for a file of at most max_json_bytes.
Json read_json(const std::string& path);

/// Indented, with a closing newline. Bytes that are not UTF-8 become U+FFFD.
std::string to_text(const Json& json);

/// A value, and its place for messages, such as "a.json: results[3].bytes". It borrows the tree.
/// Each accessor throws, with the place, if the value is of another type.
class JsonCursor {
 public:
  JsonCursor(const Json& root, const std::string& file) : json_(&root), file_(file) {}

  const Json& json() const { return *json_; }
  std::string place() const { return path_.empty() ? file_ : file_ + ": " + path_; }
  template <class T>
  bool is() const {
    return std::holds_alternative<T>(json_->value);
  }

  bool boolean() const;
  std::int64_t integer() const;  ///< 8.0 and 1e3 are whole numbers too.
  double number() const;
  const std::string& text() const;
  std::vector<JsonCursor> elements() const;
  std::vector<std::pair<std::string, JsonCursor>> members() const;
  /// Throws unless the key is there exactly once.
  JsonCursor operator[](const std::string& key) const;

 private:
  template <class T>
  const T& as(const char* wanted) const;
  JsonCursor child(const Json& json, const std::string& step) const;

  const Json* json_;
  std::string file_, path_;
};

}  // namespace bench
