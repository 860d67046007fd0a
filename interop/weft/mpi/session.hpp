// Starting MPI beside Weft, and what it can do.
#pragma once

#include <weft/base/macros.hpp>

#ifndef WEFT_ENABLE_MPI
#error "<weft/mpi.hpp> needs a Weft that was built with -DWEFT_ENABLE_MPI=ON"
#endif

// The C++ bindings, which MPI 3 dropped, are slow to compile and need a library of their own.
#ifndef OMPI_SKIP_MPICXX
#define OMPI_SKIP_MPICXX
#endif
#ifndef MPICH_SKIP_MPICXX
#define MPICH_SKIP_MPICXX
#endif
#include <mpi.h>

#include <optional>
#include <weft/space/runtime.hpp>

namespace weft::mpi {

/// Initializes Weft, makes this rank's GPU current, and then initializes MPI, so that MPI meets
/// that GPU. Either that is initialized already is left to whoever did it.
class [[nodiscard]] ScopeGuard {
 public:
  explicit ScopeGuard(int thread_level = MPI_THREAD_FUNNELED);
  ScopeGuard(int& argc, char** argv, int thread_level = MPI_THREAD_FUNNELED);
  ScopeGuard(const ScopeGuard&) = delete;
  ScopeGuard& operator=(const ScopeGuard&) = delete;
  /// While an exception unwinds, it leaves MPI as it is: MPI_Finalize would wait for ranks that may
  /// be waiting for this one. The launcher ends the job when this process exits.
  ~ScopeGuard();

 private:
  std::optional<weft::ScopeGuard> runtime_;
  bool owns_mpi_ = false;
};

int rank(MPI_Comm comm = MPI_COMM_WORLD);
int size(MPI_Comm comm = MPI_COMM_WORLD);

/// Whether device memory goes straight to MPI. It is what WEFT_MPI_GPU_AWARE says, or else what the
/// library does; and false in a build with no GPU back end.
bool is_gpu_aware();

}  // namespace weft::mpi
