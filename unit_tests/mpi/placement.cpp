#include <sched.h>
#include <unistd.h>

#include <mutex>

#include "local_rank.hpp"
#include "mpi/support.hpp"

namespace {

using weft::detail::LocalRank;

/// What local_rank() says with only these variables set.
std::array<int, 3> told_by(std::vector<std::string> variables) {
  std::vector<char*> list(variables.size() + 1);
  std::transform(variables.begin(), variables.end(), list.begin(),
                 [](std::string& variable) { return variable.data(); });
  char** const before = std::exchange(environ, list.data());
  const LocalRank me = weft::detail::local_rank();
  environ = before;
  return {me.rank, me.size, me.processors};
}

std::pair<int, int> share(LocalRank me, int in_mask, int cores, int on_node) {
  const auto [count, first] = weft::detail::share_processors(me, in_mask, cores, on_node);
  return {count, first};
}

}  // namespace

// Hidden from the runs under MPI, whose threads may read the environment.
TEST_CASE("each launcher tells the local rank", "[.launchers]") {
  using Told = std::array<int, 3>;
  CHECK(told_by({}) == Told{0, 1, 0});
  CHECK(told_by({"MPI_LOCALRANKID=2", "MPI_LOCALNRANKS=3"}) == Told{2, 3, 0});
  CHECK(told_by({"SLURM_LOCALID=0", "SLURM_STEP_TASKS_PER_NODE=1", "OMPI_COMM_WORLD_LOCAL_RANK=5",
                 "OMPI_COMM_WORLD_LOCAL_SIZE=8"}) == Told{5, 8, 0});
  for (const auto& [node, tasks] : {std::pair{0, 4}, {2, 4}, {3, 3}, {5, 2}, {6, 1}})
    CHECK(told_by({"SLURM_LOCALID=1", "SLURM_STEP_TASKS_PER_NODE=4(x3),3,2(x2)",
                   "SLURM_CPUS_ON_NODE=64", "SLURM_NODEID=" + std::to_string(node)}) ==
          Told{1, tasks, 64});
  // A batch script is no step.
  CHECK(told_by({"SLURM_LOCALID=0", "SLURM_TASKS_PER_NODE=8"}) == Told{0, 1, 0});
  CHECK(told_by({"MPI_LOCALRANKID=", "PMI_LOCAL_RANK=-1", "PMI_LOCAL_SIZE=4"}) == Told{0, 1, 0});
  CHECK(told_by({"MPI_LOCALRANKID=3", "MPI_LOCALNRANKS=0"}) == Told{3, 1, 0});
}

TEST_CASE("ranks share a node's processors, whether or not they were bound", "[.launchers]") {
  for (int size = 1; size <= 32; ++size) {
    for (int rank = 0, end = 0; rank < size; ++rank) {
      const auto [count, first] = share({rank, size}, 32, 16, 32);
      CHECK((first >= end && first + count <= 32));
      CHECK(count == (size <= 16 ? 16 / size * 2 : 1));
      CHECK((size > 16 || first % 2 == 0));
      end = first + count;
    }
  }
  CHECK(share({4, 5}, 4, 4, 4) == std::pair(1, -1));
  CHECK(share({1, 2}, 2, 1, 64) == std::pair(2, 0));     // Bound to a core,
  CHECK(share({1, 2}, 32, 16, 64) == std::pair(32, 0));  // to a socket of its own,
  CHECK(share({3, 8}, 32, 16, 64) == std::pair(8, -1));  // to one with three others,
  CHECK(share({0, 3}, 6, 6, 16) == std::pair(6, 0));     // or to an uneven part.
}

TEST_CASE("a call before MPI has started says so", "[.launchers]") {
  CHECK_ERROR((void)weft::mpi::all_reduce(1), "mpi::all_reduce", "MPI is not running");
}

TEST_CASE("no processor gets more than one thread of the job", "[.placement]") {
  cpu_set_t mask;
  sched_getaffinity(getppid(), sizeof(mask), &mask);
  if (CPU_COUNT(&mask) < test::ranks()) return;

  // A thread that may run on n processors loads each by 1/n.
  const weft::View<double*, weft::HostSpace> load("load", CPU_SETSIZE);
  std::mutex turn;
  weft::detail::on_threads(weft::detail::default_host, [&](const weft::detail::Worker&) {
    const std::lock_guard lock(turn);
    sched_getaffinity(0, sizeof(mask), &mask);
    for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu)
      load(cpu) += CPU_ISSET(cpu, &mask) ? 1.0 / CPU_COUNT(&mask) : 0;
  });
  weft::mpi::all_reduce(load);
  CHECK(*std::max_element(load.data(), load.data() + CPU_SETSIZE) < 1.001);
}
