// The errors of the standard algorithms.
#include <weft/std_algorithms/ranges.hpp>

#include "fail.hpp"

namespace weft::detail::standard {

void throw_fault(const char* algorithm, Fault fault, const char* label, Index size, Index number) {
  const std::string call = algorithm + in_running_kernel();
  if (fault == Fault::Reversed)
    fail(call, ": the end of a range lies ", -number, " elements before its beginning");
  if (fault == Fault::NegativeShift)
    fail(call, ": cannot shift ", quote(label), " by ", number, ", which is negative");
  if (fault == Fault::NoPosition)
    fail(call, ": ", number, " is no position in ", quote(label), ", which has ", size,
         " elements");
  fail(call, ": ", quote(label), " has ", size, " elements, but ", number, " are needed");
}

}  // namespace weft::detail::standard
