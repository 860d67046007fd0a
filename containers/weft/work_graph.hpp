// WorkGraphPolicy: a loop whose iterations wait for each other, as a graph says.
#pragma once

#include <weft/crs.hpp>

namespace weft {

/// Row i of the graph lists the iterations that start only once iteration i is done.
template <class... Traits>
class WorkGraphPolicy : public detail::PolicyTraits<Traits...> {
 public:
  using traits = detail::PolicyTraits<Traits...>;
  using execution_space = typename traits::execution_space;
  using memory_space = typename execution_space::memory_space;
  using index_type = typename traits::index_type;
  using member_type = index_type;
  using graph_type = Crs<index_type, execution_space, void, index_type>;

  WorkGraphPolicy(const graph_type& graph) : graph_(graph) {}
  const graph_type& graph() const { return graph_; }

 private:
  graph_type graph_;
};

namespace detail {

/// The iterations whose turn has come, in the order in which it came.
template <class Graph>
struct ReadyQueue {
  using Index = typename Graph::data_type;
  typename Graph::entries_type waits_for, ready;
  View<Index, typename Graph::device_type> length;

  WEFT_FUNCTION void push(Index i) const { ready(weft::atomic_fetch_inc(&length())) = i; }
  WEFT_FUNCTION void operator()(Index i) const {
    if (waits_for(i) == 0) push(i);
  }
};

template <class Graph, class Tag, class Body>
struct RunWave {
  Graph graph;
  ReadyQueue<Graph> queue;
  Body body;

  WEFT_DETAIL_EITHER_SIDE
  WEFT_FUNCTION void operator()(typename Graph::data_type place) const {
    const auto i = queue.ready(place);
    if constexpr (std::is_void_v<Tag>)
      body(i);
    else
      body(Tag(), i);
    for (auto n = graph.row_map(i); n < graph.row_map(i + 1); ++n)
      if (const auto next = graph.entries(n); weft::atomic_dec_fetch(&queue.waits_for(next)) == 0)
        queue.push(next);
  }
};

}  // namespace detail

/// Runs in waves, each one launch of all that is ready, and returns when done. Throws Error if an
/// entry names no row, or after the last wave if a cycle kept some iterations from running.
template <class... Traits, class Body>
void parallel_for(detail::Label label, const WorkGraphPolicy<Traits...>& policy, const Body& body) {
  using Policy = WorkGraphPolicy<Traits...>;
  using Graph = typename Policy::graph_type;
  using Index = typename Policy::index_type;
  using Range =
      RangePolicy<typename Policy::execution_space, Index, typename Policy::schedule_type>;
  const Graph& graph = policy.graph();
  const Index count = graph.numRows();

  detail::ReadyQueue<Graph> queue;
  weft::get_crs_transpose_counts(queue.waits_for, graph, "WorkGraphPolicy");
  detail::require_indices_below("WorkGraphPolicy", Range().space(), graph.entries, count);
  queue.ready = decltype(queue.ready)("WorkGraphPolicy", count);
  queue.length = decltype(queue.length)("WorkGraphPolicy");
  weft::parallel_for("WorkGraphPolicy", Range(0, count), queue);

  const detail::RunWave<Graph, typename Policy::work_tag, Body> wave{graph, queue, body};
  for (Index done = 0, end = 0; done < count; done = end) {
    weft::deep_copy(end, queue.length);
    if (end == done) detail::throw_error("WorkGraphPolicy: the graph has a cycle");
    weft::parallel_for(label, Range(done, end), wave);
  }
  Range().space().fence();
}

template <class... Traits, class Body>
void parallel_for(const WorkGraphPolicy<Traits...>& policy, const Body& body) {
  weft::parallel_for(detail::Label(), policy, body);
}

}  // namespace weft
