#include "mpi/packing.hpp"

#include <algorithm>

#ifndef WEFT_ENABLE_GPU
#include "debug/device.hpp"
#endif

namespace weft::detail {
namespace {

/// Of a box in its message, for a GPU's widest word; and of a message, for whole cache lines.
constexpr std::size_t box_alignment = 16, parcel_alignment = 256;

/// Where MPI takes no device memory, a kernel packs small halos straight into pinned memory. From
/// this many bytes on it would hold up the instance's other work, and DMA moves them beside that.
constexpr std::size_t relayed_bytes = 1 << 20;

std::size_t round_up(std::size_t bytes, std::size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

/// -1 for the host.
int gpu_of([[maybe_unused]] Executor instance) {
#ifdef WEFT_ENABLE_GPU
  if (is_gpu(instance)) return native_device(instance);
#endif
  return -1;
}

PhysicalLayout part_of(PhysicalLayout field, const CellBox& box, int dimensions) {
  for (int d = 0; d < dimensions; ++d) {
    field.data = static_cast<const std::byte*>(field.data) +
                 box.first[d] * field.stride[d] * field.element_size;
    field.extent[d] = box.extent[d];
  }
  return field;
}

/// A box of a field, and where it lies, dense and in the field's order, within the buffers.
struct Part {
  PhysicalLayout scattered, dense;
  std::size_t offset;
};

/// Lays out one message from `end` on, and moves `end` past it.
Parcel lay_out(int rank, const std::vector<CellBox>& boxes, int dimensions,
               const std::vector<PhysicalLayout>& fields, std::vector<Part>& parts,
               std::size_t& end) {
  const std::size_t begin = end = round_up(end, parcel_alignment);
  std::uint64_t hash = 0;
  const auto mix = [&hash](std::size_t word) { hash = (hash + word + 1) * 0x9E3779B97F4A7C15ULL; };
  for (const PhysicalLayout& field : fields) {
    if (field.size() == 0) continue;
    for (const CellBox& box : boxes) {
      const PhysicalLayout scattered = part_of(field, box, dimensions), dense = packed(scattered);
      parts.push_back({scattered, dense, round_up(end, box_alignment)});
      end = parts.back().offset + dense.size() * dense.element_size;
      mix(dense.element_size);
      for (int d = 0; d < dense.rank; ++d)
        if (dense.extent[d] > 1) mix(dense.extent[d]), mix(dense.stride[d]);
    }
  }
  return {rank, begin, end - begin, static_cast<int>(hash >> 49)};  // Every MPI has 15-bit tags.
}

/// The messages of DebugDevice lie in host memory, and leave as soon as this returns.
void run_on_host(const copy::HostBatch& batch, Executor instance) {
#ifndef WEFT_ENABLE_GPU
  if (instance.backend == Backend::Debug) {
    debug::enqueue(instance, [&] { batch.run({}); });
    return debug::wait(instance);
  }
#endif
  batch.run(instance);
}

ParcelBuffers find_buffers(std::size_t bytes, Executor instance, std::span<const Packing> earlier) {
  ParcelBuffers made{Memory::Host, Memory::Host, gpu_of(instance), bytes};
  if (made.device >= 0) {
    made.wire_memory = mpi::is_gpu_aware() ? Memory::Device : Memory::Pinned;
    made.packed_memory = bytes >= relayed_bytes ? Memory::Device : made.wire_memory;
  }
  for (const Packing& other : earlier) {
    const ParcelBuffers& had = other.buffers;
    if (had.device == made.device && had.packed_memory == made.packed_memory &&
        had.wire_memory == made.wire_memory && had.bytes >= bytes)
      return had;
  }
  const auto block = [&](Memory memory) {
    return allocate(memory, instance, "a halo's messages", bytes, 1, parcel_alignment);
  };
  made.packed = block(made.packed_memory);
  made.wire = made.are_apart() ? block(made.wire_memory) : made.packed;
  return made;
}

}  // namespace

Packing::Packing(const std::vector<Link>& links, int own_rank, int dimensions,
                 std::span<const Operand> fields, Executor instance,
                 std::span<const Packing> earlier) {
  for (const Operand& field : fields) fields_.push_back(field.view.layout);
  std::vector<copy::Plan> gathers, scatters;
  std::vector<Part> leaving, coming;
  std::size_t end = 0;
  for (const Link& link : links) {
    if (link.rank != own_rank) {
      out.push_back(lay_out(link.rank, link.out, dimensions, fields_, leaving, end));
      in.push_back(lay_out(link.rank, link.in, dimensions, fields_, coming, end));
      continue;
    }
    for (const PhysicalLayout& field : fields_)
      for (std::size_t n = 0; n < link.in.size() && field.size() > 0; ++n)
        gathers.push_back(copy::make_plan(part_of(field, link.in[n], dimensions),
                                          part_of(field, link.out[n], dimensions)));
  }

  buffers = find_buffers(end, instance, earlier);
  const auto in_buffer = [&](Part part) {
    part.dense.data = static_cast<std::byte*>(allocation_of(buffers.packed).data) + part.offset;
    return part.dense;
  };
  for (const Part& part : leaving)
    gathers.push_back(copy::make_plan(in_buffer(part), part.scattered));
  for (const Part& part : coming)
    scatters.push_back(copy::make_plan(part.scattered, in_buffer(part)));
#ifdef WEFT_ENABLE_GPU
  if (is_gpu(instance)) {
    gpu_pack_ = {gathers, instance};
    gpu_unpack_ = {scatters, instance};
    return;
  }
#endif
  host_pack_ = {gathers, true};
  host_unpack_ = {scatters, false};
}

bool Packing::serves(std::span<const Operand> fields, Executor instance) const {
  const auto same = [](const PhysicalLayout& known, const Operand& given) {
    const PhysicalLayout& field = given.view.layout;
    return known.data == field.data && known.element_size == field.element_size &&
           known.rank == field.rank && std::ranges::equal(known.extent, field.extent) &&
           std::ranges::equal(known.stride, field.stride);
  };
  return buffers.device == gpu_of(instance) &&
         std::equal(fields_.begin(), fields_.end(), fields.begin(), fields.end(), same);
}

void Packing::pack(Executor instance) const {
#ifdef WEFT_ENABLE_GPU
  gpu_pack_.run(instance, "a halo's packing");
#endif
  run_on_host(host_pack_, instance);
}

void Packing::unpack(Executor instance) const {
#ifdef WEFT_ENABLE_GPU
  gpu_unpack_.run(instance, "a halo's unpacking");
#endif
  run_on_host(host_unpack_, instance);
}

}  // namespace weft::detail
