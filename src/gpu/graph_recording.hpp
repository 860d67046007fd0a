// A Graph as a graph of the vendor's.
#pragma once

#include <memory>
#include <type_traits>
#include <vector>

#include "gpu/graph_memory.hpp"
#include "graph_node.hpp"

namespace weft::detail {

template <auto Destroy>
struct DestroyedBy {
  template <class Handle>
  void operator()(Handle handle) const {
    (void)Destroy(handle);
  }
};
template <class Handle, auto Destroy>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, DestroyedBy<Destroy>>;
using OwnedStream = Owned<vendor::Stream, vendor::destroy_stream>;
using OwnedEvent = Owned<vendor::Event, vendor::destroy_event>;
using OwnedGraph = Owned<vendor::Graph, vendor::destroy_graph>;

class GraphRecording {
 public:
  /// Records the nodes, which must outlive it and stay where they are. Throws Error, naming the
  /// node, if one cannot be recorded.
  GraphRecording(int device, std::vector<GraphNode>& nodes);
  /// Waits for the GPU.
  ~GraphRecording();

  void launch(const GpuQueue& queue) const;

 private:
  const GpuQueue& standard_;  // The GPU's default queue.
  OwnedStream filling_;
  GraphMemory memory_;
  OwnedEvent finished_;  // The end of the latest launch, if the vendor does not order them.
  OwnedGraph graph_;
};

}  // namespace weft::detail
