// The standard algorithms, and iterators over Views.
#pragma once

#include <Kokkos_Core.hpp>
#include <weft/std_algorithms.hpp>

namespace Kokkos::Experimental {

using weft::begin, weft::cbegin, weft::cend, weft::distance, weft::end, weft::iter_swap;

using weft::adjacent_difference, weft::adjacent_find, weft::all_of, weft::any_of, weft::copy;
using weft::copy_backward, weft::copy_if, weft::copy_n, weft::count, weft::count_if, weft::equal;
using weft::exclusive_scan, weft::fill, weft::fill_n, weft::find, weft::find_end;
using weft::find_first_of, weft::find_if, weft::find_if_not, weft::for_each, weft::for_each_n;
using weft::generate, weft::generate_n, weft::inclusive_scan, weft::is_partitioned;
using weft::is_sorted, weft::is_sorted_until, weft::lexicographical_compare, weft::max_element;
using weft::min_element, weft::minmax_element, weft::mismatch, weft::move, weft::move_backward;
using weft::none_of, weft::partition_copy, weft::partition_point, weft::reduce, weft::remove;
using weft::remove_copy, weft::remove_copy_if, weft::remove_if, weft::replace, weft::replace_copy;
using weft::replace_copy_if, weft::replace_if, weft::reverse, weft::reverse_copy, weft::rotate;
using weft::rotate_copy, weft::search, weft::search_n, weft::shift_left, weft::shift_right;
using weft::swap_ranges, weft::transform, weft::transform_exclusive_scan;
using weft::transform_inclusive_scan, weft::transform_reduce, weft::unique, weft::unique_copy;

}  // namespace Kokkos::Experimental
