#include <cstdlib>
#include <limits>
#include <string_view>
#include <weft/machine.hpp>
#include <weft/space/gpu_spaces.hpp>

#include "fail.hpp"
#include "mpi/calls.hpp"
#include "settings.hpp"

// Extensions of Open MPI and of MPICH. Each is null where the library lacks it.
extern "C" {
[[gnu::weak]] int MPIX_Query_cuda_support();
[[gnu::weak]] int MPIX_Query_hip_support();
[[gnu::weak]] int MPIX_Query_rocm_support();
}

namespace weft {
namespace detail {
namespace {

/// Returns whether it was not initialized before.
bool start_mpi(int thread_level) {
  int started = 0;
  MPI_Initialized(&started);
  if (started != 0) return false;
#ifdef WEFT_ENABLE_GPU
  if (!gpu_info().empty()) native_stream({Backend::Gpu});
#endif
  int granted = 0;
  check_mpi(MPI_Init_thread(nullptr, nullptr, thread_level, &granted), "mpi::ScopeGuard");
  if (granted < thread_level && thread_level > MPI_THREAD_FUNNELED)
    fail("mpi::ScopeGuard: thread level ", thread_level, " was asked for, but MPI gives ", granted);
  return true;
}

#ifdef WEFT_ENABLE_GPU
/// Open MPI 4 tells only whether it was built for CUDA, which may be switched off, as in conda's.
[[maybe_unused]] bool cuda_is_switched_off() {
  long on = 1;
#if defined(OMPI_MAJOR_VERSION) && OMPI_MAJOR_VERSION < 5
  int level = 0, index = 0, count = 0;
  MPI_Query_thread(&level);
  if (MPI_T_init_thread(level, &level) != MPI_SUCCESS) return false;
  MPI_T_cvar_handle handle = MPI_T_CVAR_HANDLE_NULL;
  if (MPI_T_cvar_get_index("opal_cuda_support", &index) == MPI_SUCCESS &&
      MPI_T_cvar_handle_alloc(index, nullptr, &handle, &count) == MPI_SUCCESS) {
    on = 0;  // The value is narrower.
    MPI_T_cvar_read(handle, &on);
    MPI_T_cvar_handle_free(&handle);
  }
  MPI_T_finalize();
#endif
  return on == 0;
}

bool library_is_gpu_aware() {
  // Cray MPICH and MVAPICH are told by the user.
  for (const char* name : {"MPICH_GPU_SUPPORT_ENABLED", "MV2_USE_CUDA", "MV2_USE_ROCM"})
    if (const char* const text = std::getenv(name)) return std::string_view(text) == "1";
  const auto says_so = [](int (*query)()) { return query != nullptr && query() == 1; };
#ifdef WEFT_ENABLE_CUDA
  return says_so(MPIX_Query_cuda_support) && !cuda_is_switched_off();
#else
  return says_so(MPIX_Query_rocm_support) || says_so(MPIX_Query_hip_support);
#endif
}
#endif

}  // namespace

void check_mpi(int code, const char* operation) {
  if (code == MPI_SUCCESS) return;
  char text[MPI_MAX_ERROR_STRING] = {};
  int length = 0;
  MPI_Error_string(code, text, &length);
  fail(operation, ": ", text);
}

bool is_truncation(int code) {
  if (code != MPI_SUCCESS) MPI_Error_class(code, &code);
  return code == MPI_ERR_TRUNCATE;
}

void abort_for_overrun(const char* operation, const std::string& labels, int sender) {
  const std::string text =
      join_text(operation, ": the message from rank ", sender, " was too long for ", labels,
                ", and MPI may have written past the end");
  abort_process(text.c_str());
}

bool mpi_is_running() {
  int started = 0, ended = 0;
  MPI_Initialized(&started);
  MPI_Finalized(&ended);
  return started != 0 && ended == 0;
}

int checked_size(const char* operation, MPI_Comm comm) {
  if (!mpi_is_running())
    fail(operation, ": MPI is not running; start it with weft::mpi::ScopeGuard or MPI_Init");
  if (comm == MPI_COMM_NULL) fail(operation, ": the communicator is MPI_COMM_NULL");
  int size = 0, joins_groups = 0;
  check_mpi(MPI_Comm_test_inter(comm, &joins_groups), operation);
  check_mpi((joins_groups != 0 ? MPI_Comm_remote_size : MPI_Comm_size)(comm, &size), operation);
  return size;
}

std::shared_ptr<const MPI_Comm> owned(MPI_Comm comm) {
  return {new MPI_Comm(comm), [](MPI_Comm* handle) {
            if (mpi_is_running() && std::uncaught_exceptions() == 0) MPI_Comm_free(handle);
            delete handle;
          }};
}

Bytes::Bytes(std::size_t bytes) {
  if (bytes <= std::numeric_limits<int>::max()) {
    count = static_cast<int>(bytes);
    return;
  }
  constexpr const char* operation = "describing a message of over 2 GiB";
  constexpr int block = 1 << 30;
  int counts[] = {static_cast<int>(bytes / block), static_cast<int>(bytes % block)};
  MPI_Aint offsets[] = {0, static_cast<MPI_Aint>(bytes - bytes % block)};
  MPI_Datatype types[] = {MPI_DATATYPE_NULL, MPI_BYTE};
  check_mpi(MPI_Type_contiguous(block, MPI_BYTE, types), operation);
  check_mpi(MPI_Type_create_struct(2, counts, offsets, types, &type), operation);
  check_mpi(MPI_Type_commit(&type), operation);
  MPI_Type_free(types);
}

Bytes::~Bytes() {
  if (type != MPI_BYTE) MPI_Type_free(&type);
}

std::size_t bytes_in(const MPI_Status& status) {
  MPI_Count bytes = 0;
  check_mpi(MPI_Get_elements_x(&status, MPI_BYTE, &bytes), "measuring a message");
  return static_cast<std::size_t>(bytes);
}

void abandon(MPI_Request& request, bool receives, const Shared& buffer) noexcept {
  if (request == MPI_REQUEST_NULL) return;
  if (receives) MPI_Cancel(&request);
  MPI_Request_free(&request);
  (void)new (std::nothrow) Shared(buffer);
}

}  // namespace detail

namespace mpi {

ScopeGuard::ScopeGuard(int thread_level) {
  if (!is_initialized()) runtime_.emplace();
  owns_mpi_ = detail::start_mpi(thread_level);
}

ScopeGuard::ScopeGuard(int& argc, char** argv, int thread_level) {
  if (!is_initialized()) runtime_.emplace(argc, argv);
  owns_mpi_ = detail::start_mpi(thread_level);
}

ScopeGuard::~ScopeGuard() {
  runtime_.reset();  // First, since its hooks may use MPI.
  if (owns_mpi_ && std::uncaught_exceptions() == 0 && detail::mpi_is_running()) MPI_Finalize();
}

int rank(MPI_Comm comm) {
  detail::checked_size("mpi::rank", comm);
  int result = 0;
  detail::check_mpi(MPI_Comm_rank(comm, &result), "mpi::rank");
  return result;
}

int size(MPI_Comm comm) {
  int result = detail::checked_size("mpi::size", comm);
  detail::check_mpi(MPI_Comm_size(comm, &result), "mpi::size");
  return result;
}

bool is_gpu_aware() {
#ifdef WEFT_ENABLE_GPU
  if (const std::optional<bool> told = detail::settings().mpi_gpu_aware) return *told;
  static const bool found =
      (detail::checked_size("mpi::is_gpu_aware", MPI_COMM_WORLD), detail::library_is_gpu_aware());
  return found;
#else
  return false;
#endif
}

}  // namespace mpi
}  // namespace weft
