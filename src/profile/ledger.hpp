// The sums that the profiler keeps. Their size does not grow with the length of a run.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <utility>
#include <weft/space/executor.hpp>

namespace weft::detail::profile {

/// The first three are in the order of Pattern.
enum class Kind : char { For, Reduce, Scan, Zero, Fill, Copy, Wait, Region, Section };

inline bool is_kernel(Kind kind) { return kind <= Kind::Scan; }
inline bool moves_bytes(Kind kind) { return kind >= Kind::Zero && kind <= Kind::Copy; }

/// Names past this many in a table share one row, as do the bytes of a name past the second limit.
inline constexpr std::size_t most_rows = 10'000, most_name_bytes = 256;
inline constexpr const char* other_names = "(others)";

struct Row;

/// How often something came back, by the kernels launched in between.
struct Recurrence {
  /// The times that came after a kernel, or were just like the time before. The pieces of one large
  /// transfer are neither.
  std::int64_t steps = 0;
  std::int64_t first = -1, last = -1;  ///< The number of launches before those times.
  const Row* after = nullptr;          ///< The kernel before the latest time.
  std::uintptr_t likeness = 0;         ///< Of the latest time.
};

/// How well a launch shows the way its body indexes a View.
enum class Evidence {
  Weak,    ///< The body has loops of its own, of which nothing is known.
  Strong,  ///< Only an unusual body would be innocent.
  Certain
};

/// What the layouts of a launch showed.
struct LayoutFinding {
  std::string fault;  ///< With the change to make; empty if there is none.
  Evidence evidence = Evidence::Weak;
  double bytes = 0;  ///< Of the Views that it is about.
  std::string largest_view;
};

/// The calls of one functor or lambda under one label. A template has one for each of its types.
struct Body {
  int threads = 1;
  std::int64_t calls = 0;
  double seconds = 0;

  // Of the calls that took no longer than a launch does.
  std::int64_t short_calls = 0;
  double short_seconds = 0, short_iterations = 0;

  // Of its largest calls.
  double most_iterations = -1;
  double best_seconds = std::numeric_limits<double>::infinity();
  LayoutFinding finding;
};

/// All calls of one kind, name and place.
struct Row {
  Kind kind = Kind::For;
  std::string name, place;
  bool on_gpu = false;

  std::int64_t calls = 0;
  double seconds = 0;  ///< On the GPU, for the calls that it timed.
  double amount = 0;   ///< Iterations or bytes.

  std::map<const void*, Body> bodies;  ///< Of a kernel, by type.

  // Of a copy.
  Recurrence recurrence;
  bool crosses_spaces = false, changes_layout = false;
};

/// What a call is.
struct Activity {
  Kind kind;
  const char* name;
  const char* place = "";
  double amount = 0;
  Executor executor = {};
  const void* body = nullptr;  ///< The type of a kernel.
  bool crosses_spaces = false, changes_layout = false;
  std::uintptr_t addresses = 0;  ///< A digest of those of a copy.
};

/// The calls of one Row within one region.
struct Node {
  const Node* parent = nullptr;
  const Row* row = nullptr;
  std::int64_t calls = 0;
  double host_seconds = 0, gpu_seconds = 0;
};

/// One call, for as long as it runs.
struct Call {
  Row* row = nullptr;
  Node* node = nullptr;
  Body* body = nullptr;     ///< Null unless it is a kernel's.
  bool is_largest = false;  ///< Whether no call of that body has had as many iterations.
  double amount = 0;
  double start = 0;
};

/// All allocations of one label in one memory.
struct Holder {
  std::size_t bytes = 0;  ///< Now.
  std::int64_t allocations = 0, frees = 0;
  double bytes_allocated = 0;
  Recurrence renewal;  ///< Of the program's own allocations that came after a free.
  /// The bytes before the first change since the space's peak, and which peak that was.
  std::size_t bytes_at_peak = 0;
  std::int64_t peak_number = 0;
};

struct Space {
  std::size_t bytes = 0, peak = 0;
  std::int64_t peak_number = 0;
  std::map<std::string, Holder> holders;

  std::size_t share_of_peak(const Holder& holder) const {
    return holder.peak_number == peak_number ? holder.bytes_at_peak : holder.bytes;
  }
};

class Ledger {
 public:
  /// Counts a call within `region`, which is null outside all regions.
  Call count(const Node* region, const Activity& activity);
  /// Adds the time of a call: the GPU's if there is one, and else the host's.
  static void add_time(const Call& call, double seconds);

  /// `by_program` is false for a temporary of Weft's. Both return the bytes now held there.
  std::size_t allocate(Memory memory, const char* label, std::size_t bytes, bool by_program);
  std::size_t free(Memory memory, const char* label, std::size_t bytes);

  /// The row, if there is one.
  const Row* find(Kind kind, const char* name, const char* place) const;
  /// The time of all kernels and copies.
  double work_seconds() const;

  std::map<std::string, Row> rows;
  std::map<std::pair<const Node*, const Row*>, Node> nodes;
  Space spaces[4];  ///< By Memory.
  std::int64_t launches = 0;

 private:
  Holder& change(Space& space, const char* label);
  void note(Recurrence& recurrence, std::uintptr_t likeness) const;

  const Row* latest_kernel_ = nullptr;
  std::string key_;  // Reused, so that a look-up allocates nothing.
};

}  // namespace weft::detail::profile
