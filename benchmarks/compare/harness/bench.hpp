// Selects, times and checks cases, and prints a line for each.
#pragma once

#include <string>

#include "harness/function_ref.hpp"
#include "harness/shape.hpp"

namespace compare {

using Work = FunctionRef<void()>;

/// Gives the value at a place. It is called on the host, from several threads at once.
using Formula = FunctionRef<double(Index)>;

struct Settings {
  double scale = 1;         ///< Multiplies the elements of every case, and the time spent on it.
  double gather_scale = 0;  ///< Multiplies the large gather presets too; 0 leaves it to the device.
};

class Bench {
 public:
  using Case = void (*)(Bench&, const Shape&);
  using Filter = FunctionRef<bool(const std::string&)>;

  /// Runs those cases of the group whose names `wanted` accepts.
  Bench(const char* group, const Settings& settings, Filter wanted);

  /// Runs a case on the scaled shape. It fails if it throws, measures nothing, or times a result
  /// that it does not check. Otherwise it prints "group name value unit [reference]".
  void run(const std::string& name, Case body, const Shape& shape);
  void run(const std::string& name, Work body);

  /// Records the median time of a call. Calls are queued in batches, with a fence after each batch.
  void time(Work work);
  /// The same for work that spoils its input: `reset` precedes each call, off the clock.
  void time(Work work, Work reset);
  /// Records a time to hold the case's own against, such as a contiguous copy's.
  void time_reference(Work work);
  void record_bytes(double bytes);

  /// Throws unless the two are equal.
  void check(double got, double want);
  /// Throws unless, for each i < count, |got(i) - want(i)| <= tolerance * max(1, |want(i)|).
  void check(Index count, Formula got, Formula want, double tolerance = 0);

  const Settings& settings() const { return settings_; }
  int failures() const { return failures_; }

 private:
  struct Result {
    double value = 0, reference = 0;
    const char* unit = nullptr;
    bool needs_check = true;
  };

  const char* group_;
  Settings settings_;
  Filter wanted_;
  Result result_;
  int failures_ = 0;
};

/// A Group at namespace scope adds its cases to the program. They are listed before Kokkos starts,
/// so `cases` may use Kokkos only within Bench::run.
struct Group {
  Group(const char* name, void (*cases)(Bench&));
};

// Plain OpenMP loops for the checks, which must not rest on the loops that they check.
void for_each_index(Index count, FunctionRef<void(Index)> body);
double sum_of(Index count, Formula term);

}  // namespace compare
