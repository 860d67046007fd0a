// What the cases of weft-nests share. A case is one file, which times an example beside its peers.
#pragma once

#include <functional>
#include <string>
#include <vector>
#include <weft/weft.hpp>

namespace bench {

using Space = weft::DefaultExecutionSpace;
inline constexpr bool on_gpu = !std::is_same_v<Space, weft::DefaultHostExecutionSpace>;

/// One way to do a job.
struct Entry {
  const char* name;
  std::function<void()> run;    ///< It need not wait for the GPU.
  std::function<bool()> right;  ///< Called after the job's reset and one run.
};

struct Job {
  std::string title;
  double amount;                ///< Bytes or operations in one run.
  const char* unit;             ///< Of 10^9 of those a second, such as "GB/s".
  std::function<void()> reset;  ///< Spoils the result, and restores inputs that a run changes.
};

/// Verifies each entry, times them in turn, and prints each median with the first entry's time over
/// it. A wrong result makes the program fail.
void compare(const Job& job, const std::vector<Entry>& entries);

/// An object of this type at namespace scope adds a case to the program.
struct Case {
  Case(const char* name, void (*run)());
};

}  // namespace bench
