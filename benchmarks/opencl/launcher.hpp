// Makes OpenCL kernels that are ready to run, and builds each source once.
#pragma once

#include <bit>
#include <map>
#include <numeric>

#include "opencl/arrays.hpp"
#include "opencl/sources.hpp"

namespace bench {

struct Source {
  std::string text, options = {};
};

/// A kernel whose work-items each leave a sum, for the host to add up.
template <class T>
struct PartialSums {
  opencl::Kernel kernel;
  opencl::Buffer<T> sums;

  double total() const {
    const auto parts = download(sums);
    return std::accumulate(parts.data(), parts.data() + parts.size(), 0.0);
  }
};

class Launcher {
 public:
  Launcher(opencl::Queue queue, bool is_cpu) : queue_(std::move(queue)), is_cpu_(is_cpu) {}

  bool is_cpu() const { return is_cpu_; }

  const opencl::Program& program(const Source& source) {
    return programs_.try_emplace(source.options + source.text, queue_, source.text, source.options)
        .first->second;
  }

  /// Left to itself, a driver would take groups of 1 for a count that is prime.
  template <class... Arguments>
  opencl::Kernel kernel(const Source& source, const std::string& name, opencl::Range range,
                        const Arguments&... arguments) {
    opencl::Kernel made(program(source), name, range, arguments...);
    range.group.assign(range.items.size(), 1);
    range.group[0] = std::bit_floor(std::min<std::size_t>(group_size, made.max_group_size()));
    made.set_range(range.rounded_up());
    return made;
  }

  /// For name(inputs..., sums, count, spacing, step, share). On a CPU a work-item reads one
  /// stretch. Elsewhere, neighbours read neighbouring elements.
  template <class T, class... Inputs>
  PartialSums<T> sums(const Source& source, const std::string& name, Index count,
                      const Inputs&... inputs) {
    const Index items = group_size * std::min<Index>(8 * queue_.device().compute_units,
                                                     (count - 1) / group_size + 1);
    const Index share = (count - 1) / items + 1;
    const auto parts = result_buffer<T>(queue_, items);
    return {kernel(source, name, items, inputs..., parts, count, is_cpu_ ? share : 1,
                   is_cpu_ ? 1 : items, share),
            parts};
  }

  template <class T>
  PartialSums<T> sum_of(const opencl::Buffer<T>& array, Index count, Index stride) {
    return sums<T>({stride_source(*opencl::data_type_of<T>)}, "read_strided", count, array, stride);
  }

 private:
  static constexpr Index group_size = 256;

  opencl::Queue queue_;
  bool is_cpu_;
  std::map<std::string, opencl::Program> programs_;
};

}  // namespace bench
