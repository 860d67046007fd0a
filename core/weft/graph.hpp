// Graph: kernels and their order, stated once and submitted many times. On a GPU it is a graph of
// the vendor's, which one call launches.
#pragma once

#include <weft/graph/node.hpp>

namespace weft {

/// Copies, and the nodes, refer to one graph, which one thread uses at a time. When the last of
/// them goes, it waits for the GPU.
template <class Space = DefaultExecutionSpace>
class Graph : Kokkos::WeftAssociated<Graph<Space>> {
  static_assert(is_execution_space_v<Space>, "Graph takes an execution space");

 public:
  using execution_space = Space;
  using graph = Graph;

  Graph(const Space& space = Space())
      : space_(space), graph_(detail::new_graph(executor_of(space))) {}

  const Space& get_execution_space() const { return space_; }
  /// The node before all others. It does nothing.
  GraphNodeRef<Space> root_node() const { return {space_, {graph_, 0}}; }

  /// Fixes the nodes, and on a GPU records their launches. Throws Error if that was done before, or
  /// if a node cannot be launched.
  /// Requires: meanwhile no other thread waits for that whole GPU, as by freeing a View.
  void instantiate() const { detail::instantiate_graph(graph_); }

  /// Runs every node once, after the instance's earlier work and this graph's earlier submissions,
  /// and before the instance's later work. The first call instantiates the graph if need be. On the
  /// host it returns when the nodes are done; on a GPU, when they are queued.
  void submit(const Space& space) const { detail::submit_graph(graph_, executor_of(space)); }
  void submit() const { submit(space_); }

 private:
  Space space_;
  detail::Shared graph_;
};

/// A graph of the nodes that build(root) adds.
template <class Space, class Build>
[[nodiscard]] Graph<Space> create_graph(const Space& space, Build&& build) {
  Graph<Space> graph(space);
  static_cast<Build&&>(build)(graph.root_node());
  return graph;
}

template <class Space = DefaultExecutionSpace, class Build>
[[nodiscard]] Graph<Space> create_graph(Build&& build) {
  return weft::create_graph(Space(), static_cast<Build&&>(build));
}

}  // namespace weft
