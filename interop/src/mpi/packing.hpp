// How one set of fields gets into a halo's messages, and out of them.
#pragma once

#include <memory>
#include <span>
#include <weft/mpi/operand.hpp>

#include "mpi/batch.hpp"
#include "mpi/links.hpp"

namespace weft::detail {

/// One message, within the buffers.
struct Parcel {
  int rank;
  std::size_t offset, bytes;
  /// A digest of the shapes, element sizes and orders inside. It travels as the tag, so the
  /// receiver can check it at no cost.
  int digest;
};

/// Messages are packed in one block, and MPI reads and writes them in another; or in the same.
struct ParcelBuffers {
  Memory packed_memory, wire_memory;
  int device = -1;
  std::size_t bytes = 0;
  Shared packed = {}, wire = {};

  bool are_apart() const { return packed_memory != wire_memory; }
};

inline std::byte* start_of(const Shared& buffer, const Parcel& parcel) {
  return static_cast<std::byte*>(allocation_of(buffer).data) + parcel.offset;
}

class Packing {
 public:
  /// It shares the buffers of an `earlier` one where they suit, since only one is in use at a time.
  /// Requires: the fields have the extents that the links assume, and `instance` reaches them.
  Packing(const std::vector<Link>& links, int own_rank, int dimensions,
          std::span<const Operand> fields, Executor instance, std::span<const Packing> earlier);

  /// Whether it was made for Views at the same addresses, with the same layouts.
  bool serves(std::span<const Operand> fields, Executor instance) const;

  /// It also fills the ghost cells whose owner is this rank.
  void pack(Executor instance) const;
  void unpack(Executor instance) const;

  std::vector<Parcel> out, in;
  ParcelBuffers buffers;
  bool has_fitted = false;  ///< Whether the neighbours have ever sent what it expects.

 private:
  std::vector<PhysicalLayout> fields_;
  copy::HostBatch host_pack_, host_unpack_;
  copy::GpuBatch gpu_pack_, gpu_unpack_;
};

}  // namespace weft::detail
