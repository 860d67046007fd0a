// A halo exchange from start to finish: its checks, and the packings that it keeps.
#include <algorithm>
#include <utility>
#include <weft/mpi/halo.hpp>

#include "fail.hpp"
#include "mpi/courier.hpp"
#include "mpi/wire.hpp"

namespace weft {
namespace detail {
namespace {

constexpr const char* operation = "mpi::HaloExchange";

/// Sets of fields that take turns, as two do that are swapped each step, are laid out only once.
constexpr std::size_t most_packings = 32;

const std::vector<int>& checked_widths(const mpi::CartesianGrid& grid,
                                       const std::vector<int>& widths) {
  checked_size(operation, grid.comm());
  if (std::ssize(widths) != grid.dimensions())
    fail(operation, ": ", widths.size(), " widths were given for ", grid.dimensions(), " axes");
  for (const int width : widths)
    if (width < 0) fail(operation, ": a width cannot be ", width);
  return widths;
}

/// The instance that was given, or else the default one of the fields' memory.
Executor instance_for(const Executor* given, std::span<const Operand> fields) {
  const auto on_gpu = std::find_if(fields.begin(), fields.end(), [](const Operand& field) {
    return lives_on_gpu(field.view.memory);
  });
  const Executor instance = given != nullptr         ? *given
                            : on_gpu != fields.end() ? gpu_near(nullptr, on_gpu->view)
                                                     : default_host;
  const bool is_queued = is_accelerator(instance.backend);
  for (const auto& [view, owner] : fields) {
    if (!can_access(instance.backend, view.memory))
      fail(operation, ": the exchange runs on ", is_queued ? "a GPU" : "the host",
           ", which cannot reach the field ", quote(view.label));
    if (view.memory == Memory::Device && view.layout.data != nullptr &&
        gpu_near(&instance, view).queue != instance.queue)
      fail(operation, ": the field ", quote(view.label), " is on another GPU than the exchange");
    if (given == nullptr && !is_queued && view.memory == Memory::Pinned) fence_all();
  }
  return instance;
}

}  // namespace

class Halo {
 public:
  Halo(const mpi::CartesianGrid& grid, const std::vector<int>& widths, bool corners)
      : grid_(grid),
        widths_(checked_widths(grid, widths)),
        links_(halo_links(grid, widths, corners)),
        courier_(grid.comm()) {}
  Halo(const Halo&) = delete;
  Halo& operator=(const Halo&) = delete;
  ~Halo() {
    if (packing_ != nullptr) finish_or_give_up([&] { finish(); }, [&] { courier_.give_up(); });
  }

  /// Takes the fields out of the list.
  void start(const Executor* given, std::vector<Operand>& fields) {
    if (packing_ != nullptr)
      fail(operation, ": the exchange of ", labels(), " must finish before another starts");
    if (fields.empty()) fail(operation, ": start was given no field");
    require_mpi();
    const Executor instance = instance_for(given, fields);
    if (instance.backend != instance_.backend || instance.queue != instance_.queue) {
      fence(instance_);  // Its unpacking may still read the buffers.
      queue_ = keep_queue(instance);
    }
    instance_ = instance;
    Packing& packing = packing_for(fields);
    courier_.start(packing, instance);
    packing_ = &packing;
    fields_.swap(fields);
  }

  bool progress() {
    require_mpi();
    return packing_ == nullptr || advance(false);
  }

  void finish() {
    if (packing_ == nullptr) fail(operation, ": finish was called with no exchange started");
    require_mpi();
    advance(true);
    Packing& packing = *std::exchange(packing_, nullptr);
    if (const auto misfit = courier_.misfit())
      fail(operation, ": what rank ", misfit->rank, " sent does not fit ", labels(),
           "; all ranks must give the same widths and corners, and fields in one order, with the "
           "same element sizes, components and order of axes");
    packing.has_fitted = true;
    packing.unpack(instance_);
    fields_.clear();
  }

 private:
  void require_mpi() const { checked_size(operation, grid_.comm()); }

  bool advance(bool waits) {
    const bool done = courier_.advance(waits);
    if (const auto misfit = courier_.misfit(); misfit && misfit->overran)
      abort_for_overrun(operation, labels(), misfit->rank);
    return done;
  }

  std::string labels() const {
    std::string text;
    for (const Operand& field : fields_)
      text += (text.empty() ? "" : ", ") + quote(field.view.label);
    return text;
  }

  void check_field(const ViewInfo& field) const {
    require_elements(operation, field);
    if (field.layout.rank < grid_.dimensions())
      fail(operation, ": the field ", quote(field.label), " has ", field.layout.rank,
           " axes, but the grid has ", grid_.dimensions());
    for (int d = 0; d < grid_.dimensions(); ++d) {
      const std::size_t wanted = grid_.extent(d) + 2 * std::int64_t{widths_[d]};
      if (field.layout.extent[d] != wanted)
        fail(operation, ": axis ", d, " of the field ", quote(field.label), " has ",
             field.layout.extent[d], " cells, but a block of ", grid_.extent(d),
             " with a halo of width ", widths_[d], " needs ", wanted);
    }
  }

  Packing& packing_for(std::span<const Operand> fields) {
    for (Packing& known : packings_)
      if (known.serves(fields, instance_)) return known;
    for (const Operand& field : fields) check_field(field.view);
    Packing made(links_, mpi::rank(grid_.comm()), grid_.dimensions(), fields, instance_, packings_);
    if (packings_.size() == most_packings) packings_.erase(packings_.begin());
    return packings_.emplace_back(std::move(made));
  }

  mpi::CartesianGrid grid_;
  std::vector<int> widths_;
  std::vector<Link> links_;
  std::vector<Packing> packings_;
  Courier courier_;

  // Of the latest exchange. The packing is null once it has finished.
  Packing* packing_ = nullptr;
  std::vector<Operand> fields_;
  Executor instance_;
  Shared queue_;
};

}  // namespace detail

namespace mpi {

HaloExchange::HaloExchange(const CartesianGrid& grid, const std::vector<int>& widths,
                           Corners corners)
    : halo_(std::make_unique<detail::Halo>(grid, widths, corners == Corners::Yes)) {}
HaloExchange::HaloExchange(HaloExchange&& other) noexcept = default;
HaloExchange& HaloExchange::operator=(HaloExchange&& other) noexcept = default;
HaloExchange::~HaloExchange() = default;

void HaloExchange::start_given(const detail::Executor* instance) {
  halo_->start(instance, given_);
  given_.clear();
}

bool HaloExchange::progress() { return halo_->progress(); }
void HaloExchange::finish() { halo_->finish(); }

}  // namespace mpi
}  // namespace weft
