// BinSort: puts keys into bins, and gives the same order to any number of other Views.
#pragma once

#include <concepts>
#include <limits>
#include <weft/base/bit.hpp>
#include <weft/dispatch/parallel_scan.hpp>
#include <weft/sort.hpp>
#include <weft/sort/bin_ops.hpp>
#include <weft/sort/bin_steps.hpp>

namespace weft {

/// With no instance, each call waits for all earlier work, and returns when it is done. With an
/// instance, it is ordered with that instance's work.
template <class Keys, class BinOp, class Space = typename Keys::device_type,
          class Size = typename Keys::memory_space::size_type>
class BinSort {
 public:
  using execution_space = typename Space::execution_space;
  using size_type = Size;
  using value_type = Size;
  using bin_op_type = BinOp;
  using const_key_view_type = typename Keys::const_type;
  using offset_type = View<Size*, Space>;
  using bin_count_type = View<const int*, Space>;

  /// Of no keys: a member to assign to later.
  BinSort() = default;
  /// Of the keys [begin, end). It reads none before create_permute_vector.
  template <detail::Instance Exec>
  BinSort(const Exec& space, const const_key_view_type& keys, std::int64_t begin, std::int64_t end,
          const BinOp& op, bool sort_within_bins = false)
      : keys_(keys), op_(op), begin_(begin), sort_within_bins_(sort_within_bins) {
    const std::int64_t bins = op.max_bins();
    detail::sorting::require_binnable(keys.label().c_str(), keys.extent(0), begin, end, bins,
                                      std::numeric_limits<Size>::max());
    const auto named = [&](const char* label) {
      return weft::view_alloc(space, WithoutInitializing, label);
    };
    places_ = offset_type(named("weft::BinSort permutation"), end - begin);
    offsets_ = offset_type(named("weft::BinSort offsets"), bins);
    counts_ = View<int*, Space>(named("weft::BinSort counts"), bins);
  }
  template <detail::Instance Exec>
  BinSort(const Exec& space, const const_key_view_type& keys, const BinOp& op,
          bool sort_within_bins = false)
      : BinSort(space, keys, 0, keys.extent(0), op, sort_within_bins) {}
  BinSort(const const_key_view_type& keys, std::int64_t begin, std::int64_t end, const BinOp& op,
          bool sort_within_bins = false)
      : BinSort(detail::instance_near<execution_space>(keys.data()), keys, begin, end, op,
                sort_within_bins) {}
  BinSort(const const_key_view_type& keys, const BinOp& op, bool sort_within_bins = false)
      : BinSort(keys, 0, keys.extent(0), op, sort_within_bins) {}

  /// Bins the keys as they are now. Ensures: keys of one bin keep their order, or with
  /// sort_within_bins, those do that the operator does not tell apart.
  template <detail::Instance Exec>
  void create_permute_vector(const Exec& space) {
    using namespace detail::sorting;
    static_assert(SpaceAccessibility<Exec, typename Keys::memory_space>::accessible &&
                      SpaceAccessibility<Exec, typename Space::memory_space>::accessible,
                  "BinSort: this execution space cannot access the keys or the permutation");
    created_ = false;
    const std::int64_t count = places_.extent(0);
    const int bin_count = offsets_.extent_int(0);
    const Scratch<int> scratch(space, count);
    const View<int*, typename Exec::memory_space> bins(scratch.data, count);
    const bool narrowed = sizeof(Size) != 4 && begin_ + count <= UINT32_MAX;
    const Scratch<std::uint32_t> room(space, narrowed ? count : 0);
    const View<std::uint32_t*, typename Exec::memory_space> narrow(room.data, narrowed ? count : 0);
    const Places<Size> places{places_.data(), narrow.data()};

    std::int64_t stray = 0;
    weft::parallel_reduce("weft::BinSort", RangePolicy<Exec>(space, 0, count),
                          ListBins<const_key_view_type, BinOp, Size>{keys_, op_, begin_, bin_count,
                                                                     bins.data(), places},
                          Min<std::int64_t>(stray));
    if (stray < count) {
      int bin = 0;
      weft::deep_copy(bin, weft::subview(bins, stray));
      throw_bad_bin(keys_.label().c_str(), begin_ + stray, bin, bin_count);
    }
    if (count > 1 && bin_count > 1)
      radix_sort(executor_of(space), KeyKind::Unsigned, detail::info_of(bins),
                 narrowed ? detail::info_of(narrow) : detail::info_of(places_),
                 weft::bit_width(static_cast<unsigned>(bin_count - 1)));

    weft::deep_copy(space, offsets_, Size(0));
    detail::sorting::for_each(space, count,
                              MarkEnds<Size>{bins.data(), count, offsets_.data(), places});
    weft::parallel_scan("weft::BinSort", RangePolicy<Exec>(space, 0, bin_count),
                        CountBins<Size>{offsets_.data(), counts_.data()});
    if (sort_within_bins_) {
      const Scratch<Size> spare(space, count);
      detail::sorting::for_each(
          space, bin_count,
          SortBins<const_key_view_type, BinOp, Size>{keys_, op_, offsets_.data(), bin_count, count,
                                                     places_.data(), spare.data});
    }
    created_ = true;
  }
  void create_permute_vector() {
    detail::fence_all();
    create_permute_vector(detail::instance_near<execution_space>(places_.data()));
    detail::fence_all();
  }

