#include "slabs.hpp"

#include <algorithm>
#include <cstring>

#include "support/test.hpp"

namespace {

using weft::detail::Memory;
using weft::detail::Slabs;

std::size_t held() { return weft::detail::bytes_in_use(Memory::Host); }

/// With the cache off, as under a memory checker, it also checks that no piece is given.
bool slabs_are_off() {
  if (weft::detail::would_keep({nullptr, Slabs::slab_bytes})) return false;
  CHECK(Slabs(Memory::Host, 0, weft::detail::default_host).take(8) == nullptr);
  return true;
}

struct Piece {
  char* data = nullptr;
  std::size_t bytes = 0;

  bool holds_only(char value) const {
    return std::all_of(data, data + bytes, [=](char byte) { return byte == value; });
  }
};

TEST_CASE("pieces of slabs are zeros, lie apart, and leave nothing behind") {
  if (slabs_are_off()) return;
  const std::size_t before = held();
  Slabs slabs(Memory::Host, 0, weft::detail::default_host);
  std::vector<Piece> pieces(200);
  int wrong = 0;
  for (int n = 0; n < 3000; ++n) {
    const std::size_t slot = test::noise(n) % pieces.size();
    const auto mark = static_cast<char>(slot + 1);
    Piece& piece = pieces[slot];
    wrong += !piece.holds_only(mark);
    if (piece.data != nullptr) slabs.give(piece.data, piece.bytes);
    piece.bytes = 1 + test::noise(-n) % (Slabs::most_bytes >> n % 8);
    piece.data = static_cast<char*>(slabs.take(piece.bytes));
    wrong += !piece.holds_only(0);
    std::memset(piece.data, mark, piece.bytes);
  }
  CHECK(wrong == 0);
  CHECK(held() > before + Slabs::slab_bytes);
  for (const Piece& piece : pieces) slabs.give(piece.data, piece.bytes);
  slabs.drop_stock();
  CHECK(held() == before);
}

TEST_CASE("pieces of one size are aligned as far as that wastes little") {
  if (slabs_are_off()) return;
  weft::release_cached_memory();  // The cache may hold a block that is a little too large.
  const std::size_t bytes = GENERATE(4608, 8704, 16896, 32000, 32768), before = held();
  Slabs slabs(Memory::Host, 0, weft::detail::default_host);
  void* const odd_one = slabs.take(8);
  std::vector<void*> pieces(10 * Slabs::slab_bytes / bytes);
  for (void*& piece : pieces) piece = slabs.take(bytes);
  CHECK(held() - before <= 11 * Slabs::slab_bytes);
  if (bytes >= 32000) CHECK(reinterpret_cast<std::uintptr_t>(pieces[0]) % 16384 == 0);
  for (void* const piece : pieces) slabs.give(piece, bytes);
  slabs.give(odd_one, 8);
  slabs.drop_stock();
}

TEST_CASE("lasting pieces among passing ones share one slab") {
  if (slabs_are_off()) return;
  weft::release_cached_memory();
  const std::size_t before = held();
  Slabs slabs(Memory::Host, 0, weft::detail::default_host);
  std::vector<void*> lasting;
  for (int n = 0; n < 500; ++n) {
    lasting.push_back(slabs.take(8));
    for (int k = 0; k < 20; ++k) slabs.give(slabs.take(1000), 1000);
  }
  CHECK(held() == before + Slabs::slab_bytes);
  for (void* const piece : lasting) slabs.give(piece, 8);
  slabs.drop_stock();
}

}  // namespace
