// HTML and SVG that are safe by construction: whatever is not already markup gets escaped.
#pragma once

#include <initializer_list>

#include "framework/text.hpp"

namespace bench::analysis {

class Html {
 public:
  /// Its name is the program's own; its value may come from anywhere.
  struct Attribute {
    Attribute(const char* key, std::string text) : name(key), value(std::move(text)) {}
    Attribute(const char* key, double number) : name(key), value(fixed(number, 1)) {}
    const char* name;
    std::string value;
  };

  Html() = default;
  Html(const std::string& text);
  Html(const char* text) : Html(std::string(text)) {}
  /// One after the other.
  Html(std::initializer_list<Html> parts);

  /// For literals of the program only.
  static Html verbatim(const char* markup);

  Html& operator+=(const Html& more);
  const std::string& markup() const { return markup_; }

  friend Html element(const char* tag, std::initializer_list<Attribute> attributes,
                      const Html& content);

 private:
  std::string markup_;
};

Html element(const char* tag, std::initializer_list<Html::Attribute> attributes,
             const Html& content = Html());

}  // namespace bench::analysis
