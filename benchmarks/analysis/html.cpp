#include "analysis/html.hpp"

namespace bench::analysis {

Html::Html(const std::string& text) {
  for (const char letter : printable(text)) {
    const bool special = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
    markup_ += special ? "&#" + std::to_string(letter) + ';' : std::string(1, letter);
  }
}

Html::Html(std::initializer_list<Html> parts) {
  for (const Html& part : parts) *this += part;
}

Html Html::verbatim(const char* markup) {
  Html html;
  html.markup_ = markup;
  return html;
}

Html& Html::operator+=(const Html& more) {
  markup_ += more.markup_;
  return *this;
}

Html element(const char* tag, std::initializer_list<Html::Attribute> attributes,
             const Html& content) {
  std::string start = tag;
  for (const auto& [name, value] : attributes) {
    start += join(' ', name, "=\"", Html(value).markup_, '"');
  }
  Html html;
  html.markup_ = join('<', start, '>', content.markup_, "</", tag, '>');
  return html;
}

}  // namespace bench::analysis
