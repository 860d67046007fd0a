#include "opencl/opencl_runner.hpp"

#include "kernels/gather.hpp"
#include "kernels/latency.hpp"
#include "opencl/launcher.hpp"
#include "opencl/queue.hpp"

namespace bench {
namespace {

using opencl::data_type_of;
using opencl::Kernel;

class OpenClRunner final : public Runner {
 public:
  OpenClRunner(const opencl::DeviceInfo& device, Index eviction_elements)
      : queue_(make_timed_queue(device)),
        launcher_(queue_, device.kind == opencl::DeviceKind::Cpu),
        has_doubles_(device.supports(opencl::DataType::F64)),
        eviction_elements_(eviction_elements) {}

  Timing run(const Workload& workload, const StopRule& rule) override {
    rule_ = rule;
    return std::visit([&](const auto& one) { return typed(one); }, workload);
  }

  void fence() override { queue_.fence(); }

 private:
  bool has_events() const override { return !launcher_.is_cpu(); }
  double event_seconds(const Pass& work) override { return seconds_between_markers(queue_, work); }

  void evict() override {
    if (!eviction_)
      eviction_ =
          launcher_.sum_of(input_buffer<Index>(queue_, eviction_elements_), eviction_elements_, 1)
              .kernel;
    eviction_->run();
  }

  template <class Load>
  Timing typed(const Load& load) {
    const auto use = [&](auto t) { return measure<decltype(t)>(load); };
    if constexpr (std::is_same_v<Load, Gather>) {
      return with_scalar(load, use);
    } else if constexpr (requires { load.scalar_bytes; }) {
      return with_real(load.scalar_bytes, use);
    } else {
      return has_doubles_ ? use(double()) : use(Index());
    }
  }

  template <class T>
  Timing checked(const Pass& pass, const opencl::Buffer<T>& result, const Oracle& oracle) {
    Timing timing = time(rule_, pass);
    check_buffer(result, oracle);
    return timing;
  }

  template <class T>
  Timing checked(const Kernel& kernel, const opencl::Buffer<T>& result, const Oracle& oracle) {
    return checked([&] { kernel.run(); }, result, oracle);
  }

  template <class T>
  Timing checked(const PartialSums<T>& sums, const Oracle& oracle) {
    Timing timing = time(rule_, [&] { sums.kernel.run(); });
    check_element(oracle, 0, sums.total());
    return timing;
  }

  template <class T>
  Timing measure(const Gather& gather) {
    // As on the other devices, the table lies by rows on a CPU, and otherwise by columns.
    const Index n = gather.entities;
    const Index entity_stride = launcher_.is_cpu() ? gather.gathers : 1,
                gather_stride = launcher_.is_cpu() ? 1 : n;
    const auto table = allocate<Array<int, Host>>(Host(), "neighbours", n * gather.gathers);
    const GatherArrays<T, Host, weft::LayoutStride> arrays{
        weft::View<int**, weft::LayoutStride, Host>(
            table.data(), weft::LayoutStride(n, entity_stride, gather.gathers, gather_stride)),
        allocate<Array<T, Host>>(Host(), "A", n),
        allocate<Array<T, Host>>(Host(), "B", n),
        {}};
    weft::parallel_for("fill", range(Host(), n),
                       FillGather<T, Host, weft::LayoutStride>{arrays, gather});

    // A driver may compile a kernel, and move its buffers, at the first launch of a range. One that
    // finds no entities pays for that, off the clock.
    constexpr int entities_argument = 4;
    const auto c = result_buffer<T>(queue_, n);
    Kernel kernel = launcher_.kernel(
        {gather_source(gather)}, "gather", n, upload<int>(queue_, table),
        upload<T>(queue_, arrays.a), upload<T>(queue_, arrays.b), c, Index{0}, entity_stride,
        gather_stride, static_cast<int>(gather.gathers), static_cast<int>(gather.rounds));
    kernel.run();
    kernel.set_argument(entities_argument, n);
    return checked(kernel, c, oracle_of(gather));
  }

  template <class T>
  Timing measure(const Stride& stride) {
    const Source code{stride_source(*data_type_of<T>)};
    const Index count = stride.touched(), step = stride.stride;
    const Oracle oracle = oracle_of(stride);
    if (!stride.writes())
      return checked(launcher_.sum_of(input_buffer<T>(queue_, stride.elements), count, step),
                     oracle);

    const auto target = upload<T>(queue_, make_strided_result(Host(), stride));
    if (!stride.reads())
      return checked(launcher_.kernel(code, "write_strided", count, target, count, step), target,
                     oracle);
    const auto source = input_buffer<T>(queue_, stride.elements);
    if (stride.access == Access::Copy) {
      return checked(launcher_.kernel(code, "copy_strided", count, source, target, count, step),
                     target, oracle);
    }
    const auto from = as_matrix(source, count, step, 1, 1),
               to = as_matrix(target, count, step, 1, 1);
    return checked([&] { weft::deep_copy(to, from); }, target, oracle);
  }

