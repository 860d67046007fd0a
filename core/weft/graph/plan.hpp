// A graph as the compiled runtime sees it: numbered nodes, each after some earlier ones.
#pragma once

#include <cstddef>
#include <weft/base/shared.hpp>
#include <weft/space/executor.hpp>

namespace weft::detail {

/// What a node does.
struct NodeWork {
  NodeWork() = default;
  NodeWork(const NodeWork&) = delete;
  NodeWork& operator=(const NodeWork&) = delete;
  virtual ~NodeWork() = default;
  virtual void run(const char* label) = 0;
};

template <class Call>
struct WorkOf final : NodeWork {
  explicit WorkOf(Call&& given) : call(static_cast<Call&&>(given)) {}
  void run(const char* label) override { call(label); }
  Call call;
};

struct NodeId {
  Shared graph;
  std::size_t number = 0;  ///< The root is 0.
};

/// A graph that has only its root.
Shared new_graph(Executor executor);

/// Takes over `work`, which launches on `executor`, and holds that instance. In a GPU's graph, work
/// with a host's executor is called by each submission, and other work once, to be recorded.
NodeId add_node(const NodeId& after, const char* label, Executor executor, NodeWork* work);
/// A node that does nothing, after all of these.
NodeId join_nodes(const NodeId* nodes, std::size_t count);

/// Throws Error if a GPU's kernel would have to write a result in that memory, and cannot.
void require_reachable_result(const char* kernel, Executor executor, Memory memory);

void instantiate_graph(const Shared& graph);
void submit_graph(const Shared& graph, Executor executor);

}  // namespace weft::detail
