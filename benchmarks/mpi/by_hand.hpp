// The peer: MPI as it is written by hand. Each face has a packing loop, a buffer and a message.
#pragma once

#include <array>
#include <vector>
#include <weft/mpi.hpp>
#include <weft/weft.hpp>

namespace bench {

using Space = weft::DefaultExecutionSpace;
using Field = weft::View<double***>;
inline constexpr bool on_gpu = !weft::SpaceAccessibility<Space, weft::HostSpace>::accessible;

/// Doubles in the default memory, with a pinned twin where MPI takes none from a GPU.
struct Buffer {
  Buffer() = default;
  explicit Buffer(const weft::View<double*>& values) : packed(values) {
    if (on_gpu && !weft::mpi::is_gpu_aware()) pinned = Pinned("pinned", values.size());
  }

  bool is_staged() const { return pinned.is_allocated(); }
  double* data() const { return is_staged() ? pinned.data() : packed.data(); }
  int count() const { return packed.extent_int(0); }
  void queue_download() const {
    if (is_staged()) weft::deep_copy(Space(), pinned, packed);
  }
  void queue_upload() const {
    if (is_staged()) weft::deep_copy(Space(), packed, pinned);
  }

  using Pinned = weft::View<double*, weft::SharedHostPinnedSpace>;
  weft::View<double*> packed;
  Pinned pinned;
};

/// A box of a field, with its axes in the order of the loops: the thin one first.
struct Slab {
  int offset = 0;
  int extent[3] = {}, stride[3] = {};

  int size() const { return extent[0] * extent[1] * extent[2]; }
};

/// With corners, the slab takes in the ghost cells of the axes before its own.
inline Slab slab_of(const Field& field, int axis, int first, int width, bool corners) {
  int order[] = {axis, (axis + 1) % 3, (axis + 2) % 3};
  if (field.stride(order[1]) < field.stride(order[2])) std::swap(order[1], order[2]);
  // A thick face across the contiguous axis is best read row by row.
  if (field.stride(axis) == 1 && width > 1) std::rotate(order, order + 1, order + 3);
  Slab slab;
  for (int n = 0; n < 3; ++n) {
    const int d = order[n], margin = corners && d < axis ? 0 : width;
    slab.stride[n] = static_cast<int>(field.stride(d));
    slab.extent[n] = d == axis ? width : field.extent_int(d) - 2 * margin;
    slab.offset += (d == axis ? first : margin) * slab.stride[n];
  }
  return slab;
}

template <bool Packs>
void move_slab(double* buffer, const Field& field, const Slab& slab) {
  double* const cells = field.data() + slab.offset;
  const int rows = slab.extent[1], length = slab.extent[2];
  const int across = slab.stride[0], down = slab.stride[1], along = slab.stride[2];
  const auto move = WEFT_LAMBDA(int i, int j, int k) {
    double &cell = cells[i * across + j * down + k * along],
           &slot = buffer[(i * rows + j) * length + k];
    (Packs ? slot : cell) = Packs ? cell : slot;
  };
  if (on_gpu || weft::num_threads() > 1) {
    using Rows = weft::MDRangePolicy<weft::Rank<3, weft::Iterate::Right, weft::Iterate::Right>>;
    weft::parallel_for(Rows({0, 0, 0}, {slab.extent[0], rows, length}), move);
  } else {
    for (int i = 0; i < slab.extent[0]; ++i)
      for (int j = 0; j < rows; ++j)
        for (int k = 0; k < length; ++k) move(i, j, k);
  }
}

/// All six faces travel at once, or for corners the axes take turns. A rank that is its own
/// neighbour unpacks what it packed.
class HaloByHand {
 public:
  HaloByHand(MPI_Comm cartesian, const std::vector<Field>& fields, int width, bool corners)
      : comm_(cartesian), corners_(corners) {
    for (int n = 0; n < 6; ++n) {
      Face& face = faces_[n];
      const int axis = n / 2, end = fields[0].extent_int(axis);
      const bool up = n % 2 == 1;
      MPI_Cart_shift(comm_, axis, up ? 1 : -1, &face.source, &face.target);
      face.is_remote = face.target != weft::mpi::rank(comm_);
      face.sent = slab_of(fields[0], axis, up ? end - 2 * width : width, width, corners);
      face.filled = slab_of(fields[0], axis, up ? 0 : end - width, width, corners);
      const std::size_t count = face.sent.size() * fields.size();
      face.out = Buffer(weft::View<double*>("out", count));
      face.in = face.is_remote ? Buffer(weft::View<double*>("in", count)) : face.out;
    }
  }

  void exchange(const std::vector<Field>& fields) const {
    if (!corners_) return exchange(fields, 0, 6);
    for (int first = 0; first < 6; first += 2) exchange(fields, first, first + 2);
  }

 private:
  struct Face {
    int source, target;
    bool is_remote;
    Slab sent, filled;
    Buffer out, in;
  };

  void exchange(const std::vector<Field>& fields, int first, int last) const {
    MPI_Request requests[12];
    int count = 0;
    bool any_remote = false;
    for (int n = first; n < last; ++n) {
      const Face& face = faces_[n];
      for (std::size_t f = 0; f < fields.size(); ++f)
        move_slab<true>(face.out.packed.data() + f * face.sent.size(), fields[f], face.sent);
      if (face.is_remote) face.out.queue_download(), any_remote = true;
    }
    if (any_remote) Space().fence();
    for (int n = first; n < last; ++n)
      if (const Face& face = faces_[n]; face.is_remote)
        MPI_Irecv(face.in.data(), face.in.count(), MPI_DOUBLE, face.source, n, comm_,
                  &requests[count++]);
    for (int n = first; n < last; ++n)
      if (const Face& face = faces_[n]; face.is_remote)
        MPI_Isend(face.out.data(), face.out.count(), MPI_DOUBLE, face.target, n, comm_,
                  &requests[count++]);
    MPI_Waitall(count, requests, MPI_STATUSES_IGNORE);
    for (int n = first; n < last; ++n) {
      const Face& face = faces_[n];
      if (face.is_remote) face.in.queue_upload();
      for (std::size_t f = 0; f < fields.size(); ++f)
        move_slab<false>(face.in.packed.data() + f * face.sent.size(), fields[f], face.filled);
    }
  }

  MPI_Comm comm_;
  bool corners_;
  std::array<Face, 6> faces_{};
};

}  // namespace bench
