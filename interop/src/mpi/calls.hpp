// MPI's calls as Weft makes them: errors that throw, and counts of any size.
#pragma once

#include <cstddef>
#include <exception>
#include <memory>
#include <string>
#include <weft/base/error.hpp>
#include <weft/base/shared.hpp>
#include <weft/mpi/session.hpp>

namespace weft::detail {

/// Throws Error, with the operation and MPI's words, unless the call succeeded.
void check_mpi(int code, const char* operation);

bool is_truncation(int code);

/// Ends the job, after a message that was longer than its receive. Open MPI writes all of such a
/// message, so no memory can be trusted.
[[noreturn]] void abort_for_overrun(const char* operation, const std::string& labels, int sender);

/// Whether MPI is initialized, and not yet finalized.
bool mpi_is_running();

/// The ranks of the communicator that a message can name. Throws Error if MPI is not running, or
/// the communicator is null.
int checked_size(const char* operation, MPI_Comm comm);

/// Frees the communicator with its last owner, if MPI is still running then.
std::shared_ptr<const MPI_Comm> owned(MPI_Comm comm);

/// Any number of bytes, as a type and a count that fits an int. It need not outlive a request.
class Bytes {
 public:
  explicit Bytes(std::size_t bytes);
  Bytes(const Bytes&) = delete;
  Bytes& operator=(const Bytes&) = delete;
  ~Bytes();

  int count = 1;
  MPI_Datatype type = MPI_BYTE;
};

std::size_t bytes_in(const MPI_Status& status);

/// Gives up a request without waiting for another rank. MPI may go on using its buffer, which is
/// therefore never freed.
void abandon(MPI_Request& request, bool receives, const Shared& buffer) noexcept;

/// For a destructor: runs `finish`, and ends the process if that fails. While an exception unwinds,
/// other ranks may never answer, and `give_up` runs instead.
template <class Finish, class GiveUp>
void finish_or_give_up(const Finish& finish, const GiveUp& give_up) noexcept {
  if (!mpi_is_running()) return;
  if (std::uncaught_exceptions() > 0) return give_up();
  try {
    finish();
  } catch (const Error& error) {
    abort_process(error.what());
  }
}

}  // namespace weft::detail
