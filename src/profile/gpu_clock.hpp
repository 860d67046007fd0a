// Times work on GPU streams with pairs of events, and reads them later, so that nothing waits.
#pragma once

#include <memory>
#include <vector>
#include <weft/backend/gpu/timestamp.hpp>

#include "profile/ledger.hpp"

namespace weft::detail::profile {

/// The time of one call on a GPU.
struct GpuTime {
  Call call;
  int device = 0;
  int stream = 0;  ///< A small number, in the order of first use.
  double start = 0, seconds = 0;
};

struct Interval {
  Timestamp begin, end;
  GpuTime time;
  const GpuQueue* queue = nullptr;
};

/// It is not safe for threads.
class GpuClock {
 public:
  /// Streams past this many share the last number.
  static constexpr int most_streams = 64;

  /// The caller records its timestamps, and sets time.start to the host's time before it does.
  /// Null if the stream is recording a graph, or too many intervals are still running.
  std::unique_ptr<Interval> open(Executor executor, const Call& call);
  void close(std::unique_ptr<Interval> interval) { running_.push_back(std::move(interval)); }

  /// The intervals that have ended, in the order of each stream, with starts on the host's clock.
  /// With `waits` that is all of them; without, none until enough are worth asking for.
  std::vector<GpuTime> collect(bool waits);

 private:
  /// A timestamp whose time on the host's clock is known.
  struct Anchor {
    std::unique_ptr<Interval> interval;
    double time = 0;
  };
  GpuTime read(std::unique_ptr<Interval>& interval);

  std::vector<std::unique_ptr<Interval>> running_, spare_;
  std::size_t next_collection_ = 0;
  std::vector<Anchor> anchors_;  // By GPU.
  std::vector<const GpuQueue*> streams_;
};

}  // namespace weft::detail::profile
