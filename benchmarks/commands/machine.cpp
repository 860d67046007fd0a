// The subcommands that size up a whole machine: devices, tour and survey.
#include <algorithm>
#include <iostream>
#include <weft/machine.hpp>
#include <weft/space/gpu_spaces.hpp>

#include "commands/plan.hpp"

namespace bench {
namespace {

std::string giga(double per_second) { return figure(per_second / 1e9); }

int run_devices(const Arguments&, Session& session) {
  if (session.shared().has("--csv")) fail("devices has no rows for --csv; give --json");
  std::ostream& out = session.out();
  const Devices devices = session.devices();
  for (const Device& device : devices) {
    if (&device != &devices.front()) out << '\n';
    session.runner(device.id);
    const Table table(out, {{device.id, 10, Table::Left}, {device.name, 0}});
    for (const Device::Fact& fact : device.facts) table.row({"  " + fact.topic, fact.text});
    table.row({"  free", binary_size(device.free_bytes())});
    if (session.shared().has("--no-peak")) continue;

    const Peaks peaks = session.peaks(device.id);
    std::vector<std::string> streams;
    for (const Result& stream : session.peak_bandwidth(device.id).streams) {
      streams.push_back(join(stream.kernel, ' ', giga(stream.per_second(stream.bytes))));
    }
    table.row({"  peak", join(giga(*peaks.bytes), " GB/s (", listed(streams), ')')});
    table.row(
        {"", join(giga(*peaks.float_flops), " GFlop/s in floats",
                  peaks.double_flops ? join(", ", giga(*peaks.double_flops), " in doubles") : "")});
  }
#ifdef WEFT_ENABLE_GPU
  if (weft::gpu_info().empty()) weft::DefaultExecutionSpace().print_configuration(std::cerr);
#endif
  if (!session.opencl_absence().empty()) out << '\n' << session.opencl_absence() << '\n';
  return 0;
}

/// With the session's seed, within `bytes` and the device's memory, and in floats if need be.
Gather fitted(Gather gather, const Session& session, const Device& device, double bytes) {
  gather.seed = session.seed();
  if (!device.has_doubles) gather.scalar = 1;
  return shrink_to(gather, std::min({bytes, device.free_bytes() / 2, device.max_array_bytes}));
}

void add_tour(Session& session, const Device& device) {
  const PeakBandwidth& peak = session.peak_bandwidth(device.id);
  const auto labelled = [&](const Workload& workload, const std::string& label) {
    Case planned = case_of(device, workload, session.rule());
    planned.label = label;
    return planned;
  };
  const auto strided = [&](Access access, Index stride) {
    return labelled(Stride{access, peak.elements, stride},
                    join("stride ", stride, " in ", binary_size(8.0 * peak.elements)));
  };

  for (const Access access : accesses) {
    Case planned = strided(access, 1);
    if (!session.rule().cold)
      planned.measure = [timing = peak.streams[static_cast<int>(access)].timing](Runner&) {
        return timing;
      };
    session.add(planned);
  }
  for (const Index stride : {2, 8, 32}) session.add(strided(Access::Read, stride));
  for (const Layout layout : {Layout::Left, Layout::Right}) {
    for (const Order order :
         {Order::Automatic, layout == Layout::Left ? Order::Right : Order::Left}) {
      session.add(labelled(Sweep(layout, order, peak.elements),
                           join(name_of(layout), ", ", name_of(order))));
    }
  }
  // A gather from all of memory runs up to 50 times slower than a stream, so this limit keeps each
  // preset to a few seconds on any device.
  for (const Preset& preset : presets()) {
    const Gather g = fitted(preset.gather, session, device, 0.05 * peak.bytes_per_second());
    Case planned = labelled(g, join("S=", g.scalar, " N=", g.entities, " K=", g.gathers,
                                    " D=", g.distance, " U=", g.unroll, " F=", g.rounds));
    planned.result.kernel += join(' ', preset.name);
    session.add(planned);
  }
}

int run_tour(const Arguments&, Session& session) {
  for (const Device& device : session.devices()) add_tour(session, device);
  return 0;
}

int run_survey(const Arguments&, Session& session) {
  const auto include = [&](const std::string& name, const Arguments& arguments) {
    for (const Command& command : commands()) {
      if (command.name == name) command.run(arguments, session);
    }
  };
  const Devices devices = session.devices();
  const bool has_doubles = std::all_of(devices.begin(), devices.end(),
                                       [](const Device& device) { return device.has_doubles; });
  const Arguments scalar{{{"--scalar", has_doubles ? "double" : "float"}}};
  include("stream", scalar);
  include("stride", {{{"--strides", "1..128:x2"}}});
  include("transpose", scalar);
  include("latency", {});
  plan(session, [&](const Device& device) {
    Workloads workloads;
    const Index bytes = has_doubles ? sizeof(double) : sizeof(float);
    for (Index elements = 1024; elements < device.streaming_elements(); elements *= 4) {
      workloads.emplace_back(Stream{Stream::Triad, bytes, elements});
    }
    const double any = device.max_array_bytes;
    // A and B together take 256 MiB, so the widest windows are beyond the cache.
    Gather far = fitted({2, 1 << 24, 8}, session, device, any);
    for (; far.distance <= far.entities; far.distance *= 4) workloads.emplace_back(far);
    Gather busy =
        fitted({2, device.kind == "cpu" ? 1 << 18 : 1 << 21, 16, 512}, session, device, any);
    for (busy.unroll = 1; busy.unroll <= max_unroll; ++busy.unroll) {
      for (busy.rounds = 1; busy.rounds <= 64; busy.rounds *= 4) workloads.emplace_back(busy);
    }
    return workloads;
  });
  return 0;
}

Command describe_devices() {
  return {"devices",
          "Caches, memory, and the peaks of bandwidth and arithmetic of each device",
          {},
          "The peaks are measured: the best of four kernels on arrays beyond the cache, and\n"
          "multiply-adds in registers, each counted as two flops.",
          run_devices};
}

Command describe_tour() {
  return {"tour",
          "A short table of strides, loop orders and gathers; what runs with no subcommand",
          {},
          "The gathers are the presets of 'weft-bench gather', shrunk to fit each device.",
          run_tour};
}

Command describe_survey() {
  return {"survey",
          "All that a report draws, in a few minutes a device",
          {},
          "It runs stream, stride (1 to 128), transpose and latency at their default sizes,\n"
          "triad against size, and gather against distance, and against unroll and rounds.\n\n"
          "Example:\n  weft-bench survey --json machine.json",
          run_survey};
}

const Registration devices_command(describe_devices), tour_command(describe_tour),
    survey_command(describe_survey);

}  // namespace
}  // namespace bench
