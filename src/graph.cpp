// Builds a Graph, and runs it: on the host node by node, and on a GPU from its recording.
#include <weft/dispatch/watch.hpp>
#include <weft/space/gpu_spaces.hpp>

#include "fail.hpp"
#include "graph_node.hpp"

#ifdef WEFT_ENABLE_GPU
#include "gpu/graph_recording.hpp"
#else
#include "debug/device.hpp"
#endif

namespace weft::detail {
namespace {

struct GraphState : Counted {
  Backend backend = Backend::Serial;
  std::vector<GraphNode> nodes;
  bool instantiated = false;
#ifdef WEFT_ENABLE_GPU
  int device = 0;
  std::unique_ptr<GraphRecording> recording;  // It goes before the nodes, and waits for the GPU.
#else
  ~GraphState() {
    if (backend == Backend::Debug) debug::wait_to_free(Memory::Device);
  }
#endif
};

GraphState& state_of(const Shared& graph) {
  if (graph.record() == nullptr)
    fail("Graph: this handle refers to no graph: it was never assigned, or was moved from");
  return *static_cast<GraphState*>(graph.record());
}

void require_its_gpu([[maybe_unused]] const GraphState& graph, [[maybe_unused]] Executor executor,
                     [[maybe_unused]] const char* node) {
#ifdef WEFT_ENABLE_GPU
  if (is_gpu(executor) && native_device(executor) != graph.device)
    fail("Graph: the instance given to ", node != nullptr ? "node " + quote(node) : "submit",
         " is on GPU ", native_device(executor), ", but the graph is on GPU ", graph.device);
#endif
}

NodeId append(const Shared& graph, GraphNode node) {
  GraphState& state = state_of(graph);
  if (state.instantiated)
    fail("Graph: cannot add ", node.work ? "node " + quote(node.label.c_str()) : "when_all",
         " once the graph is instantiated or submitted");
  require_its_gpu(state, node.executor, node.label.c_str());
  state.nodes.push_back(std::move(node));
  return {graph, state.nodes.size() - 1};
}

void run_nodes(const GraphState& graph) {
  for (const GraphNode& node : graph.nodes)
    if (node.work) node.work->run(node.label.c_str());
}

}  // namespace

Shared new_graph(Executor executor) {
  auto state = std::make_unique<GraphState>();
  state->destroy = [](Counted* counted) noexcept { delete static_cast<GraphState*>(counted); };
  state->backend = executor.backend;
  state->nodes.emplace_back();
#ifdef WEFT_ENABLE_GPU
  if (is_gpu(executor)) state->device = native_device(executor);
#endif
  return Shared(state.release());
}

NodeId add_node(const NodeId& after, const char* label, Executor executor, NodeWork* work) {
  std::unique_ptr<NodeWork> owned(work);
  return append(after.graph, {{after.number}, label, executor, std::move(owned)});
}

NodeId join_nodes(const NodeId* nodes, std::size_t count) {
  GraphNode join;
  for (std::size_t n = 0; n < count; ++n) {
    if (&state_of(nodes[n].graph) != &state_of(nodes[0].graph))
      fail("when_all: arguments 1 and ", n + 1, " are nodes of different graphs");
    join.predecessors.push_back(nodes[n].number);
  }
  return append(nodes[0].graph, std::move(join));
}

void require_reachable_result(const char* kernel, Executor executor, Memory memory) {
  if (is_accelerator(executor.backend) && !gpu_can_access(memory))
    fail("then_parallel_reduce: a result of kernel ", quote(kernel),
         " is in host memory, which a GPU's graph cannot write: use a View in the GPU's memory or "
         "in SharedHostPinnedSpace");
}

void instantiate_graph(const Shared& graph) {
  GraphState& state = state_of(graph);
  if (state.instantiated)
    fail("Graph::instantiate: the graph is already instantiated or submitted");
  state.instantiated = true;  // From here on, a node's own work cannot add nodes.
#ifdef WEFT_ENABLE_GPU
  if (state.backend != Backend::Gpu) return;
  try {
    state.recording = std::make_unique<GraphRecording>(state.device, state.nodes);
  } catch (...) {
    state.instantiated = false;
    throw;
  }
#endif
}

void submit_graph(const Shared& graph, Executor executor) {
  GraphState& state = state_of(graph);
  require_its_gpu(state, executor, nullptr);
  if (!state.instantiated) instantiate_graph(graph);
#ifdef WEFT_ENABLE_GPU
  if (state.backend == Backend::Gpu) {
    if (!state.recording) fail("Graph::submit: a node cannot submit its own graph");
    const Watch watch("Graph", executor, state.nodes.size() - 1);
    return state.recording->launch(activate(executor));
  }
#else
  if (state.backend == Backend::Debug)
    return debug::enqueue(executor, [&state] { run_nodes(state); });
#endif
  run_nodes(state);
}

}  // namespace weft::detail
