// Compares a kernel's result with a plain loop on the host.
#pragma once

#include <complex>
#include <functional>
#include <string>
#include <vector>

#include "workload.hpp"

namespace bench {

/// Holds any scalar of any kernel exactly.
using Value = std::complex<double>;

/// The right result of a kernel, element by element, in the order of memory.
struct Oracle {
  std::string kernel;  ///< For messages.
  Index count = 0;
  std::function<Value(Index)> expected;  ///< Several threads call it at once.
  double cost = 1;       ///< Of one call of `expected`, in steps of a few nanoseconds.
  double tolerance = 0;  ///< Relative.
};

Oracle oracle_of(const Gather& gather);
/// For a read, the one element is the sum.
Oracle oracle_of(const Stride& stride);
Oracle oracle_of(const Sweep& sweep);
/// For a dot product, the one element is the sum.
Oracle oracle_of(const Stream& stream);
Oracle oracle_of(const Transpose& transpose);
Oracle oracle_of(const Arithmetic& arithmetic);
/// The array after that many launches, or the sum of a reduction.
Oracle oracle_of(const Call& call, Index launches);
/// The one element is the sum of the places that the last of that many passes came to.
Oracle oracle_of(const Chase& chase, Index passes);

struct Stretch {
  Index begin, end;
};

/// The steps that one check may take, unless two elements alone take more.
inline constexpr double check_budget = 0x1p24;

/// What to compare: all of [0, count) if the budget allows, and otherwise evenly spread stretches
/// that hold the first and the last element. They ascend and do not overlap.
std::vector<Stretch> stretches_to_check(Index count, double cost);

/// Throws unless both `found` and the expected value are finite and they agree.
void check_element(const Oracle& oracle, Index i, Value found);

/// The same for found(i) at each element of the stretch. The host's threads share the work.
void check_stretch(const Oracle& oracle, Stretch stretch, const std::function<Value(Index)>& found);

/// Throws unless `not_finite`, the number of such elements in the whole result, is 0.
void check_all_finite(const Oracle& oracle, Index not_finite);

}  // namespace bench
