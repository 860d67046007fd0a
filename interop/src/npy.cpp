// Moves the elements of a .npy file, through the copy engine where a View's bytes lie otherwise.
#include <algorithm>
#include <cstdint>
#include <cstring>

#include "npy_header.hpp"

namespace weft {
namespace detail {
namespace {

using std::to_string;

template <class Word>
void swap_words(char* data, std::size_t bytes, Word (*swapped)(Word)) {
  for (char* at = data; at < data + bytes; at += sizeof(Word)) {
    Word word = 0;
    std::memcpy(&word, at, sizeof word);
    word = swapped(word);
    std::memcpy(at, &word, sizeof word);
  }
}

/// The bytes that change order together; 1 if the file's order is this machine's.
std::size_t swap_unit(const NpyHeader& header) {
  if (header.byte_order == std::endian::native) return 1;
  return header.type.bytes / (header.type.kind == ElementType::Kind::Complex ? 2 : 1);
}

void swap_bytes(char* data, std::size_t bytes, std::size_t unit) {
  using std::uint16_t, std::uint32_t, std::uint64_t;
  if (unit == 2) swap_words<uint16_t>(data, bytes, [](uint16_t x) { return __builtin_bswap16(x); });
  if (unit == 4) swap_words<uint32_t>(data, bytes, [](uint32_t x) { return __builtin_bswap32(x); });
  if (unit == 8) swap_words<uint64_t>(data, bytes, [](uint64_t x) { return __builtin_bswap64(x); });
}

/// Calls visit(box) for boxes of at most `most` elements that, in turn, list `view` in the file's
/// order. The `cut` slowest axes of that order have extent 1 already.
template <class Visit>
void for_each_box(const ViewInfo& view, bool fortran, std::size_t most, const Visit& visit,
                  int cut = 0) {
  const PhysicalLayout& layout = view.layout;
  if (layout.size() <= most) return visit(view);
  const int d = fortran ? layout.rank - 1 - cut : cut;
  const std::size_t step = std::max<std::size_t>(most / (layout.size() / layout.extent[d]), 1);
  for (std::size_t i = 0; i < layout.extent[d]; i += step) {
    ViewInfo box = view;
    box.layout.extent[d] = std::min(step, layout.extent[d] - i);
    box.layout.data =
        static_cast<const char*>(layout.data) + i * layout.stride[d] * layout.element_size;
    for_each_box(box, fortran, most, visit, cut + 1);
  }
}

enum class Way { ToFile, FromFile };

/// Calls transfer(data, bytes) for each stretch of the file in turn, to write it or to read it.
template <class Transfer>
void move_elements(Way way, const ViewInfo& view, const NpyHeader& header, std::size_t piece_bytes,
                   const Transfer& transfer) {
  fence_all();
  const std::size_t count = view.layout.size(), size = header.type.bytes, unit = swap_unit(header);
  if (count == 0) return;
  if (unit == 1 && (view.memory == Memory::Host || view.memory == Memory::Pinned) &&
      view.layout.is_contiguous() && view.layout.same_order(header.layout))
    return transfer(static_cast<char*>(const_cast<void*>(view.layout.data)), count * size);

  const bool fortran = header.layout.layout_type == LayoutType::Left;
  const std::size_t most = std::clamp<std::size_t>(piece_bytes / size, 1, count);
  const Shared buffer = allocate(Memory::Host, {}, "a piece of a .npy file", most, size);
  char* const data = static_cast<char*>(allocation_of(buffer).data);
  for_each_box(view, fortran, most, [&](const ViewInfo& box) {
    ViewInfo piece{in_file_order(box.layout, fortran), Memory::Host, view.label};
    piece.layout.data = data;
    const std::size_t bytes = box.layout.size() * size;
    way == Way::ToFile ? copy_bytes(nullptr, piece, box) : transfer(data, bytes);
    swap_bytes(data, bytes, unit);
    way == Way::ToFile ? transfer(data, bytes) : copy_bytes(nullptr, box, piece);
  });
}

/// A View that was never allocated has a size all the same if its extents are static.
void require_memory(const File& file, const ViewInfo& view) {
  if (view.layout.data == nullptr && view.layout.size() > 0)
    file.refuse("was left alone, since the View has no memory");
}

[[noreturn]] void refuse_length(const File& file, const NpyHeader& header, std::size_t found) {
  const std::size_t needed = header.layout.size() * header.type.bytes;
  file.refuse(std::string(found < needed ? "is truncated" : "is longer than its header says") +
              ": it has " + to_string(found) + " bytes of data, but its shape " +
              shape_text(header.layout) + " of " + weft::to_string(header.type) + " needs " +
              to_string(needed));
}

}  // namespace

void write_npy(const std::string& path, const ViewInfo& view, ElementType type,
               const NpyOptions& options, std::size_t piece_bytes) {
  if (options.version < 1 || options.version > 3)
    throw Error("save_npy: the version must be 1, 2 or 3, but is " + to_string(options.version));
  const PhysicalLayout& layout = view.layout;
  const bool fortran =
      options.fortran_order.value_or(layout.rank > 1 && layout.fastest_axis() == 0);
  const NpyHeader header{type, in_file_order(layout, fortran), options.byte_order, options.version};

  OutputFile file("save_npy", path);
  require_memory(file, view);
  const std::string text = encode_header(header);
  file.write(text.data(), text.size());
  move_elements(Way::ToFile, view, header, piece_bytes,
                [&](const char* data, std::size_t bytes) { file.write(data, bytes); });
  file.commit();
}

void read_npy(const std::string& path, const NpyTarget& target, std::size_t piece_bytes) {
  InputFile file("load_npy", path);
  const NpyHeader header = read_header(file);
  const std::size_t needed = header.layout.size() * header.type.bytes;
  // NumPy may save several arrays to one file, and loads the first. Any other surplus is damage.
  if (const std::size_t found = file.remaining().value_or(needed);
      found < needed || (found > needed && file.peek(needed, npy_magic.size()) != npy_magic))
    refuse_length(file, header, found);
  require_type("load_npy", path.c_str(), header.type, target.element);
  const ViewInfo source{header.layout, Memory::Host, path.c_str()};
  require_rank("load_npy", source, target.type);

  const ViewInfo view = target.prepare(target.view, path, header.layout);
  // A DynRankView has its rank only now.
  require_rank("load_npy", source, {view.layout.rank, view.layout.rank, view.memory, 1});
  require_same_extents("load_npy", view, source);
  require_memory(file, view);
  std::size_t done = 0;
  move_elements(Way::FromFile, view, header, piece_bytes, [&](char* data, std::size_t bytes) {
    const std::size_t count = file.read(data, bytes);
    done += count;
    if (count < bytes) refuse_length(file, header, done);
  });
}

}  // namespace detail

NpyHeader npy_header(const std::string& path) {
  detail::InputFile file("npy_header", path);
  return detail::read_header(file);
}

}  // namespace weft
