// RangePolicy: a loop over one index.
#pragma once

#include <weft/policy/loop.hpp>
#include <weft/policy/policy_traits.hpp>

namespace weft {

/// The indices in [begin, end), which may be negative. They are 64 bits wide unless IndexType says
/// otherwise.
template <class... Traits>
class RangePolicy : public detail::PolicyTraits<Traits...> {
 public:
  using traits = detail::PolicyTraits<Traits...>;
  using execution_policy = RangePolicy;
  using execution_space = typename traits::execution_space;
  using index_type = typename traits::index_type;
  using member_type = index_type;
  static_assert(traits::iteration_pattern::rank == 1, "RangePolicy: Rank belongs to MDRangePolicy");

  RangePolicy() = default;

  /// Throws Error if end < begin, or if index_type cannot hold a bound.
  template <detail::Extent Begin, detail::Extent End>
  RangePolicy(const execution_space& space, Begin begin, End end, ChunkSize chunk = ChunkSize(0))
      : space_(space),
        begin_(detail::checked_bound<index_type>("RangePolicy", begin)),
        end_(detail::checked_bound<index_type>("RangePolicy", end)),
        chunk_(chunk.value) {
    if (end_ < begin_)
      detail::throw_bad_bounds("RangePolicy", -1, static_cast<std::int64_t>(begin_),
                               static_cast<std::int64_t>(end_));
  }
  template <detail::Extent Begin, detail::Extent End>
  RangePolicy(Begin begin, End end, ChunkSize chunk = ChunkSize(0))
      : RangePolicy(execution_space(), begin, end, chunk) {}
  template <class... Other>
  RangePolicy(const RangePolicy<Other...>& other)
      : RangePolicy(other.space(), other.begin(), other.end(), ChunkSize(other.chunk_size())) {}

  WEFT_FUNCTION const execution_space& space() const { return space_; }
  WEFT_FUNCTION index_type begin() const { return begin_; }
  WEFT_FUNCTION index_type end() const { return end_; }
  /// 0 if none is set.
  int chunk_size() const { return chunk_; }
  RangePolicy& set_chunk_size(int size) {
    chunk_ = size;
    return *this;
  }

  friend detail::Loop loop_of(const RangePolicy& policy) {
    detail::Loop loop;
    loop.executor = executor_of(policy.space_);
    loop.dynamic = detail::is_dynamic<RangePolicy>;
    loop.chunk = policy.chunk_;
    loop.begin[0] = static_cast<std::int64_t>(policy.begin_);
    loop.end[0] = static_cast<std::int64_t>(policy.end_);
    return loop;
  }

 private:
  execution_space space_;
  index_type begin_ = 0, end_ = 0;
  int chunk_ = 0;
};

template <class Space, class Begin, class End, class... Chunk>
requires detail::OtherSpace<Space> RangePolicy(Space, Begin, End, Chunk...)
->RangePolicy<Space>;

}  // namespace weft
