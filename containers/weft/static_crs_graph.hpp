// StaticCrsGraph: compressed rows whose lengths are fixed once it is made.
#pragma once

#include <vector>
#include <weft/crs.hpp>

namespace weft {

/// One row of a graph. It does not own the entries.
template <class Graph>
struct GraphRowViewConst {
  using ordinal_type = const typename Graph::data_type;

  WEFT_FUNCTION GraphRowViewConst(ordinal_type* first, std::ptrdiff_t stride, ordinal_type count)
      : length(count), first_(first), stride_(stride) {}
  template <detail::IndexLike Offset>
  WEFT_FUNCTION GraphRowViewConst(const typename Graph::entries_type& entries,
                                  std::ptrdiff_t stride, ordinal_type count, Offset offset)
      : GraphRowViewConst(entries.data() + offset, stride, count) {}

  /// Requires: i < length.
  WEFT_FUNCTION ordinal_type& colidx(std::ptrdiff_t i) const { return first_[i * stride_]; }
  WEFT_FUNCTION ordinal_type& operator()(std::ptrdiff_t i) const { return colidx(i); }

  ordinal_type length;

 private:
  ordinal_type* first_;
  std::ptrdiff_t stride_;
};

namespace detail {

/// An array of entries of a type such as int or int[3].
template <class Entry>
struct ArrayOfEntries {
  using type = Entry*;
};
template <class Entry, std::size_t N>
struct ArrayOfEntries<Entry[N]> {
  using type = typename ArrayOfEntries<Entry>::type[N];
};

void require_blocks(const char* label, std::int64_t blocks, std::int64_t row_cost);
[[noreturn]] void throw_negative_row(const char* label, std::size_t row, std::int64_t length);

/// A row belongs to the block in whose equal share of the cost its middle lies, which keeps a block
/// of several rows below twice that share.
template <class RowMap, class Offsets>
struct FindBlockStarts {
  RowMap row_map;
  Offsets starts;
  std::int64_t rows, blocks;
  double row_cost;

