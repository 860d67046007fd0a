// Moves a halo's packed messages between the ranks.
#pragma once

#include <optional>

#include "mpi/calls.hpp"
#include "mpi/packing.hpp"

namespace weft::detail {

class Courier {
 public:
  /// It takes a copy of the communicator, so that its messages meet no others.
  explicit Courier(MPI_Comm comm);
  Courier(const Courier&) = delete;
  Courier& operator=(const Courier&) = delete;
  ~Courier();

  /// Packs. The host's messages leave now; a GPU's leave with the next advance(), so that the
  /// caller can first queue work behind the packing.
  /// Requires: `packing` lives until all is done, and earlier unpacking was on this instance, or is
  /// complete.
  void start(const Packing& packing, Executor instance);

  /// Returns whether all has come and gone, and is ready to unpack.
  bool advance(bool waits);

  /// A rank whose message was not what this one expected.
  struct Misfit {
    int rank;
    bool overran;  ///< The exchange stops there, and the job must end.
  };
  std::optional<Misfit> misfit() const { return misfit_; }

  void give_up() noexcept;

 private:
  struct Gpu;

  /// Until a packing has fitted once, each message is measured first. Returns whether all receives
  /// are posted.
  bool post_receives(bool waits);
  void discard(const MPI_Status& status);
  void post_sends();
  void arrived(const Parcel& parcel, const MPI_Status& status, int code);

  std::shared_ptr<const MPI_Comm> comm_;
  const Packing* packing_ = nullptr;
  std::vector<MPI_Request> requests_;  ///< The receives, and then the sends.
  bool posted_ = false;
  std::size_t receiving_ = 0;  ///< How many receives have been posted.
  std::optional<Misfit> misfit_;
  std::unique_ptr<Gpu> gpu_;
};

}  // namespace weft::detail
