// What weft-bench can measure, as plain records, and what it counts for each. Counts are doubles,
// which are exact up to 2^53 and cannot overflow for any sizes.
#pragma once

#include <variant>

#include "framework/numbers.hpp"
#include "framework/results.hpp"

namespace bench {

inline constexpr int max_unroll = 8;

/// The gather-unroll benchmark. docs/weft-bench.md defines it.
struct Gather {
  Index scalar = 2;    ///< S: 1 float, 2 double, 4 complex<double>; its size in 4-byte words.
  Index entities = 1;  ///< N
  Index gathers = 1;   ///< K, per entity.
  Index distance = 1;  ///< D
  Index repeats = 1;   ///< R
  Index unroll = 1;    ///< U
  Index rounds = 1;    ///< F
  Index seed = 0;

  double bytes() const;  ///< This count and the next two cover all repeats.
  double flops() const;
  double loads() const;          ///< Of A and B.
  double footprint() const;      ///< Bytes allocated.
  double largest_array() const;  ///< In bytes.
  std::string text() const;      ///< "S N K D R U F"
};

/// Throws if a number is out of range.
void validate(const Gather& gather);

/// Halves N, keeping D at most N, until the footprint is at most `bytes` or N is 1.
Gather shrink_to(Gather gather, double bytes);

/// The one line that scripts parse, without its newline.
std::string snkdruf_line(const Gather& gather, double seconds);

struct Preset {
  const char* name;
  const char* purpose;
  Gather gather;
};

const std::vector<Preset>& presets();

enum class Access { Read, Write, Copy, DeepCopy };

inline constexpr Access accesses[] = {Access::Read, Access::Write, Access::Copy, Access::DeepCopy};

const char* name_of(Access access);

/// One pass over elements 0, stride, 2 stride, ... of arrays of doubles.
struct Stride {
  Access access = Access::Read;
  Index elements = 1;
  Index stride = 1;

  Index touched() const { return (elements - 1) / stride + 1; }
  bool reads() const { return access != Access::Write; }
  bool writes() const { return access != Access::Read; }
};

/// Which index is fastest: in memory for a layout, in time for a loop order.
enum class Layout { Left, Right };
enum class Order { Left, Right, Automatic };

const char* name_of(Layout layout);
const char* name_of(Order order);

/// to(i, j) = from(i, j) + 1 over two arrays of doubles with one layout.
struct Sweep {
  /// An array of at most `elements`, half again as tall as it is wide, so that a mix-up of the two
  /// axes cannot pass the check.
  Sweep(Layout array_layout, Order loop_order, Index elements);

  Layout layout;
  Order order;
  Index rows, columns;
};

/// A kernel of BabelStream, which reads the arrays x and y, and writes a third or a sum.
struct Stream {
  enum Kernel { Copy, Mul, Add, Triad, Dot };
  static constexpr const char* names[] = {"copy", "mul", "add", "triad", "dot"};
  static constexpr double factor = 0.4;

  Kernel kernel = Copy;
  Index scalar_bytes = sizeof(double);
  Index elements = 1;

  int arrays() const { return kernel == Add || kernel == Triad ? 3 : 2; }
  bool reads_y() const { return kernel != Copy && kernel != Mul; }
};

/// From a LayoutRight matrix to a LayoutLeft one; or, for comparison, a copy to a LayoutRight one.
struct Transpose {
  enum Kernel { Copy, Loop, DeepCopy };
  static constexpr const char* names[] = {"copy", "loop", "deep_copy"};

  Kernel kernel = Copy;
  Index scalar_bytes = sizeof(double);
  Index rows = 1, columns = 1;
};

/// A call with next to no work. A launch adds 1 to each of `items` doubles, a reduction sums them.
struct Call {
  enum Kernel { Launch, Fence, LaunchAndFence, Reduce };
  static constexpr const char* names[] = {"launch", "fence", "launch+fence", "reduce"};

  Kernel kernel = Launch;
  Index items = 1;
};

/// One thread follows links that join all nodes in one random cycle. Each pass goes on from where
/// the last one ended.
struct Chase {
  static constexpr Index node_bytes = 128;  ///< No less than a cache line, on most devices.
  static constexpr Index node_words = node_bytes / sizeof(Index);

  Index nodes = 1;
  Index steps = 1;  ///< Of one pass.
  Index seed = 0;
  bool fits_cache = false;  ///< If so, one round of the cycle comes before the clock starts.

  Index warming_passes() const { return fits_cache ? (nodes - 1) / steps + 1 : 0; }
};

/// Independent chains of multiply-adds, in registers, for each element.
struct Arithmetic {
  static constexpr int chains = 12, rounds = 4096;

  Index scalar_bytes = sizeof(double);
  Index elements = 1;  ///< Requires: a multiple of 16, the most lanes of a vector.
};

using Workload = std::variant<Gather, Stride, Sweep, Stream, Transpose, Call, Chase, Arithmetic>;

/// Its names, its parameters and the counts of one pass.
Result result_of(const Workload& workload);

struct Needs {
  double bytes = 0, largest_array = 0;
  bool doubles = false;
};

Needs needs_of(const Workload& workload);

}  // namespace bench
