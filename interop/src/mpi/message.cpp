#include <mutex>
#include <utility>
#include <weft/mpi/message.hpp>

#include "fail.hpp"
#include "mpi/calls.hpp"
#include "mpi/wire.hpp"

namespace weft {
namespace detail {
namespace {

/// The least bound on tags that MPI allows a library.
constexpr int safe_tags = 32767;

int most_tag() {
  int *bound = nullptr, found = 0;
  MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, &bound, &found);
  return found != 0 ? *bound : safe_tags;
}

/// Whether there is another side. MPI would end the job for what this throws.
bool check_address(const char* operation, const ViewInfo& view, const Address& address,
                   bool receives) {
  const int size = checked_size(operation, address.comm);
  const int rank = address.rank, tag = address.tag;
  if (rank == MPI_PROC_NULL) return false;
  if ((rank < 0 || rank >= size) && !(receives && rank == MPI_ANY_SOURCE))
    fail(operation, ": there is no rank ", rank, " for ", quote(view.label),
         ": the communicator has ", size);
  if ((tag < 0 || (tag > safe_tags && tag > most_tag())) && !(receives && tag == MPI_ANY_TAG))
    fail(operation, ": the tag for ", quote(view.label), " must be from 0 to ", most_tag(),
         ", but is ", tag);
  return true;
}

void check_size(const char* operation, const Wire& wire, const MPI_Status& status) {
  if (bytes_in(status) == wire.bytes()) return;
  fail(operation, ": ", quote(wire.view().label), " (", wire.view().layout, ") takes ",
       wire.bytes(), " bytes, but the message from rank ", status.MPI_SOURCE, " with tag ",
       status.MPI_TAG, " has ", bytes_in(status));
}

bool threads_share_mpi() {
  int level = 0;
  MPI_Query_thread(&level);
  return level == MPI_THREAD_MULTIPLE;
}

/// While it lives, MPI returns the communicator's errors. If threads may share the communicator,
/// its handler stays as it is.
class ErrorsReturn {
 public:
  explicit ErrorsReturn(MPI_Comm comm) : comm_(comm) {
    if (threads_share_mpi()) return;
    MPI_Comm_get_errhandler(comm, &before_);
    MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
  }
  ErrorsReturn(const ErrorsReturn&) = delete;
  ErrorsReturn& operator=(const ErrorsReturn&) = delete;
  ~ErrorsReturn() {
    if (before_ == MPI_ERRHANDLER_NULL) return;
    MPI_Comm_set_errhandler(comm_, before_);
    MPI_Errhandler_free(&before_);
  }

 private:
  MPI_Comm comm_;
  MPI_Errhandler before_ = MPI_ERRHANDLER_NULL;
};

/// Held while a receive is posted, so that no thread takes the message that another has measured.
std::mutex posting;

/// Waits for a message, and starts to receive it if it fits. One that does not stays with MPI.
MPI_Request claim(const char* operation, const Wire& wire, const Address& from) {
  const Bytes bytes(wire.bytes());
  for (;;) {
    MPI_Status status{};
    check_mpi(MPI_Probe(from.rank, from.tag, from.comm, &status), operation);
    const std::lock_guard lock(posting);
    int found = 1;
    if (threads_share_mpi())
      check_mpi(MPI_Iprobe(from.rank, from.tag, from.comm, &found, &status), operation);
    if (found == 0) continue;
    check_size(operation, wire, status);
    MPI_Request request = MPI_REQUEST_NULL;
    check_mpi(MPI_Irecv(wire.data(), bytes.count, bytes.type, status.MPI_SOURCE, status.MPI_TAG,
                        from.comm, &request),
              operation);
    return request;
  }
}

}  // namespace

class Transfer {
 public:
  Transfer(const char* operation, const Executor* instance, const Operand& operand,
           const Address& other, bool receives)
      : operation_(operation),
        wire_(operation, instance, operand, other.order),
        comm_(other.comm),
        receives_(receives) {
    const Bytes bytes(wire_.bytes());
    receives ? wire_.await_readers() : wire_.load();
    const std::lock_guard lock(posting);
    check_mpi(receives ? MPI_Irecv(wire_.data(), bytes.count, bytes.type, other.rank, other.tag,
                                   comm_, &request_)
                       : MPI_Isend(wire_.data(), bytes.count, bytes.type, other.rank, other.tag,
                                   comm_, &request_),
              operation);
  }
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;
  ~Transfer() {
    if (request_ == MPI_REQUEST_NULL) return;
    finish_or_give_up([&] { advance(true); }, [&] { abandon(request_, receives_, wire_.owner()); });
  }

