#include "npy_header.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>

namespace weft::detail {
namespace {

using std::to_string;

using Kind = ElementType::Kind;

struct Dtype {
  ElementType type;
  std::string_view letter;  ///< Its code in Python's struct, which some writers use.
};
constexpr Dtype dtypes[] = {
    {{Kind::Bool, 1}, "?"},     {{Kind::Signed, 1}, "b"},   {{Kind::Signed, 2}, "h"},
    {{Kind::Signed, 4}, "i"},   {{Kind::Signed, 8}, "q"},   {{Kind::Unsigned, 1}, "B"},
    {{Kind::Unsigned, 2}, "H"}, {{Kind::Unsigned, 4}, "I"}, {{Kind::Unsigned, 8}, "Q"},
    {{Kind::Float, 2}, "e"},    {{Kind::Float, 4}, "f"},    {{Kind::Float, 8}, "d"},
    {{Kind::Complex, 8}, "F"},  {{Kind::Complex, 16}, "D"}};

/// Far more than any header of a plain type needs, and little enough to read before checking it.
constexpr std::size_t longest_header = 1 << 20;
constexpr std::size_t data_alignment = 64;

/// Such as "f8". There is a letter for each Kind but BFloat.
std::string code_of(ElementType type) {
  return "biuf c"[static_cast<int>(type.kind)] + to_string(type.bytes);
}

std::size_t length_bytes(int version) { return version == 1 ? 2 : 4; }

/// Reads the Python dictionary that describes the array.
class Parser {
 public:
  Parser(const File& file, std::string_view text) : file_(file), text_(text), rest_(text) {}

  void parse(NpyHeader& header) {
    bool has_type = false, has_shape = false;
    std::optional<bool> fortran;
    for (expect("{"); !take("}");) {
      const std::string_view key = quoted();
      expect(":");
      if (key == "descr") {
        type(header), has_type = true;
      } else if (key == "shape") {
        shape(header.layout), has_shape = true;
      } else if (key == "fortran_order") {
        fortran = take("True");
        if (!*fortran && !take("False")) malformed("True or False");
      } else {
        file_.refuse("has the unknown key '" + std::string(key) + "' in its header");
      }
      if (!take(",") && !rest_.starts_with('}')) malformed("a comma or }");
    }
    if (skip_space(); !rest_.empty()) malformed("nothing more");
    if (const char* missing = !has_type    ? "descr"
                              : !has_shape ? "shape"
                              : !fortran   ? "fortran_order"
                                           : nullptr)
      file_.refuse("lacks the key '" + std::string(missing) + "' in its header");
    header.layout.element_size = header.type.bytes;
    header.layout = in_file_order(header.layout, *fortran);
  }

 private:
  [[noreturn]] void malformed(const std::string& wanted) const {
    file_.refuse("has a damaged header: expected " + wanted + " at character " +
                 to_string(text_.size() - rest_.size() + 1));
  }
  void skip_space() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
  }
  bool take(std::string_view word) {
    skip_space();
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }
  void expect(const char* word) {
    if (!take(word)) malformed(word);
  }

  std::string_view quoted() {
    take("u");  // As Python 2 may write it.
    const char mark = take("'") ? '\'' : take("\"") ? '"' : '\0';
    const std::size_t length = rest_.find(mark);
    if (mark == '\0' || length == rest_.npos) malformed("a quoted string");
    const std::string_view word = rest_.substr(0, length);
    rest_.remove_prefix(length + 1);
    return word;
  }

  void type(NpyHeader& header) {
    if (take("[")) file_.refuse("holds records with fields: save each field as a file of its own");
    const std::string_view given = quoted();
    const std::string_view code = given.substr(given.find_first_of("<>|=") == 0 ? 1 : 0);
    header.byte_order = std::endian::native;  // Of a repeated key, the last counts.
    if (given.starts_with('<')) header.byte_order = std::endian::little;
    if (given.starts_with('>')) header.byte_order = std::endian::big;
    for (const Dtype& known : dtypes) {
      header.type = known.type;
      if (code == code_of(known.type) || code == known.letter ||
          given == weft::to_string(known.type))
        return;
    }
    if (code.starts_with('O')) file_.refuse("holds pickled Python objects, not numbers");
    file_.refuse("holds the dtype '" + std::string(given) +
                 "', which is no bool or number that Weft reads");
  }

