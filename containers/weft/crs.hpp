// Crs: rows of any lengths in one array, built and transposed in parallel.
#pragma once

#include <limits>
#include <weft/atomic.hpp>
#include <weft/dispatch/parallel_scan.hpp>
#include <weft/view_kinds/index_check.hpp>

namespace weft {

/// Row r is entries(row_map(r)) up to, but not including, entries(row_map(r + 1)). Arg1 and Arg2
/// are a space, or a layout and a space.
template <class DataType, class Arg1, class Arg2 = void,
          class SizeType = typename ViewTraits<DataType*, Arg1, Arg2>::size_type>
class Crs : Kokkos::WeftAssociated<Crs<DataType, Arg1, Arg2, SizeType>> {
  using Traits = ViewTraits<DataType*, Arg1, Arg2>;

 public:
  using data_type = DataType;
  using size_type = SizeType;
  using array_layout = typename Traits::array_layout;
  using execution_space = typename Traits::execution_space;
  using memory_space = typename Traits::memory_space;
  using device_type = typename Traits::device_type;
  using row_map_type = View<size_type*, array_layout, device_type>;
  using entries_type = View<DataType*, array_layout, device_type>;
  using staticcrsgraph_type = Crs;
  using host_mirror_type =
      Crs<DataType, array_layout, typename Traits::host_mirror_space, SizeType>;
  using HostMirror = host_mirror_type;

  row_map_type row_map;
  entries_type entries;

  Crs() = default;
  template <class RowMap, class Entries>
  WEFT_FUNCTION Crs(const RowMap& offsets, const Entries& values)
      : row_map(offsets), entries(values) {}