  /// Gives the rows [begin, end) of a View of rank 1 to 3 the order of the binned keys. An empty
  /// View is left alone.
  template <detail::Instance Exec, class Values>
  void sort(const Exec& space, const Values& values, std::int64_t begin, std::int64_t end) const {
    using namespace detail::sorting;
    static_assert(Values::rank() >= 1 && Values::rank() <= 3, "BinSort: values have rank 1 to 3");
    static_assert(SpaceAccessibility<Exec, typename Values::memory_space>::accessible &&
                      SpaceAccessibility<Exec, typename Space::memory_space>::accessible,
                  "BinSort: this execution space cannot access the values or the permutation");
    if (values.size() == 0) return;
    const std::int64_t count = places_.extent(0);
    require_permutable(created_, values.label().c_str(), values.extent(0), begin, end, count);
    const Scratch<typename Values::value_type> moved(space,
                                                     values.size() / values.extent(0) * count);
    constexpr bool on_gpu = detail::runs_on_gpu<Exec>;
    detail::sorting::for_each(space, count,
                              MoveRows<true, on_gpu, Values, Size>{
                                  values, moved.data, places_.data(), count, begin, begin_});
    detail::sorting::for_each(space, count,
                              MoveRows<false, on_gpu, Values, Size>{
                                  values, moved.data, places_.data(), count, begin, begin_});
  }
  /// The rows of the keys' range; or all, if they are just as many.
  template <detail::Instance Exec, class Values>
  void sort(const Exec& space, const Values& values) const {
    const std::int64_t begin = values.extent(0) == places_.extent(0) ? 0 : begin_;
    sort(space, values, begin, begin + places_.extent(0));
  }
  template <class Values, std::convertible_to<std::int64_t>... Bounds>
  void sort(const Values& values, Bounds... begin_and_end) const {
    detail::fence_all();
    sort(detail::instance_near<execution_space>(places_.data()), values, begin_and_end...);
    detail::fence_all();
  }

  /// (i) is the index of the key that comes i-th.
  WEFT_FUNCTION offset_type get_permute_vector() const { return places_; }
  /// Where each bin begins in the permutation.
  WEFT_FUNCTION offset_type get_bin_offsets() const { return offsets_; }
  /// The keys in each bin, or INT_MAX if there are more.
  WEFT_FUNCTION bin_count_type get_bin_count() const { return counts_; }

 private:
  const_key_view_type keys_;
  BinOp op_;
  std::int64_t begin_ = 0;
  bool sort_within_bins_ = false, created_ = false;
  offset_type places_, offsets_;
  View<int*, Space> counts_;
};

}  // namespace weft