  void shape(PhysicalLayout& layout) {
    layout = {};
    for (expect("("); !take(")");) {
      if (layout.rank == max_rank) file_.refuse("has more than the 8 axes that a View can have");
      std::size_t& extent = layout.extent[layout.rank++];
      const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), extent);
      if (error != std::errc() || extent > PTRDIFF_MAX) malformed("an extent");
      rest_.remove_prefix(end - rest_.data());
      take("L");  // Python 2's long.
      if (!take(",") && !rest_.starts_with(')')) malformed("a comma or )");
    }
  }

  const File& file_;
  std::string_view text_, rest_;
};

std::string read_part(InputFile& file, std::size_t bytes) {
  std::string text(bytes, '\0');
  if (file.read(text.data(), bytes) < bytes) file.refuse("is truncated within its header");
  return text;
}

void read_magic(InputFile& file) {
  std::string start(npy_magic.size(), '\0');
  start.resize(file.read(start.data(), start.size()));
  if (start.empty()) file.refuse("is empty");
  if (start.starts_with("PK")) file.refuse("is a zip archive, as a .npz is: unzip it first");
  if (start.starts_with("\x1f\x8b")) file.refuse("is compressed by gzip: gunzip it first");
  if (!npy_magic.starts_with(start))
    file.refuse("is not a .npy file: it does not start with \\x93NUMPY");
}

}  // namespace

PhysicalLayout in_file_order(PhysicalLayout layout, bool fortran) {
  layout.data = nullptr;
  if (layout.rank > 0) layout.layout_type = fortran ? LayoutType::Left : LayoutType::Right;
  std::size_t step = 1;
  for (int n = 0; n < layout.rank; ++n) {
    const int d = fortran ? n : layout.rank - 1 - n;
    layout.stride[d] = step;
    step *= layout.extent[d];
  }
  return layout;
}

std::string shape_text(const PhysicalLayout& layout) {
  std::string text = "(";
  for (int d = 0; d < layout.rank; ++d)
    text.append(d > 0 ? ", " : "").append(to_string(layout.extent[d]));
  return text + (layout.rank == 1 ? ",)" : ")");
}

NpyHeader read_header(InputFile& file) {
  read_magic(file);
  NpyHeader header;
  const std::string version = read_part(file, 2);
  header.version = static_cast<unsigned char>(version[0]);
  if (header.version < 1 || header.version > 3 || version[1] != 0)
    file.refuse("is of version " + to_string(header.version) + '.' +
                to_string(static_cast<unsigned char>(version[1])) +
                ", but Weft reads 1.0, 2.0 and 3.0");

  std::size_t length = 0, shift = 0;
  for (const unsigned char byte : read_part(file, length_bytes(header.version)))
    length |= std::size_t{byte} << 8 * shift++;
  if (length > longest_header)
    file.refuse("has a damaged header: it claims " + to_string(length) + " bytes");
  const std::string text = read_part(file, length);
  Parser(file, text).parse(header);
  // A wrong length would shift every element.
  if (!text.ends_with('\n'))
    file.refuse("has a damaged header, with no newline at its end: was it copied as text?");

  auto bytes = static_cast<std::ptrdiff_t>(header.type.bytes);
  for (const std::size_t extent : header.layout.extent)
    if (extent > 0 && __builtin_mul_overflow(bytes, extent, &bytes))
      file.refuse("has a damaged header: the size of its shape overflows");
  return header;
}

std::string encode_header(const NpyHeader& header) {
  std::string text = "{'descr': '";
  text += header.type.bytes == 1 ? '|' : header.byte_order == std::endian::big ? '>' : '<';
  text += code_of(header.type);
  text += "', 'fortran_order': ";
  text += header.layout.layout_type == LayoutType::Left ? "True" : "False";
  text += ", 'shape': " + shape_text(header.layout) + ", }";

  std::string start(npy_magic);
  start.append({static_cast<char>(header.version), '\0'});
  const std::size_t count = length_bytes(header.version);
  text.append(-(start.size() + count + text.size() + 1) % data_alignment, ' ').push_back('\n');
  for (std::size_t n = 0; n < count; ++n) start += static_cast<char>(text.size() >> 8 * n);
  return start + text;
}

}  // namespace weft::detail
