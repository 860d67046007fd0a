#include "local_rank.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <sstream>

namespace weft::detail {
namespace {

std::optional<int> number_in(const char* variable) {
  const char* const text = std::getenv(variable);
  int value = 0;
  if (text != nullptr && std::istringstream(text) >> value && value >= 0) return value;
  return std::nullopt;
}

/// Slurm lists the counts of all nodes: "2(x3),1" is two on each of three, and one on the fourth.
int slurm_tasks_here() {
  const char* const list = std::getenv("SLURM_STEP_TASKS_PER_NODE");
  std::istringstream entries(list != nullptr ? list : "");
  int node = number_in("SLURM_NODEID").value_or(0);
  for (std::string entry; std::getline(entries, entry, ',');) {
    int tasks = 1, nodes = 1;
    if (std::sscanf(entry.c_str(), "%9d(x%9d)", &tasks, &nodes) < 1 || nodes < 1) break;
    if ((node -= nodes) < 0) return tasks;
  }
  return 1;
}

LocalRank checked(LocalRank told) {
  if (told.size <= told.rank) told.size = 1;
  return told;
}

}  // namespace

LocalRank local_rank() {
  struct Variables {
    const char *rank, *size;
  };
  for (const auto [rank, size] : {
           Variables{"OMPI_COMM_WORLD_LOCAL_RANK", "OMPI_COMM_WORLD_LOCAL_SIZE"},
           {"MV2_COMM_WORLD_LOCAL_RANK", "MV2_COMM_WORLD_LOCAL_SIZE"},
           {"MPI_LOCALRANKID", "MPI_LOCALNRANKS"},
           {"PMI_LOCAL_RANK", "PMI_LOCAL_SIZE"},
           {"PALS_LOCAL_RANKID", "PALS_LOCAL_SIZE"},
       })
    if (const auto mine = number_in(rank)) return checked({*mine, number_in(size).value_or(1)});
  if (const auto mine = number_in("FLUX_TASK_LOCAL_ID")) return {*mine};
  // Last, since the others may run inside a job of Slurm's, and inherit its variables.
  if (const auto mine = number_in("SLURM_LOCALID"))
    return checked({*mine, slurm_tasks_here(), number_in("SLURM_CPUS_ON_NODE").value_or(0)});
  return {};
}

int world_rank() {
  for (const char* name : {"OMPI_COMM_WORLD_RANK", "MV2_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK",
                           "PALS_RANKID", "FLUX_TASK_RANK", "SLURM_PROCID"})
    if (const auto rank = number_in(name)) return *rank;
  return -1;
}

ProcessorShare share_processors(LocalRank me, int in_mask, int cores, int on_node) {
  if (me.size == 1) return {in_mask, 0};
  if (in_mask < on_node) {
    const int masks = std::max((on_node + in_mask / 2) / in_mask, 2);
    const int sharers = (me.size - 1) / masks + 1;
    return {std::max(in_mask / sharers, 1), sharers == 1 ? 0 : -1};
  }
  if (me.size > in_mask) return {1};
  const int unit = me.size <= cores && in_mask % cores == 0 ? in_mask / cores : 1;
  const int units = in_mask / unit;
  // Equal shares, since ranks that wait for each other run at the pace of the slowest.
  return {units / me.size * unit, me.rank * units / me.size * unit};
}

}  // namespace weft::detail
