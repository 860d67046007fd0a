#include "mpi/courier.hpp"

#ifdef WEFT_ENABLE_GPU
#include "copy/gpu.hpp"
#include "gpu/runtime.hpp"
#endif

namespace weft::detail {
namespace {

constexpr const char* operation = "mpi::HaloExchange";

}  // namespace

#ifdef WEFT_ENABLE_GPU
/// Tells when the packing is done, and has a stream on which DMA runs beside the user's kernels.
struct Courier::Gpu {
  explicit Gpu(int id) : device(id), queue(queue_on_new_stream(id)) {
    check(vendor::create_event(&packed), operation);
  }
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;
  ~Gpu() { (void)vendor::destroy_event(packed); }

  void mark_packing(Executor instance) const {
    check(vendor::record_event(packed, stream_of(activate(instance))), operation);
  }
  void await_packing() const { check(vendor::wait_for_event(packed), operation); }

  void relay(const Shared& to, const Shared& from, const Parcel& parcel) const {
    copy::gpu_copy(gpu_executor(queue), {start_of(to, parcel),
                                         start_of(from, parcel),
                                         static_cast<copy::Index>(parcel.bytes),
                                         0,
                                         {}});
  }
  void await_relays() const { fence(gpu_executor(queue)); }

  int device;
  Shared queue;
  vendor::Event packed = nullptr;
};
#else
/// Never made, since no instance is a GPU's.
struct Courier::Gpu {
  explicit Gpu(int id) : device(id) {}
  void mark_packing(Executor) const {}
  void await_packing() const {}
  void relay(const Shared&, const Shared&, const Parcel&) const {}
  void await_relays() const {}
  int device;
};
#endif

Courier::Courier(MPI_Comm comm) {
  MPI_Comm copy = MPI_COMM_NULL;
  check_mpi(MPI_Comm_dup(comm, &copy), operation);
  comm_ = owned(copy);
  check_mpi(MPI_Comm_set_errhandler(copy, MPI_ERRORS_RETURN), operation);
}

Courier::~Courier() = default;

void Courier::start(const Packing& packing, Executor instance) {
  packing_ = &packing;
  receiving_ = 0;
  misfit_.reset();
  requests_.assign(packing.in.size() + packing.out.size(), MPI_REQUEST_NULL);
  posted_ = !is_gpu(instance) || requests_.empty();
  // A GPU may still be unpacking the last messages, from where these will arrive.
  if (posted_) post_receives(false);
  packing.pack(instance);
  if (posted_) return post_sends();
  const int device = packing.buffers.device;
  if (gpu_ == nullptr || gpu_->device != device) gpu_ = std::make_unique<Gpu>(device);
  gpu_->mark_packing(instance);
}

bool Courier::post_receives(bool waits) {
  for (; receiving_ < packing_->in.size(); ++receiving_) {
    const Parcel& parcel = packing_->in[receiving_];
    if (!packing_->has_fitted) {
      MPI_Status status{};
      int found = 1;
      check_mpi(waits ? MPI_Probe(parcel.rank, MPI_ANY_TAG, *comm_, &status)
                      : MPI_Iprobe(parcel.rank, MPI_ANY_TAG, *comm_, &found, &status),
                operation);
      if (found == 0) return false;
      if (bytes_in(status) > parcel.bytes) {
        discard(status);
        continue;
      }
    }
    const Bytes bytes(parcel.bytes);
    check_mpi(MPI_Irecv(start_of(packing_->buffers.wire, parcel), bytes.count, bytes.type,
                        parcel.rank, MPI_ANY_TAG, *comm_, &requests_[receiving_]),
              operation);
  }
  return true;
}

void Courier::discard(const MPI_Status& status) {
  std::vector<std::byte> room(bytes_in(status));
  const Bytes bytes(room.size());
  check_mpi(MPI_Recv(room.data(), bytes.count, bytes.type, status.MPI_SOURCE, status.MPI_TAG,
                     *comm_, MPI_STATUS_IGNORE),
            operation);
  misfit_ = {status.MPI_SOURCE, false};
}

void Courier::post_sends() {
  const std::vector<Parcel>& out = packing_->out;
  const ParcelBuffers& buffers = packing_->buffers;
  // Each message comes from the GPU while the one before it is being sent.
  const auto fetch = [&](std::size_t n) {
    if (!buffers.are_apart()) return;
    if (n > 0) gpu_->await_relays();
    if (n < out.size()) gpu_->relay(buffers.wire, buffers.packed, out[n]);
  };
  fetch(0);
  for (std::size_t n = 0; n < out.size(); ++n) {
    fetch(n + 1);
    const Bytes bytes(out[n].bytes);
    check_mpi(MPI_Isend(start_of(buffers.wire, out[n]), bytes.count, bytes.type, out[n].rank,
                        out[n].digest, *comm_, &requests_[packing_->in.size() + n]),
              operation);
  }
}

void Courier::arrived(const Parcel& parcel, const MPI_Status& status, int code) {
  const ParcelBuffers& buffers = packing_->buffers;
  if (is_truncation(code) || status.MPI_TAG != parcel.digest || bytes_in(status) != parcel.bytes)
    misfit_ = {parcel.rank, is_truncation(code)};
  else if (buffers.are_apart())
    gpu_->relay(buffers.packed, buffers.wire, parcel);
}

bool Courier::advance(bool waits) {
  if (!posted_) {
    gpu_->await_packing();
    posted_ = true;
    post_receives(false);
    post_sends();
  }
  if (!post_receives(waits)) return false;
  const auto count = static_cast<int>(requests_.size());
  while (count > 0) {
    MPI_Status status{};
    int index = MPI_UNDEFINED, found = 1;
    const int code = waits ? MPI_Waitany(count, requests_.data(), &index, &status)
                           : MPI_Testany(count, requests_.data(), &index, &found, &status);
    if (!is_truncation(code)) check_mpi(code, operation);
    if (found == 0) return false;
    if (index == MPI_UNDEFINED) break;
    requests_[index] = MPI_REQUEST_NULL;
    if (index < std::ssize(packing_->in)) arrived(packing_->in[index], status, code);
    if (is_truncation(code)) break;
  }
  if (count > 0 && packing_->buffers.are_apart()) gpu_->await_relays();
  return true;
}

void Courier::give_up() noexcept {
  for (std::size_t n = 0; n < requests_.size(); ++n)
    abandon(requests_[n], n < packing_->in.size(), packing_->buffers.wire);
}

}  // namespace weft::detail
