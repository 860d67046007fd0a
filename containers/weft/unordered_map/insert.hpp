// What an insertion into an UnorderedMap returns, and what it does to a key that is there already.
#pragma once

#include <cstdint>
#include <weft/atomic.hpp>

namespace weft {

/// Exactly one of success(), existing() and failed() is true.
class UnorderedMapInsertResult {
 public:
  /// A failure.
  UnorderedMapInsertResult() = default;
  WEFT_FUNCTION UnorderedMapInsertResult(std::uint32_t slot, bool is_new)
      : index_(slot), is_new_(is_new) {}

  /// This call added the key.
  WEFT_FUNCTION bool success() const { return is_new_; }
  WEFT_FUNCTION bool existing() const { return !is_new_ && !failed(); }
  WEFT_FUNCTION bool failed() const { return index_ == ~0U; }
  /// Where the key is; invalid_index after a failure.
  WEFT_FUNCTION std::uint32_t index() const { return index_; }

 private:
  std::uint32_t index_ = ~0U;
  bool is_new_ = false;
};

/// An operation is any type with such a member `op`. Threads may call it on one index at once.
template <class Values, class Index>
struct UnorderedMapInsertOpTypes {
  using value_type = typename Values::non_const_value_type;

  struct NoOp {
    WEFT_FUNCTION void op(const Values& /*values*/, Index /*index*/,
                          const value_type& /*value*/) const {}
  };
  struct AtomicAdd {
    WEFT_FUNCTION void op(const Values& values, Index index, const value_type& value) const {
      weft::atomic_add(values.data() + index, value);
    }
  };
};

}  // namespace weft
