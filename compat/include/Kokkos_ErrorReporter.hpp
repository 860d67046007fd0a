// A bounded log of errors from kernels.
#pragma once

#include <Kokkos_Core.hpp>
#include <tuple>
#include <weft/error_reporter.hpp>

namespace Kokkos::Experimental {

/// Weft's, with Kokkos 4's names too.
template <class Report, class Device = DefaultExecutionSpace::device_type>
class ErrorReporter : public weft::ErrorReporter<Report, Device> {
  template <class T>
  using OnHost = typename View<T*, Device>::host_mirror_type;

 public:
  using weft::ErrorReporter<Report, Device>::ErrorReporter;

  int getCapacity() const { return this->capacity(); }
  int getNumReports() const { return this->num_reports(); }
  int getNumReportAttempts() const { return this->num_report_attempts(); }

  void getReports(std::vector<int>& reporters, std::vector<Report>& reports) const {
    std::tie(reporters, reports) = this->get_reports();
  }
  void getReports(OnHost<int>& reporters, OnHost<Report>& reports) const {
    const auto [who, what] = this->get_reports();
    reporters = OnHost<int>("reporters", who.size());
    reports = OnHost<Report>("reports", what.size());
    std::copy(who.begin(), who.end(), reporters.data());
    std::copy(what.begin(), what.end(), reports.data());
  }
};

}  // namespace Kokkos::Experimental
