// What the kernels of a Graph use in place of a queue's buffers.
#pragma once

#include <vector>

#include "gpu/runtime.hpp"

namespace weft::detail {

/// Device memory that stays where it is for as long as the graph lives. It is filled as it is
/// handed out, and that is not recorded.
class GraphMemory {
 public:
  /// Requires: the stream records nothing.
  explicit GraphMemory(vendor::Stream stream) : stream_(stream) {}
  GraphMemory(const GraphMemory&) = delete;
  GraphMemory& operator=(const GraphMemory&) = delete;
  /// Requires: the GPU has finished with it.
  ~GraphMemory();

  void* zeros(std::size_t bytes) { return take(kept_, bytes); }
  const void* copy_of(const void* argument, std::size_t bytes);
  /// For one kernel alone.
  TicketedWord* board(std::size_t bytes) {
    return static_cast<TicketedWord*>(take(boards_, bytes));
  }
  /// A graph repeats its tickets each time that it runs, so it must end with this.
  void clear_boards(vendor::Stream recording) const;

 private:
  struct Chunk {
    char* data;
    std::size_t bytes, used;
  };

  void* take(std::vector<Chunk>& chunks, std::size_t bytes);

  vendor::Stream stream_;
  std::vector<Chunk> kept_, boards_;
};

}  // namespace weft::detail
