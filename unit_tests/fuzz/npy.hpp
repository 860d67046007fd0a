// .npy files: the header, and the elements on their way to the other order.
#pragma once

#include <algorithm>

#include "copy/layouts.hpp"
#include "fuzz/target.hpp"
#include "npy_header.hpp"

namespace fuzz {

struct Loaded {
  weft::PhysicalLayout layout;
  std::string bytes;
};

/// In pieces of a few elements, and in the order that the file does not have.
inline Loaded load_turned(const std::string& path, weft::ElementType type) {
  using namespace weft::detail;
  const auto prepare = [](void* to, const std::string& name, const weft::PhysicalLayout& file) {
    const std::size_t bytes = file.size() * file.element_size;
    FUZZ_REQUIRE(bytes < std::filesystem::file_size(name));
    Loaded& loaded = *static_cast<Loaded*>(to);
    loaded.bytes.resize(bytes);
    loaded.layout = in_file_order(file, file.layout_type != weft::LayoutType::Left);
    loaded.layout.data = loaded.bytes.data();
    return ViewInfo{loaded.layout, Memory::Host, ""};
  };
  Loaded loaded;
  read_npy(path, {type, {0, weft::max_rank, Memory::Host, 1}, &loaded, prepare}, 40);
  return loaded;
}

inline void run_npy(const std::string& input) {
  using weft::detail::encode_header;
  const std::string path = as_file("input.npy", input);
  std::size_t start = 0;
  const auto header = accepted([&] {
    weft::detail::InputFile file("fuzz", path);
    const weft::NpyHeader found = weft::detail::read_header(file);
    start = input.size() - *file.remaining();
    return found;
  });
  if (!header) return;
  const std::string written = encode_header(*header);
  FUZZ_REQUIRE(encode_header(weft::npy_header(as_file("again.npy", written))) == written);

  const std::size_t size = header->type.bytes, needed = header->layout.size() * size;
  const auto loaded = accepted([&] { return load_turned(path, header->type); });
  FUZZ_REQUIRE(loaded || input.size() - start != needed);
  if (!loaded || needed == 0) return;
  const std::size_t part = header->type.kind == weft::ElementType::Kind::Complex ? size / 2 : size;
  const std::size_t flip = header->byte_order == std::endian::native ? 0 : part - 1;
  test::for_each_element(loaded->layout, header->layout, [&](std::size_t to, std::size_t from) {
    for (std::size_t n = 0; n < size; ++n)
      FUZZ_REQUIRE(loaded->bytes[to + n] == input.at(start + from + (n ^ flip)));
  });
}

inline std::string npy_file(char version, const std::string& dictionary, int data_bytes) {
  std::string file(weft::detail::npy_magic);
  file += {version, '\0', static_cast<char>(dictionary.size() + 1), '\0'};
  file += std::string(version == 1 ? 0 : 2, '\0') + dictionary + '\n';
  for (int n = 0; n < data_bytes; ++n) file += static_cast<char>(n);
  return file;
}

inline Target npy() {
  return {"npy",
          run_npy,
          {npy_file(1, "{'descr': '<f8', 'fortran_order': False, 'shape': (2, 3), }      ", 48),
           npy_file(2, "{'descr': '>c8', 'fortran_order': True, 'shape': (3, 1, 4), }    ", 96),
           npy_file(3, R"({u"shape": (5L,), "descr": "int16", "fortran_order": False}    )", 10),
           npy_file(1, "{'descr': '|u1', 'fortran_order': True, 'shape': ()}             ", 1),
           npy_file(1, "{'descr': '>i', 'fortran_order': True, 'shape': (0, 99999999999)}", 0)}};
}

}  // namespace fuzz
