#include <algorithm>
#include <weft/mpi/all_reduce.hpp>

#include "mpi/calls.hpp"
#include "mpi/wire.hpp"

namespace weft::detail {
namespace {

constexpr const char* operation = "mpi::all_reduce";

/// Of one call. It keeps the count within an int, and bounds the temporaries that MPI makes.
constexpr std::size_t most_bytes = std::size_t{1} << 28;

/// MPI passes a user's function nothing but the type, so the Joiner hangs on that, under this key.
int joiner_key() {
  static const int key = [] {
    int made = 0;
    check_mpi(
        MPI_Type_create_keyval(MPI_TYPE_NULL_COPY_FN, MPI_TYPE_NULL_DELETE_FN, &made, nullptr),
        operation);
    return made;
  }();
  return key;
}

void call_joiner(void* earlier, void* later, int* count, MPI_Datatype* type) noexcept {
  const Joiner* joiner = nullptr;
  int found = 0;
  MPI_Type_get_attr(*type, joiner_key(), &joiner, &found);
  joiner->join(joiner->reducer, static_cast<char*>(earlier), static_cast<char*>(later), *count);
}

/// A Joiner in MPI's terms.
class Handles {
 public:
  explicit Handles(const Joiner& joiner) : made_(joiner.operation == MpiOperation::None) {
    if (made_) {
      check_mpi(MPI_Type_contiguous(static_cast<int>(joiner.value_bytes), MPI_BYTE, &type),
                operation);
      check_mpi(MPI_Type_commit(&type), operation);
      check_mpi(MPI_Type_set_attr(type, joiner_key(), const_cast<Joiner*>(&joiner)), operation);
      check_mpi(MPI_Op_create(call_joiner, joiner.commutes ? 1 : 0, &op), operation);
      return;
    }
    const MPI_Op ops[] = {MPI_OP_NULL, MPI_SUM, MPI_PROD, MPI_MIN, MPI_MAX};
    op = ops[static_cast<int>(joiner.operation)];
    const bool wide = joiner.value_bytes == 8;
    type = joiner.floating ? (wide ? MPI_DOUBLE : MPI_FLOAT) : (wide ? MPI_INT64_T : MPI_INT32_T);
  }
  Handles(const Handles&) = delete;
  Handles& operator=(const Handles&) = delete;
  ~Handles() {
    if (made_) MPI_Op_free(&op), MPI_Type_free(&type);
  }

  MPI_Datatype type = MPI_DATATYPE_NULL;
  MPI_Op op = MPI_OP_NULL;

 private:
  bool made_;
};

}  // namespace

void reduce_values(void* values, std::size_t count, const Joiner& joiner, MPI_Comm comm) {
  checked_size(operation, comm);
  const Handles handles(joiner);
  const std::size_t step = std::max<std::size_t>(most_bytes / joiner.value_bytes, 1);
  for (std::size_t first = 0; first < count; first += step)
    check_mpi(MPI_Allreduce(MPI_IN_PLACE, static_cast<char*>(values) + first * joiner.value_bytes,
                            static_cast<int>(std::min(step, count - first)), handles.type,
                            handles.op, comm),
              operation);
}

void reduce_views(const Executor* instance, const Operand& dst, const Operand& src,
                  const Joiner& joiner, MPI_Comm comm, LayoutType order) {
  checked_size(operation, comm);
  require_same_extents(operation, dst.view, src.view);
  require_elements(operation, src.view);
  const Wire wire(operation, instance, dst, order, joiner.operation == MpiOperation::None);
  wire.load(src.view);
  reduce_values(wire.data(), dst.view.layout.size(), joiner, comm);
  wire.store();
}

}  // namespace weft::detail