  /// Empty while it is under way. After an error, it is over.
  std::optional<mpi::Envelope> advance(bool waits) {
    if (request_ == MPI_REQUEST_NULL) return mpi::Envelope{};
    MPI_Status status{};
    int done = 1, code = 0;
    {
      std::optional<ErrorsReturn> scope;
      if (receives_) scope.emplace(comm_);
      code = waits ? MPI_Wait(&request_, &status) : MPI_Test(&request_, &done, &status);
    }
    if (done == 0 && code == MPI_SUCCESS) return std::nullopt;
    request_ = MPI_REQUEST_NULL;
    if (is_truncation(code))
      abort_for_overrun(operation_, quote(wire_.view().label), status.MPI_SOURCE);
    check_mpi(code, operation_);
    if (!receives_) return mpi::Envelope{};
    check_size(operation_, wire_, status);
    wire_.store();
    return mpi::Envelope{status.MPI_SOURCE, status.MPI_TAG};
  }

 private:
  const char* operation_;
  Wire wire_;
  MPI_Comm comm_;
  bool receives_;
  MPI_Request request_ = MPI_REQUEST_NULL;
};

void send_now(const Executor* instance, const Operand& source, const Address& to) {
  constexpr const char* operation = "mpi::send";
  if (!check_address(operation, source.view, to, false)) return;
  const Wire wire(operation, instance, source, to.order);
  wire.load();
  const Bytes bytes(wire.bytes());
  check_mpi(MPI_Send(wire.data(), bytes.count, bytes.type, to.rank, to.tag, to.comm), operation);
}

mpi::Envelope receive_now(const Executor* instance, const Operand& target, const Address& from) {
  constexpr const char* operation = "mpi::receive";
  if (!check_address(operation, target.view, from, true)) return {};
  const Wire wire(operation, instance, target, from.order);
  wire.await_readers();
  MPI_Request request = claim(operation, wire, from);
  MPI_Status status{};
  check_mpi(MPI_Wait(&request, &status), operation);
  wire.store();
  return {status.MPI_SOURCE, status.MPI_TAG};
}

mpi::Request start_send(const Executor* instance, const Operand& source, const Address& to) {
  if (!check_address("mpi::isend", source.view, to, false)) return {};
  return mpi::Request(std::make_unique<Transfer>("mpi::isend", instance, source, to, false));
}

mpi::Request start_receive(const Executor* instance, const Operand& target, const Address& from) {
  if (!check_address("mpi::ireceive", target.view, from, true)) return {};
  return mpi::Request(std::make_unique<Transfer>("mpi::ireceive", instance, target, from, true));
}

}  // namespace detail

namespace mpi {

Request::Request() = default;
Request::Request(std::unique_ptr<detail::Transfer> transfer) : transfer_(std::move(transfer)) {}
Request::Request(Request&& other) noexcept = default;
Request& Request::operator=(Request&& other) noexcept = default;
Request::~Request() = default;

Envelope Request::wait() {
  if (const auto transfer = std::move(transfer_)) envelope_ = *transfer->advance(true);
  return envelope_;
}

bool Request::test() {
  if (transfer_ == nullptr) return true;
  const std::optional<Envelope> ended = transfer_->advance(false);
  if (ended) envelope_ = *ended, transfer_.reset();
  return ended.has_value();
}

void wait_all(std::span<Request> requests) {
  std::exception_ptr first;
  for (Request& request : requests) {
    try {
      request.wait();
    } catch (const Error&) {
      if (!first) first = std::current_exception();
    }
  }
  if (first) std::rethrow_exception(first);
}

}  // namespace mpi
}  // namespace weft