  WEFT_FUNCTION size_type numRows() const {
    return static_cast<size_type>(row_map.extent(0) > 0 ? row_map.extent(0) - 1 : 0);
  }
};

namespace detail {

[[noreturn]] void throw_too_many_entries(const char* operation, const char* label,
                                         std::uint64_t total, std::uint64_t most);

template <class Size>
void require_total_fits(const char* operation, const char* label, std::uint64_t total) {
  constexpr auto most = static_cast<std::uint64_t>(std::numeric_limits<Size>::max());
  if (total > most) throw_too_many_entries(operation, label, total, most);
}

template <class Offsets, class Counts>
struct SumCounts {
  Offsets offsets;
  Counts counts;
  WEFT_FUNCTION void operator()(std::int64_t row, std::uint64_t& sum, bool final) const {
    if (final) offsets(row) = static_cast<typename Offsets::value_type>(sum);
    if (static_cast<std::size_t>(row) < counts.extent(0)) sum += counts(row);
  }
};

template <class Graph, class Body>
struct CountRows {
  View<std::int64_t*, typename Graph::device_type> counts;
  Body body;
  WEFT_DETAIL_EITHER_SIDE
  WEFT_FUNCTION void operator()(std::int64_t row) const {
    counts(row) = body(static_cast<typename Graph::size_type>(row),
                       static_cast<typename Graph::data_type*>(nullptr));
  }
};

template <class Graph, class Body>
struct FillRows {
  Graph graph;
  Body body;
  WEFT_DETAIL_EITHER_SIDE
  WEFT_FUNCTION void operator()(std::int64_t row) const {
    if (graph.row_map(row) != graph.row_map(row + 1))
      body(static_cast<typename Graph::size_type>(row), &graph.entries(graph.row_map(row)));
  }
};

template <class Entries>
struct FindLargest {
  Entries entries;
  template <class T>
  WEFT_FUNCTION void operator()(std::int64_t i, T& largest) const {
    const auto entry = static_cast<T>(entries(i));
    largest = entry > largest ? entry : largest;
  }
};

template <class Counts, class Entries>
struct CountColumns {
  Counts counts;
  Entries entries;
  WEFT_FUNCTION void operator()(std::int64_t i) const { weft::atomic_inc(&counts(entries(i))); }
};

template <class Graph>
struct FillColumns {
  Graph out, in;
  typename Graph::row_map_type next;  ///< Where each row of `out` takes its next entry.
  WEFT_FUNCTION void operator()(std::int64_t row) const {
    const auto end = in.row_map(row + 1);
    for (auto n = in.row_map(row); n < end; ++n)
      out.entries(weft::atomic_fetch_inc(&next(in.entries(n)))) =
          static_cast<typename Graph::data_type>(row);
  }
};

}  // namespace detail

// Each of these waits for all earlier work, and returns when done. It allocates its first argument
// anew, and leaves that as it was if it throws.

/// Ensures: out(r) is the sum of the counts before r, for r up to counts.extent(0). Returns the
/// total. A negative count, or a total that the type of `out` cannot hold, throws Error.
template <class Offsets, class Counts>
typename Offsets::value_type get_crs_row_map_from_counts(Offsets& out, const Counts& counts,
                                                         const std::string& label = "row_map") {
  const char* const name = "get_crs_row_map_from_counts";
  using Space = typename Counts::execution_space;
  detail::fence_all();
  detail::require_indices_below(name, Space(), counts, detail::no_limit);
  const Offsets offsets(view_alloc(WithoutInitializing, label), counts.extent(0) + 1);
  std::uint64_t total = 0;
  weft::parallel_scan(name, RangePolicy<Space>(0, offsets.extent(0)),
                      detail::SumCounts<Offsets, Counts>{offsets, counts}, total);
  detail::require_total_fits<typename Offsets::value_type>(name, label.c_str(), total);
  Space().fence();
  out = offsets;
  return static_cast<typename Offsets::value_type>(total);
}

/// body(row, nullptr) returns a row's length. Unless that is 0, body(row, pointer) then fills it.
template <class Graph, class Body>
void count_and_fill_crs(Graph& out, typename Graph::size_type rows, const Body& body) {
  const RangePolicy<typename Graph::execution_space> all(0, rows);
  const decltype(detail::CountRows<Graph, Body>::counts) counts(
      view_alloc(WithoutInitializing, "counts"), rows);
  detail::fence_all();
  weft::parallel_for("count_and_fill_crs", all, detail::CountRows<Graph, Body>{counts, body});
  Graph graph;
  const auto total = weft::get_crs_row_map_from_counts(graph.row_map, counts);
  graph.entries = typename Graph::entries_type("entries", total);
  weft::parallel_for("count_and_fill_crs", all, detail::FillRows<Graph, Body>{graph, body});
  all.space().fence();
  out = graph;
}

/// Ensures: out(c) is the number of entries equal to c. There are numRows() counts, or more if an
/// entry needs them. A negative entry throws Error.
template <class Counts, class D, class A1, class A2, class Size>
void get_crs_transpose_counts(Counts& out, const Crs<D, A1, A2, Size>& in,
                              const std::string& label = "transpose_counts") {
  const char* const name = "get_crs_transpose_counts";
  using Entries = decltype(in.entries);
  const RangePolicy<typename Entries::execution_space> all(0, in.entries.extent(0));
  detail::fence_all();
  std::uint64_t largest = 0;  // Unsigned, so that the same pass finds negative entries.
  weft::parallel_reduce(name, all, detail::FindLargest<Entries>{in.entries},
                        Max<std::uint64_t>(largest));
  if (largest >= detail::no_limit)
    detail::require_indices_below(name, all.space(), in.entries, detail::no_limit);
  const auto rows = static_cast<std::uint64_t>(in.numRows());
  const Counts counts(label, largest < rows || in.entries.size() == 0 ? rows : largest + 1);
  weft::parallel_for(name, all, detail::CountColumns<Counts, Entries>{counts, in.entries});
  all.space().fence();
  out = counts;
}

/// Ensures: row c of `out` holds r as often as row r of `in` holds c, in no particular order.
template <class D, class A1, class A2, class Size>
void transpose_crs(Crs<D, A1, A2, Size>& out, const Crs<D, A1, A2, Size>& in) {
  using Graph = Crs<D, A1, A2, Size>;
  typename Graph::row_map_type counts;
  weft::get_crs_transpose_counts(counts, in);
  Graph graph;
  const auto total = weft::get_crs_row_map_from_counts(graph.row_map, counts, "transpose_row_map");
  graph.entries =
      typename Graph::entries_type(view_alloc(WithoutInitializing, "transpose_entries"), total);
  weft::deep_copy(
      counts, weft::subview(graph.row_map, std::pair<std::size_t, std::size_t>(0, counts.size())));
  const RangePolicy<typename Graph::execution_space> rows(0, in.numRows());
  weft::parallel_for("transpose_crs", rows, detail::FillColumns<Graph>{graph, in, counts});
  rows.space().fence();
  out = graph;
}

}  // namespace weft
