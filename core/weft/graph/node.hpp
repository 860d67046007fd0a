// GraphNodeRef: a place in a Graph, after which more work can be added.
#pragma once

#include <weft/dispatch/teams.hpp>
#include <weft/graph/plan.hpp>
#include <weft/view.hpp>

namespace weft {

struct TypeErasedTag {};

/// Gives GraphNodeRef::then a work tag.
template <class Tag = void>
struct ThenPolicy {
  using work_tag = Tag;
};

template <class Space>
class Graph;

namespace detail {

template <class Body>
struct CallOnce {
  Body body;
  WEFT_FUNCTION void operator()(int /*index*/) const { body(); }
  template <class Tag>
  WEFT_FUNCTION void operator()(Tag tag, int /*index*/) const {
    body(tag);
  }
};

template <class Result>
Memory memory_of_result(const Result& result) {
  static_assert(is_view_v<Result> || is_reducer_v<Result>,
                "then_parallel_reduce: a result must be a View or a reducer, which the graph can "
                "keep; put the variable in a View");
  if constexpr (is_view_v<Result>)
    return memory_of<Result>;
  else
    return detail::destination_of(result).memory;
}

}  // namespace detail

/// Each `then` adds a node that starts once this one is done, and returns it. The node keeps a copy
/// of its body and results, and so their Views. Nothing runs until the graph is submitted. They
/// throw Error if the graph is already instantiated.
///
/// All nodes of one space have one type. The other two parameters are for code that spells them.
template <class Space = DefaultExecutionSpace, class Kernel = TypeErasedTag,
          class Predecessor = TypeErasedTag>
class GraphNodeRef : Kokkos::WeftAssociated<GraphNodeRef<Space, Kernel, Predecessor>> {
 public:
  using execution_space = Space;

  /// Refers to no node until one is assigned.
  GraphNodeRef() = default;

  /// As parallel_for. A count is a range on the graph's instance.
  template <detail::PolicyOrCount Policy, class Body>
  GraphNodeRef then_parallel_for(detail::Label label, Policy policy, const Body& body) const {
    const auto loop = as_policy(policy);
    return add(label, executor_of(loop.space()),
               [loop, body](const char* name) { weft::parallel_for(name, loop, body); });
  }
  template <detail::PolicyOrCount Policy, class Body>
  GraphNodeRef then_parallel_for(Policy policy, const Body& body) const {
    return then_parallel_for(detail::Label(), policy, body);
  }

  /// As parallel_reduce. Throws Error if a GPU's result lies in ordinary host memory.
  template <detail::PolicyOrCount Policy, class Body, class... Results>
  GraphNodeRef then_parallel_reduce(detail::Label label, Policy policy, const Body& body,
                                    const Results&... results) const {
    const auto loop = as_policy(policy);
    const detail::Executor executor = executor_of(loop.space());
    (detail::require_reachable_result(label.text, executor, detail::memory_of_result(results)),
     ...);
    return add(label, executor, [loop, body, results...](const char* name) {
      weft::parallel_reduce(name, loop, body, results...);
    });
  }
  template <detail::PolicyOrCount Policy, class Body, class... Results>
  GraphNodeRef then_parallel_reduce(Policy policy, const Body& body,
                                    const Results&... results) const {
    return then_parallel_reduce(detail::Label(), policy, body, results...);
  }

  /// Calls body(), or body(Tag()), on one thread of the space.
  template <class Tag, class Body>
  GraphNodeRef then(detail::Label label, const Space& space, ThenPolicy<Tag> /*policy*/,
                    const Body& body) const {
    return then_parallel_for(label, RangePolicy<Space, Tag>(space, 0, 1),
                             detail::CallOnce<Body>{body});
  }
  template <class Tag, class Body>
  GraphNodeRef then(detail::Label label, ThenPolicy<Tag> policy, const Body& body) const {
    return then(label, space_, policy, body);
  }
  template <class Tag, class Body>
  GraphNodeRef then(ThenPolicy<Tag> policy, const Body& body) const {
    return then(detail::Label(), space_, policy, body);
  }
  template <class Body>
  GraphNodeRef then(detail::Label label, const Space& space, const Body& body) const {
    return then(label, space, ThenPolicy<>(), body);
  }
  template <class Body>
  GraphNodeRef then(detail::Label label, const Body& body) const {
    return then(label, space_, body);
  }
  template <class Body>
  GraphNodeRef then(const Body& body) const {
    return then(detail::Label(), space_, body);
  }

  /// Calls body() on the host. In a GPU's graph that is a thread of the driver: the body must not
  /// use the GPU, and an exception ends the process.
  template <class Body>
  GraphNodeRef then_host(detail::Label label, Body body) const {
    return add(label, detail::Executor(),
               [kept = static_cast<Body&&>(body)](const char* /*name*/) mutable { kept(); });
  }
  template <class Body>
  GraphNodeRef then_host(Body body) const {
    return then_host(detail::Label(), static_cast<Body&&>(body));
  }

  /// The work that launch(instance) gives to that instance, or to its stream. A GPU's graph calls
  /// it once, to record, and a host's at each submission. Requires: on a GPU, it neither reads what
  /// the work computes nor frees GPU memory.
  template <class Launch>
  GraphNodeRef then_capture(detail::Label label, Launch launch) const {
    Space own = space_;
    // Work that it gives to any other instance, the graph's own included, is not recorded.
    if constexpr (detail::runs_on_accelerator<Space>) own = space_.on_new_stream();
    return add(label, executor_of(own),
               [own, kept = static_cast<Launch&&>(launch)](const char* /*name*/) mutable {
                 kept(static_cast<const Space&>(own));
               });
  }
  /// Kokkos's names for then_capture.
  template <class Launch>
  GraphNodeRef cuda_capture(const Space& /*space*/, Launch launch) const {
    return then_capture(detail::Label(), static_cast<Launch&&>(launch));
  }
  template <class Launch>
  GraphNodeRef hip_capture(const Space& space, Launch launch) const {
    return cuda_capture(space, static_cast<Launch&&>(launch));
  }

 private:
  friend class Graph<Space>;
  template <class S, class... Others>
  friend GraphNodeRef<S> when_all(const GraphNodeRef<S>& first, const Others&... others);

  GraphNodeRef(const Space& space, const detail::NodeId& id) : space_(space), id_(id) {}

  template <class Policy>
  auto as_policy(const Policy& policy) const {
    if constexpr (is_execution_policy_v<Policy>) {
      static_assert(std::is_same_v<typename Policy::execution_space, Space>,
                    "Graph: a node's policy must name the graph's execution space");
      return policy;
    } else {
      return RangePolicy<Space>(space_, 0, policy);
    }
  }

  template <class Call>
  GraphNodeRef add(detail::Label label, detail::Executor executor, Call call) const {
    return {space_, detail::add_node(id_, label.text, executor,
                                     new detail::WorkOf<Call>(static_cast<Call&&>(call)))};
  }

  Space space_;
  detail::NodeId id_;
};

/// A node that is done once all of these are. Throws Error unless they are of one graph.
template <class S, class... Others>
GraphNodeRef<S> when_all(const GraphNodeRef<S>& first, const Others&... others) {
  static_assert((std::is_same_v<Others, GraphNodeRef<S>> && ...),
                "when_all takes nodes of one graph");
  const detail::NodeId nodes[] = {first.id_, others.id_...};
  return {first.space_, detail::join_nodes(nodes, 1 + sizeof...(Others))};
}

}  // namespace weft
