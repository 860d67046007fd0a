// The Trial of any execution space.
#pragma once

#include <optional>

#include "pattern/check.hpp"
#include "pattern/trial.hpp"

namespace bench::pattern {

/// The lists of one side of a pattern, on a device.
template <class Space>
class DeviceSide {
 public:
  DeviceSide(const Pattern& pattern, const Sparse& sparse, Index workers)
      : list_(upload(sparse.list)),
        inner_(upload(sparse.inner)),
        // Nothing bounds the delta of a single repetition, and kernels multiply it.
        delta_(sparse.list.empty() ? pattern.slots() : sparse.delta * (pattern.count > 1)),
        rows_(sparse.list.empty() ? pattern.dense_rows(workers) : pattern.count) {}

  Side over(Word* data) const { return {data, list_.data(), inner_.data(), delta_, rows_}; }

 private:
  using List = weft::View<Index*, Space>;

  static List upload(const std::vector<Index>& entries) {
    if (entries.empty()) return {};
    List list("list", entries.size());
    weft::deep_copy(list,
                    weft::View<const Index*, weft::HostSpace>(entries.data(), entries.size()));
    return list;
  }

  List list_, inner_;
  Index delta_, rows_;
};

struct FillSource {
  Word* data;
  WEFT_FUNCTION void operator()(Index i) const { data[i] = value_at(i); }
};

/// Kernels(space, work, shape) is the part that differs between the host and a GPU. It has the
/// number of its `shapes`, launch(), and sum_of_loads(), which runs a gather once more.
template <class Space, class Kernels>
class SpaceTrial final : public Trial {
 public:
  SpaceTrial(const Space& space, const Pattern& pattern, Index workers)
      : space_(space),
        from_(pattern, pattern.source, workers),
        to_(pattern, pattern.target, workers) {
    // Pages apart, so that no worker's prefetches take lines from the next.
    const Index dense = pattern.dense_rows(workers) * pattern.slots();
    const Shares shares{pattern.count, workers, pattern.scatters() ? 0 : (dense / 512 + 2) * 512};
    const auto size = [&](const Sparse& side, Index otherwise) {
      return side.list.empty() ? otherwise : static_cast<Index>(side.elements(pattern.count));
    };
    source_ = Words(weft::view_alloc(space, weft::WithoutInitializing, "source"),
                    size(pattern.source, dense));
    target_ =
        Words(weft::view_alloc(space, "target"), size(pattern.target, workers * shares.pitch));
    weft::parallel_for("fill", weft::RangePolicy<Space>(space, 0, source_.size()),
                       FillSource{source_.data()});
    work_ = {from_.over(source_.data()), to_.over(target_.data()), shares, pattern.slots(),
             pattern.atomic};
    kernels_.emplace(space, work_, 0);
  }

  int shapes() const override { return Kernels::shapes; }

  void choose(int shape) override {
    weft::deep_copy(space_, target_, unwritten);
    kernels_.emplace(space_, work_, shape);
  }

  void launch() const override { kernels_->launch(); }

  void check(const Pattern& expected) const override {
    const DeviceSide<Space> from(expected, expected.source, work_.shares.workers);
    const DeviceSide<Space> to(expected, expected.target, work_.shares.workers);
    const Side source = from.over(source_.data()), target = to.over(target_.data());
    if (expected.scatters()) {
      check_scatter(space_, expected, {source, target}, target_.size());
    } else {
      check_dense_rows(space_, expected, {source, target, work_.shares});
      if (kernels_->sum_of_loads() != checksum_of(expected)) {
        fail_check(expected, "the sum of all loads differs");
      }
    }
  }

 private:
  using Words = weft::View<Word*, Space>;

  Space space_;
  DeviceSide<Space> from_, to_;
  Words source_, target_;
  Work work_;
  std::optional<Kernels> kernels_;
};

}  // namespace bench::pattern
