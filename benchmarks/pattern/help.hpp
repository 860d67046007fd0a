// The options of `pattern`, and its help.
#pragma once

#include "commands/plan.hpp"
#include "framework/command.hpp"
#include "framework/json.hpp"
#include "framework/text.hpp"
#include "pattern/suite.hpp"

namespace bench::pattern {

inline std::vector<Option> options() {
  std::vector<Option> all = {
      {"-f,--file", "FILE", "A suite in JSON; also -pFILE=suite.json"},
      {"-k,--kernel", "NAMES", "Of the five below; gather"},
  };
  for (const ListSetting& setting : list_settings) {
    all.push_back({join('-', setting.letter, ",--", setting.key), "PATTERN", setting.help});
  }
  for (const NumberSetting& setting : number_settings) {
    all.push_back({join('-', setting.letter, ",--", setting.key), "LIST", setting.help});
  }
  all.insert(all.end(),
             {{"-c,--compress", "", "Squeeze out the 4 KiB pages that a list does not touch"},
              {"-n,--name", "TEXT", "A label for the output"},
              {"-r,--runs", "N", "Time exactly N launches, whatever the noise or a suite's nruns"},
              {"-b,--backend", "NAME", "serial, openmp, cuda or hip, in place of --device"},
              {"-t,--omp-threads", "LIST", "Threads on the CPU, up to those that Weft has"},
              {"--atomic-writes", "", "Scatter by atomic exchange"},
              {"--dense-buffers", "", "Always so: each CPU thread gathers into rows of its own"},
              {"--atomic-thread-fence", "", "Always so: the time includes the end of all stores"}});
  constexpr const char* ignored = "Taken for Spatter's sake; no effect";
  all.insert(all.end(), {{"-z,--local-work-size", "N", ignored},
                         {"-m,--shared-memory", "N", ignored},
                         {"-o,--op", "N", ignored},
                         {"-s,--random", "[N]", ignored},
                         {"-v,--verbosity", "N", ignored},
                         {"-a,--aggregate", "", ignored}});
  return all;
}

inline std::string footer() {
  return join(
      R"(Kernels. Elements have 8 bytes. For each repetition r and each slot s of a list of L,
with d = s + L * (r mod wrap):
  gather         dense[d] = sparse[P[s] + r * delta]
  scatter        sparse[P[s] + r * delta] = dense[d]
  gs             to[U[s] + r * delta-scatter] = from[G[s] + r * delta-gather]
  multigather    dense[d] = sparse[P[G[s]] + r * delta]
  multiscatter   sparse[P[U[s]] + r * delta] = dense[d]
8 * L * count bytes are counted, and twice that for gs. A GPU first tries threads that take
1, 4 and 16 elements, and keeps the fastest. Its gathers load every element, but store only
the last 'wrap' repetitions.

A PATTERN is one of:
  0,4,2,4            These indices
  UNIFORM:L:S        0, S, 2S, ..., L in all. Add :D to set the delta, or :NR for L * S
  MS1:L:AT:GAPS      Steps of 1, but of a gap at each position AT (lists, or one gap
                     for all): MS1:6:2,4:10,5 is 0,1,11,12,17,18
  LAPLACIAN:D:O:N    A star of order O in D dimensions on a grid N wide, with delta 1:
                     LAPLACIAN:2:1:10 is 0,9,10,11,20
Of a delta and a pattern that sets one, the later wins; in a suite, the pattern.

)",
      lists_help, R"(

A suite is an array of objects. Its keys are the long flags from --kernel to --boundary,
name, and nruns. A pattern is a string, or an array of indices:
  [{"name": "every-4th", "kernel": "Gather", "pattern": "UNIFORM:16:4:NR", "count": 100000}]

Limits: )",
      max_entries, " entries in a list, ", max_total_entries, " in all, ", max_suite_size,
      " cases,\na file of ", binary_size(max_json_bytes), ", ", binary_size(max_bytes_moved),
      R"( counted in a launch, and the device's free memory.

Examples:
  weft-bench pattern -p UNIFORM:8:1:NR -l 16M -k gather,scatter
  weft-bench pattern -p LAPLACIAN:3:1:256 -d 1..64:x2 -l 1M --device cpu
  weft-bench pattern -f lulesh.json -r 10 --json results.json)");
}

}  // namespace bench::pattern
