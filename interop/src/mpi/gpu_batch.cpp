// A kernel whose blocks look up which copy is theirs, and which words of it.
#include <weft/backend/gpu/launch.hpp>
#include <weft/policy/policy_traits.hpp>
#include <weft/space/allocation.hpp>

#include "copy/gpu.hpp"
#include "copy/gpu_grid.hpp"
#include "copy/streaming.hpp"
#include "mpi/batch.hpp"
#include "row.hpp"

namespace weft::detail::copy {
namespace {

constexpr unsigned words_per_thread = 2, block_words = words_per_thread * block_threads;

struct Piece {
  std::byte* to;
  const std::byte* from;
  unsigned words;
  int word_bytes, rank;
  struct {
    Divisor extent;
    Index to, from;
  } axis[max_axes];
};

struct alignas(8) Assignment {
  unsigned piece, first_word;
};

struct Tables {
  const Piece* pieces;
  const Assignment* blocks;
};

template <class Word>
WEFT_DEVICE void move_words(const Piece& piece, unsigned first) {
  unsigned number[words_per_thread];
  Index to[words_per_thread] = {}, from[words_per_thread] = {};
#pragma unroll
  for (unsigned u = 0; u < words_per_thread; ++u) number[u] = first + u * block_threads;
#pragma unroll 1
  for (int d = 0; d < piece.rank; ++d) {
    const auto axis = piece.axis[d];
#pragma unroll
    for (unsigned u = 0; u < words_per_thread; ++u) {
      const unsigned i = axis.extent.take_digit(number[u]);
      to[u] += i * axis.to;
      from[u] += i * axis.from;
    }
  }
  // A number past the end has wrapped around to a word of the piece, so all can load.
  Word word[words_per_thread];
#pragma unroll
  for (unsigned u = 0; u < words_per_thread; ++u)
    word[u] = *reinterpret_cast<const Word*>(piece.from + from[u]);
  std::byte* const start = piece.to;
  const unsigned words = piece.words;
#pragma unroll
  for (unsigned u = 0; u < words_per_thread; ++u)
    if (first + u * block_threads < words) *reinterpret_cast<Word*>(start + to[u]) = word[u];
}

struct MovePieces : KernelBounds<LaunchBounds<>, block_threads> {
  WEFT_DEVICE void operator()(const Tables& tables) const {
    const Assignment mine = tables.blocks[blockIdx.x];
    const Piece& piece = tables.pieces[mine.piece];
    const unsigned first = mine.first_word + threadIdx.x;
    if (piece.word_bytes == 8) return move_words<std::uint64_t>(piece, first);
    if (piece.word_bytes == 16) return move_words<Wide>(piece, first);
    if (piece.word_bytes == 4) return move_words<std::uint32_t>(piece, first);
    if (piece.word_bytes == 2) return move_words<std::uint16_t>(piece, first);
    move_words<std::uint8_t>(piece, first);
  }
};

Piece piece_of(Plan plan) {
  plan.simplify();
  Index steps = plan.run | bytes_into_line(plan.to) | bytes_into_line(plan.from);
  for (int d = 0; d < plan.rank; ++d) steps |= plan.axis[d].to | plan.axis[d].from;
  plan.split_run(std::min<Index>(steps & -steps, sizeof(Wide)));
  Piece piece{plan.to,   plan.from, static_cast<unsigned>(plan.runs()), static_cast<int>(plan.run),
              plan.rank, {}};
  for (int d = 0; d < plan.rank; ++d)
    piece.axis[d] = {Divisor(plan.axis[d].extent), plan.axis[d].to, plan.axis[d].from};
  return piece;
}

}  // namespace

GpuBatch::GpuBatch(const std::vector<Plan>& plans, Executor gpu) {
  std::vector<Piece> pieces;
  std::vector<Assignment> blocks;
  for (const Plan& plan : plans) {
    for (const Plan& part : cut(plan, Divisor::limit / 2)) {
      const Piece& piece = pieces.emplace_back(piece_of(part));
      for (unsigned first = 0; first < piece.words; first += block_words)
        blocks.push_back({pieces_, first});
      ++pieces_;
    }
  }
  blocks_ = checked_blocks("a halo's tables", std::ssize(blocks));
  const std::size_t piece_bytes = pieces_ * sizeof(Piece);
  tables_ = allocate(Memory::Device, gpu, "a halo's tables",
                     piece_bytes + blocks_ * sizeof(Assignment), 1);
  auto* const tables = static_cast<std::byte*>(allocation_of(tables_).data);
  const auto upload = [&](std::byte* to, const auto& list) {
    copy_bytes(&gpu, {row_of(to, list.size(), sizeof(list[0])), Memory::Device},
               {row_of(list.data(), list.size(), sizeof(list[0]))});
  };
  upload(tables, pieces);
  upload(tables + piece_bytes, blocks);
  fence(gpu);
}

void GpuBatch::run(Executor gpu, const char* label) const {
  if (blocks_ == 0) return;
  const auto* const pieces = static_cast<const Piece*>(allocation_of(tables_).data);
  launch_kernel(activate(gpu), label, {blocks_, block_threads},
                Tables{pieces, reinterpret_cast<const Assignment*>(pieces + pieces_)},
                MovePieces{});
}

}  // namespace weft::detail::copy
