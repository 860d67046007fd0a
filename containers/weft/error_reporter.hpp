// ErrorReporter: a bounded log that kernels add to, and the host reads.
#pragma once

#include <climits>
#include <utility>
#include <vector>
#include <weft/atomic.hpp>
#include <weft/base/min_max.hpp>
#include <weft/containers/misuse.hpp>
#include <weft/view.hpp>

namespace weft {
namespace detail {

template <class Report>
struct Reported {
  int reporter;
  Report report;
};

}  // namespace detail

/// Keeps the first capacity() reports, and counts the rest. Copies share the reports, until one of
/// them is resized. The members that kernels cannot call wait for all earlier work.
template <class Report, class Device = DefaultExecutionSpace::device_type>
class ErrorReporter {
 public:
  using report_type = Report;
  using device_type = Device;
  using execution_space = typename Device::execution_space;

  /// Throws Error unless the capacity is from 0 to INT_MAX.
  ErrorReporter(const std::string& label, std::int64_t capacity)
      : entries_(label, checked(label, capacity)), attempts_(label) {}
  ErrorReporter(std::int64_t capacity) : ErrorReporter("ErrorReporter", capacity) {}

  /// Whether there was room. `reporter` is any number that tells the caller, such as its index.
  WEFT_FUNCTION bool add_report(int reporter, const Report& report) const {
    const std::int64_t place = weft::atomic_fetch_inc(attempts_.data());
    if (place >= capacity()) return false;
    entries_(place) = {reporter, report};
    return true;
  }
  WEFT_FUNCTION int capacity() const { return entries_.extent_int(0); }

  /// The calls of add_report, or INT_MAX if there were more.
  int num_report_attempts() const {
    std::int64_t attempts = 0;
    weft::deep_copy(attempts, attempts_);
    return static_cast<int>(weft::min<std::int64_t>(attempts, INT_MAX));
  }
  int num_reports() const { return weft::min(num_report_attempts(), capacity()); }
  bool full() const { return num_report_attempts() >= capacity(); }

  /// The reporters and their reports, in the order in which they came.
  std::pair<std::vector<int>, std::vector<Report>> get_reports() const {
    const int count = num_reports();
    const auto host = weft::create_mirror_view_and_copy(
        HostSpace(), weft::subview(entries_, std::pair(0, count)));
    std::pair<std::vector<int>, std::vector<Report>> result;
    for (int i = 0; i < count; ++i) {
      result.first.push_back(host(i).reporter);
      result.second.push_back(host(i).report);
    }
    return result;
  }

  void clear() const { weft::deep_copy(attempts_, 0); }

  /// Keeps the reports that fit. Growing forgets the attempts that found no room.
  void resize(std::int64_t wanted) {
    const int room = checked(entries_.label(), wanted);
    if (room == capacity()) return;
    const decltype(attempts_) attempts(entries_.label());
    weft::deep_copy(attempts, room > capacity() ? num_reports() : num_report_attempts());
    weft::resize(entries_, room);
    attempts_ = attempts;
  }

 private:
  static int checked(const std::string& label, std::int64_t capacity) {
    return static_cast<int>(
        detail::checked_count("ErrorReporter", label.c_str(), "capacity", capacity, INT_MAX));
  }

  View<detail::Reported<Report>*, Device> entries_;
  View<std::int64_t, Device> attempts_;
};

}  // namespace weft
