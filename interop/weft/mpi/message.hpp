// Sends and receives any View, as one plain MPI message of bytes.
#pragma once

#include <memory>
#include <span>
#include <weft/mpi/operand.hpp>

namespace weft {
namespace detail {

struct Address {
  int rank, tag;
  MPI_Comm comm;
  LayoutType order;
};

class Transfer;

}  // namespace detail

namespace mpi {

/// Who sent a message, and with which tag.
struct Envelope {
  int rank = MPI_PROC_NULL;
  int tag = MPI_ANY_TAG;
};

/// A message under way. It keeps its View alive, and its communicator must outlive it.
class [[nodiscard]] Request {
 public:
  Request();
  explicit Request(std::unique_ptr<detail::Transfer> transfer);
  Request(Request&& other) noexcept;
  Request& operator=(Request&& other) noexcept;
  /// Waits, unless an exception unwinds. An error here ends the process, with its message.
  ~Request();

  /// Ensures: a View that was sent may be changed, and one that was received holds the message.
  /// Throws Error if a message was not of its View's size.
  Envelope wait();

  /// Whether it is complete, as after wait(). It also lets MPI move data.
  bool test();

 private:
  std::unique_ptr<detail::Transfer> transfer_;
  Envelope envelope_;
};

/// Waits for all, and then throws the first error, if there was one.
void wait_all(std::span<Request> requests);

}  // namespace mpi

namespace detail {

void send_now(const Executor* instance, const Operand& source, const Address& to);
mpi::Envelope receive_now(const Executor* instance, const Operand& target, const Address& from);
mpi::Request start_send(const Executor* instance, const Operand& source, const Address& to);
mpi::Request start_receive(const Executor* instance, const Operand& target, const Address& from);

}  // namespace detail

// For memory that a GPU can reach, each call waits for all earlier work; with an instance first,
// for that instance's. If both sides give one `order`, Left or Right, and their extents are equal,
// element (i...) arrives at (i...), whatever the layouts and spaces.

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WEFT_DETAIL_MESSAGE(name, call, operand)                                   \
  template <detail::AnyView V>                                                     \
  auto name(const V& view, int rank, int tag = 0, MPI_Comm comm = MPI_COMM_WORLD,  \
            LayoutType order = default_order) {                                    \
    return detail::call(nullptr, detail::operand(view), {rank, tag, comm, order}); \
  }                                                                                \
  template <detail::Instance Space, detail::AnyView V>                             \
  auto name(const Space& space, const V& view, int rank, int tag = 0,              \
            MPI_Comm comm = MPI_COMM_WORLD, LayoutType order = default_order) {    \
    return detail::call(detail::EngineOrder(space), detail::operand(view),         \
                        {rank, tag, comm, order});                                 \
  }
// NOLINTEND(bugprone-macro-parentheses)

namespace mpi {

/// Returns when the View may be changed.
WEFT_DETAIL_MESSAGE(send, send_now, read_by_mpi)

/// Returns the Envelope, once the View holds the message. One of another size throws Error; the
/// View then stays as it was, and the message can still be received.
WEFT_DETAIL_MESSAGE(receive, receive_now, written_by_mpi)

/// Returns a Request. Until that is complete, nothing may change the View.
WEFT_DETAIL_MESSAGE(isend, start_send, read_by_mpi)

/// Returns a Request. Until that is complete, nothing may use the View.
WEFT_DETAIL_MESSAGE(ireceive, start_receive, written_by_mpi)

}  // namespace mpi

#undef WEFT_DETAIL_MESSAGE

}  // namespace weft
