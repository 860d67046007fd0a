// A node of a Graph, as the runtime keeps it.
#pragma once

#include <memory>
#include <string>
#include <vector>
#include <weft/graph/plan.hpp>

namespace weft::detail {

/// A graph's nodes lie in the order in which they were added, so each follows its predecessors.
struct GraphNode {
  std::vector<std::size_t> predecessors;
  std::string label;
  Executor executor;
  std::unique_ptr<NodeWork> work;  ///< Null for the root and for when_all.
};

}  // namespace weft::detail