  template <class T>
  Timing measure(const Sweep& sweep) {
    const Index count = sweep.rows * sweep.columns;
    const auto target = result_buffer<T>(queue_, count);
    const bool is_left = sweep.layout == Layout::Left;
    const weft::PhysicalLayout layout = as_matrix(target, sweep.rows, is_left ? 1 : sweep.columns,
                                                  sweep.columns, is_left ? sweep.rows : 1)
                                            .layout();
    const int fastest = sweep.order == Order::Automatic ? layout.fastest_axis()
                        : sweep.order == Order::Left    ? 0
                                                        : 1;
    const Source code{sweep_source(*data_type_of<T>, fastest), opencl::build_options("M", layout)};
    return checked(
        launcher_.kernel(code, "sweep", {layout.extent[fastest], layout.extent[1 - fastest]},
                         input_buffer<T>(queue_, count), target),
        target, oracle_of(sweep));
  }

  template <class T>
  Timing measure(const Stream& stream) {
    const Source code{stream_source(*data_type_of<T>)};
    const std::string name = std::string("stream_") + Stream::names[stream.kernel];
    const Index count = stream.elements;
    const auto x = input_buffer<T>(queue_, count, Input::X);
    const auto y = stream.reads_y() ? input_buffer<T>(queue_, count, Input::Y) : x;
    if (stream.kernel == Stream::Dot)
      return checked(launcher_.sums<T>(code, name, count, x, y), oracle_of(stream));
    const auto to = result_buffer<T>(queue_, count);
    return checked(launcher_.kernel(code, name, count, x, y, to, count), to, oracle_of(stream));
  }

  template <class T>
  Timing measure(const Transpose& transpose) {
    const Index rows = transpose.rows, columns = transpose.columns;
    const auto source = input_buffer<T>(queue_, rows * columns),
               target = result_buffer<T>(queue_, rows * columns);
    if (transpose.kernel == Transpose::Loop) {
      const opencl::Range box{static_cast<std::size_t>(rows), static_cast<std::size_t>(columns)};
      return checked(launcher_.kernel({transpose_source(*data_type_of<T>)}, "transpose", box,
                                      source, target, rows, columns),
                     target, oracle_of(transpose));
    }
    const auto from = as_matrix(source, rows, columns, columns, 1);
    const auto to = transpose.kernel == Transpose::Copy
                        ? as_matrix(target, rows, columns, columns, 1)
                        : as_matrix(target, rows, 1, columns, rows);
    return checked([&] { weft::deep_copy(to, from); }, target, oracle_of(transpose));
  }

  template <class T>
  Timing measure(const Call& call) {
    Index launches = 0;
    if (call.items == 0)
      return time_call(
          *this, rule_, call, launches, [] {}, [] {});
    const auto array = input_buffer<T>(queue_, call.items);
    const Kernel increment = launcher_.kernel({latency_source(*data_type_of<T>)}, "increment",
                                              call.items, array, call.items);
    const PartialSums<T> sums = launcher_.sum_of(array, call.items, 1);
    double sum = 0;
    Timing timing = time_call(
        *this, rule_, call, launches, [&] { increment.run(); },
        [&] {
          sums.kernel.run();
          sum = sums.total();
        });
    if (call.kernel == Call::Reduce) {
      check_element(oracle_of(call, launches), 0, sum);
    } else {
      check_buffer(array, oracle_of(call, launches));
    }
    return timing;
  }

  template <class T>
  Timing measure(const Chase& chase) {
    const auto arrays = make_chase_arrays(Host(), chase);
    const auto state = opencl::create_buffer_and_copy(queue_, arrays.state);
    const Kernel kernel(launcher_.program({latency_source(*data_type_of<T>)}), "chase", 1,
                        opencl::create_buffer_and_copy(queue_, arrays.links), state, chase.steps);
    return time_chase(
        *this, rule_, chase, [&] { kernel.run(); }, [&] { return download(state)(1); });
  }

  template <class T>
  Timing measure(const Arithmetic& arithmetic) {
    const int width = std::bit_floor<unsigned>(
        std::clamp(queue_.device().preferred_vector_width(*data_type_of<T>), 1, 16));
    const Index count = arithmetic.elements / width;
    const auto to = result_buffer<T>(queue_, arithmetic.elements);
    return checked(
        launcher_.kernel({arithmetic_source(*data_type_of<T>, width)}, "arithmetic", count,
                         input_buffer<T>(queue_, arithmetic.elements), to, count, T(1)),
        to, oracle_of(arithmetic));
  }

  opencl::Queue queue_;
  Launcher launcher_;
  bool has_doubles_;
  Index eviction_elements_;
  std::optional<Kernel> eviction_;
  StopRule rule_;  ///< Of the run in progress.
};

}  // namespace

std::unique_ptr<Runner> make_opencl_runner(const opencl::DeviceInfo& device,
                                           Index eviction_elements) {
  return std::make_unique<OpenClRunner>(device, eviction_elements);
}

}  // namespace bench
