// Times taken by the GPU itself. It needs no vendor header, but only a GPU build defines it.
#pragma once

#include <weft/space/executor.hpp>

namespace weft::detail {

/// The moment at which a GPU's stream gets to some point of its work. Failures throw Error.
class Timestamp {
 public:
  Timestamp() = default;
  Timestamp(const Timestamp&) = delete;
  Timestamp& operator=(const Timestamp&) = delete;
  ~Timestamp();

  /// Marks the end of what the instance has queued so far, in place of any earlier mark. It does
  /// not wait. Requires: a GPU instance that is not recording a graph.
  void record(Executor executor);

  /// Whether the GPU has got to the mark. It does not wait. Requires: record was called.
  bool reached() const;

  /// Waits until the GPU has got to both marks. The result has 24 significant bits, and a
  /// resolution of about a microsecond. Requires: both were recorded on one GPU.
  double seconds_since(const Timestamp& earlier) const;

 private:
  void* event_ = nullptr;
  int device_ = 0;
};

}  // namespace weft::detail