  WEFT_FUNCTION double cost_before(std::int64_t row) const {
    return static_cast<double>(row_map(row) - row_map(0)) + row_cost * static_cast<double>(row);
  }
  WEFT_FUNCTION void operator()(std::int64_t block) const {
    std::int64_t low = block < blocks ? 0 : rows, high = rows;
    while (low < high) {
      const std::int64_t row = low + (high - low) / 2;
      if ((cost_before(row) + cost_before(row + 1)) * static_cast<double>(blocks) <
          2 * cost_before(rows) * static_cast<double>(block))
        low = row + 1;
      else
        high = row;
    }
    starts(block) = static_cast<typename Offsets::value_type>(low);
  }
};

}  // namespace detail

/// Row r is entries(row_map(r)) up to, but not including, entries(row_map(r + 1)). Arg1 to Arg3 are
/// as a View's properties.
template <class DataType, class Arg1, class Arg2 = void, class Arg3 = void,
          class SizeType = typename ViewTraits<int*, Arg1, Arg2, Arg3>::size_type>
class StaticCrsGraph
    : Kokkos::WeftAssociated<StaticCrsGraph<DataType, Arg1, Arg2, Arg3, SizeType>> {
  using Traits = ViewTraits<int*, Arg1, Arg2, Arg3>;

 public:
  using data_type = DataType;
  using size_type = SizeType;
  using array_layout = typename Traits::array_layout;
  using execution_space = typename Traits::execution_space;
  using device_type = typename Traits::device_type;
  using memory_traits = typename Traits::memory_traits;
  using row_map_type = View<const size_type*, array_layout, device_type, memory_traits>;
  using row_block_type = row_map_type;
  using entries_type = View<typename detail::ArrayOfEntries<DataType>::type, array_layout,
                            device_type, memory_traits>;
  using staticcrsgraph_type = StaticCrsGraph;
  using host_mirror_type =
      StaticCrsGraph<DataType, array_layout, typename Traits::host_mirror_space, memory_traits,
                     SizeType>;
  using HostMirror = host_mirror_type;

  entries_type entries;
  row_map_type row_map;
  row_block_type row_block_offsets;  ///< Empty until create_block_partitioning.

  StaticCrsGraph() = default;
  template <class Entries, class RowMap>
  WEFT_FUNCTION StaticCrsGraph(const Entries& values, const RowMap& offsets)
      : entries(values), row_map(offsets) {}

  WEFT_FUNCTION size_type numRows() const {
    return static_cast<size_type>(row_map.extent(0) > 0 ? row_map.extent(0) - 1 : 0);
  }
  WEFT_FUNCTION constexpr bool is_allocated() const {
    return row_map.is_allocated() && entries.is_allocated();
  }
  WEFT_FUNCTION GraphRowViewConst<StaticCrsGraph> rowConst(std::ptrdiff_t row) const {
    const size_type first = row_map(row);
    return {entries.data() + first * entries.stride(0),
            static_cast<std::ptrdiff_t>(entries.stride(0)),
            static_cast<std::remove_all_extents_t<DataType>>(row_map(row + 1) - first)};
  }

  /// Cuts the rows into blocks of about equal cost, and waits. A row costs its length plus
  /// `row_cost`. Block b is the rows from row_block_offsets(b) to row_block_offsets(b + 1).
  void create_block_partitioning(std::int64_t blocks, std::int64_t row_cost = 4) {
    static_assert(Traits::is_managed, "StaticCrsGraph: an Unmanaged graph cannot own its blocks");
    detail::require_blocks(row_map.label().c_str(), blocks, row_cost);
    using Starts = typename row_block_type::non_const_type;
    const Starts starts("row_block_offsets", blocks + 1);
    weft::parallel_for("create_block_partitioning", RangePolicy<execution_space>(0, blocks + 1),
                       detail::FindBlockStarts<row_map_type, Starts>{
                           row_map, starts, static_cast<std::int64_t>(numRows()), blocks,
                           static_cast<double>(row_cost)});
    execution_space().fence();
    row_block_offsets = starts;
  }
};

/// Each element of `rows` is a row's length, which gives entries of zero, or a std::vector of its
/// entries. A negative length, or a total that size_type cannot hold, throws Error.
template <class Graph, class Row>
typename Graph::staticcrsgraph_type create_staticcrsgraph(const std::string& label,
                                                          const std::vector<Row>& rows) {
  using Size = typename Graph::size_type;
  constexpr bool listed = !detail::Extent<Row>;
  const typename Graph::row_map_type::non_const_type row_map(label + "_row_map", rows.size() + 1);
  const auto offsets = weft::create_mirror_view(row_map);
  std::uint64_t total = 0;
  for (std::size_t r = 0; r < rows.size(); ++r) {
    std::int64_t length = 0;
    if constexpr (listed)
      length = static_cast<std::int64_t>(rows[r].size());
    else
      length = static_cast<std::int64_t>(rows[r]);
    if (length < 0) detail::throw_negative_row(label.c_str(), r, length);
    total += length;
    detail::require_total_fits<Size>("create_staticcrsgraph", label.c_str(), total);
    offsets(r + 1) = static_cast<Size>(total);
  }
  weft::deep_copy(row_map, offsets);

  const typename Graph::entries_type entries(label, total);
  if constexpr (listed) {
    const auto values = weft::create_mirror_view(WithoutInitializing, entries);
    std::size_t n = 0;
    for (const Row& row : rows)
      for (const auto& entry : row) values(n++) = static_cast<typename Graph::data_type>(entry);
    weft::deep_copy(entries, values);
  }
  return {entries, row_map};
}

/// Unlike a View's mirror, it holds a copy of the graph.
template <class D, class A1, class A2, class A3, class Size>
auto create_mirror(const StaticCrsGraph<D, A1, A2, A3, Size>& graph) {
  using Mirror = typename StaticCrsGraph<D, A1, A2, A3, Size>::host_mirror_type;
  static_assert(!Mirror::memory_traits::is_unmanaged,
                "create_mirror: the mirror of an Unmanaged graph could not own its copy");
  const auto copy = [](const auto& view) {
    auto mirror = weft::create_mirror(WithoutInitializing, view);
    weft::deep_copy(mirror, view);
    return mirror;
  };
  Mirror mirror(copy(graph.entries), copy(graph.row_map));
  mirror.row_block_offsets = copy(graph.row_block_offsets);
  return mirror;
}

/// The graph itself if the host can access it, and otherwise a copy.
template <class D, class A1, class A2, class A3, class Size>
auto create_mirror_view(const StaticCrsGraph<D, A1, A2, A3, Size>& graph) {
  using Graph = StaticCrsGraph<D, A1, A2, A3, Size>;
  if constexpr (detail::host_can_access(detail::memory_of<typename Graph::device_type>)) {
    typename Graph::host_mirror_type same(graph.entries, graph.row_map);
    same.row_block_offsets = graph.row_block_offsets;
    return same;
  } else {
    return weft::create_mirror(graph);
  }
}

/// The largest entry, or 0 if none is larger. It waits.
template <class D, class A1, class A2, class A3, class Size>
D maximum_entry(const StaticCrsGraph<D, A1, A2, A3, Size>& graph) {
  using Entries = decltype(graph.entries);
  std::remove_const_t<D> largest{};
  weft::parallel_reduce(
      "maximum_entry", RangePolicy<typename Entries::execution_space>(0, graph.entries.extent(0)),
      detail::FindLargest<Entries>{graph.entries}, Max<decltype(largest)>(largest));
  return largest > D{} ? largest : D{};
}

}  // namespace weft
