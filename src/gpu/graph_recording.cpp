// Records a Graph by capturing ordinary launches. Each branch has a stream, and events join them,
// so the vendor gets one flat graph, in which a kernel still starts early behind another.
#include "gpu/graph_recording.hpp"

#include <algorithm>
#include <deque>
#include <utility>
#include <weft/space/gpu_spaces.hpp>

#include "fail.hpp"
#include "gpu/queue_state.hpp"

namespace weft::detail {
namespace {

constexpr const char* operation = "recording a Graph";

OwnedStream new_stream() {
  vendor::Stream stream = nullptr;
  check(vendor::create_detached_stream(&stream), operation);
  return OwnedStream(stream);
}

OwnedEvent mark_end_of(vendor::Stream stream) {
  vendor::Event event = nullptr;
  check(vendor::create_event(&event), operation);
  OwnedEvent owned(event);
  check(vendor::record_event(event, stream), operation);
  return owned;
}

/// The driver calls it, and cannot pass an exception on.
void run_host_node(void* argument) {
  const GraphNode& node = *static_cast<const GraphNode*>(argument);
  std::string reason = "an exception";
  try {
    return node.work->run(node.label.c_str());
  } catch (const std::exception& error) {
    reason = error.what();
  } catch (...) {
  }
  abort_process(
      join_text("Graph: host node ", quote(node.label.c_str()), " threw: ", reason).c_str());
}

/// Nodes that run one after another, and so can share buffers.
struct Branch {
  OwnedStream stream;
  GpuQueue queue;
  std::size_t last = 0;  ///< Its latest node.
  /// That node, or one that waits for it. A successor of this one can continue the branch, and then
  /// waits for nothing more than it must.
  std::size_t open_after = 0;
};

class Recorder {
 public:
  Recorder(const GpuQueue& standard, GraphMemory& memory) : standard_(standard), memory_(memory) {}
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder() {
    if (!capturing_) return;
    vendor::Graph abandoned = nullptr;
    if (vendor::end_capture(&abandoned, trunk()) == vendor::success)
      (void)vendor::destroy_graph(abandoned);
    vendor::clear_error();
    wait_for_gpus_quietly();
  }

  OwnedGraph record(std::vector<GraphNode>& nodes) {
    add_branch();
    check(vendor::begin_capture(trunk()), operation);
    capturing_ = true;
    done_.push_back(mark_end_of(trunk()));
    for (std::size_t number = 1; number < nodes.size(); ++number) {
      GraphNode& node = nodes[number];
      Branch& branch = branch_for(node, number);
      try {
        if (node.work) record_work(node, branch.queue);
        done_.push_back(mark_end_of(branch.queue.stream));
      } catch (const Error& error) {
        fail("Graph: cannot record node ", quote(node.label.c_str()), ": ", error.what());
      }
    }
    for (std::size_t n = 1; n < branches_.size(); ++n) follow(trunk(), branches_[n].last);
    memory_.clear_boards(trunk());
    capturing_ = false;
    vendor::Graph graph = nullptr;
    check(vendor::end_capture(&graph, trunk()), operation);
    return OwnedGraph(graph);
  }

 private:
  vendor::Stream trunk() const { return branches_.front().queue.stream; }

  void follow(vendor::Stream stream, std::size_t node) const {
    check(vendor::follow_event(stream, done_[node].get()), operation);
  }

  Branch& add_branch() {
    Branch& branch = branches_.emplace_back();
    branch.stream = new_stream();
    GpuQueue& queue = branch.queue;
    queue.device = standard_.device;
    queue.multiprocessors = standard_.multiprocessors;
    queue.stream = branch.stream.get();
    queue.graph_memory = &memory_;
    for (GrowingBuffer* each : {&queue.counter, &queue.buffer, &queue.scratch})
      each->draw_on(&memory_);
    return branch;
  }

  /// Ensures: the branch waits for the node's predecessors, and for nothing that they do not.
  Branch& branch_for(const GraphNode& node, std::size_t number) {
    Branch* chosen = nullptr;
    for (Branch& branch : branches_) {
      if (std::ranges::count(node.predecessors, branch.open_after) == 0) continue;
      if (chosen == nullptr) chosen = &branch;
      // A join passes on the other branches that end in it; a fork leaves them to its siblings.
      if (chosen == &branch || node.predecessors.size() > 1) branch.open_after = number;
    }
    const bool is_new = chosen == nullptr;
    Branch& branch = is_new ? add_branch() : *chosen;
    for (const std::size_t predecessor : node.predecessors)
      if (is_new || predecessor != branch.last) follow(branch.queue.stream, predecessor);
    branch.last = branch.open_after = number;
    return branch;
  }

  static void record_work(GraphNode& node, GpuQueue& queue) {
    if (!is_gpu(node.executor))
      return check(vendor::capture_host_call(queue.stream, run_host_node, &node), operation);
    Diversion own{&activate(node.executor), &queue};
    const struct Scope {
      Diversion* outer;
      ~Scope() { diversion = outer; }
    } scope{std::exchange(diversion, &own)};
    node.work->run(node.label.c_str());
    if (own.memory_was_freed) fail("it frees GPU memory, which a submission might still use");
  }

  const GpuQueue& standard_;
  GraphMemory& memory_;
  std::deque<Branch> branches_;
  std::vector<OwnedEvent> done_;  // By node.
  bool capturing_ = false;
};

}  // namespace

GraphRecording::GraphRecording(int device, std::vector<GraphNode>& nodes)
    : standard_(activate(gpu_executor(queue_on_device(device)))),
      filling_(new_stream()),
      memory_(filling_.get()),
      graph_(Recorder(standard_, memory_).record(nodes)) {
  check_wait(vendor::wait_for_stream(filling_.get()));
  if constexpr (!vendor::orders_graph_launches) finished_ = mark_end_of(filling_.get());
}

GraphRecording::~GraphRecording() { wait_for_gpus_quietly(); }

void GraphRecording::launch(const GpuQueue& queue) const {
  if (finished_) check_launch(vendor::follow_event(queue.stream, finished_.get()), "Graph");
  check_launch(vendor::launch_graph(graph_.get(), queue.stream), "Graph");
  if (finished_) check_launch(vendor::record_event(finished_.get(), queue.stream), "Graph");
}

}  // namespace weft::detail
