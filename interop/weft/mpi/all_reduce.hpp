// Joins values, or Views element by element, over all ranks, with Weft's reducers.
#pragma once

#include <cstring>
#include <weft/mpi/operand.hpp>
#include <weft/policy/reducers.hpp>

namespace weft {
namespace detail {

enum class MpiOperation : char { None, Sum, Prod, Min, Max };

template <class Reducer>
inline constexpr MpiOperation mpi_operation = MpiOperation::None;
template <class T, class Space>
inline constexpr MpiOperation mpi_operation<Sum<T, Space>> = MpiOperation::Sum;
template <class T, class Space>
inline constexpr MpiOperation mpi_operation<Prod<T, Space>> = MpiOperation::Prod;
template <class T, class Space>
inline constexpr MpiOperation mpi_operation<Min<T, Space>> = MpiOperation::Min;
template <class T, class Space>
inline constexpr MpiOperation mpi_operation<Max<T, Space>> = MpiOperation::Max;

/// A reducer as plain data: an operation and a type of MPI's own, or else a function.
struct Joiner {
  std::size_t value_bytes;
  MpiOperation operation = MpiOperation::None;
  bool floating = false;

  /// Joins each of the later values to an earlier one, and puts the result in its place.
  void (*join)(const void* reducer, const char* earlier, char* later, int count) = nullptr;
  const void* reducer = nullptr;
  bool commutes = false;
};

template <class Reducer>
void join_values(const void* reducer, const char* earlier, char* later, int count) {
  // MPI's buffers need not be aligned for the type.
  typename Reducer::value_type a, b;
  for (; count > 0; --count, earlier += sizeof(a), later += sizeof(a)) {
    std::memcpy(static_cast<void*>(&a), earlier, sizeof(a));
    std::memcpy(static_cast<void*>(&b), later, sizeof(a));
    static_cast<const Reducer*>(reducer)->join(a, b);
    std::memcpy(later, &a, sizeof(a));
  }
}

template <class Reducer>
Joiner joiner_of(const Reducer& reducer) {
  using T = typename Reducer::value_type;
  static_assert(std::is_trivially_copyable_v<T>,
                "all_reduce: only values that are trivially copyable can go to another process");
  // MPICH 4.0 compares unsigned numbers as if they had signs, so those take our own join.
  if constexpr (mpi_operation<Reducer> != MpiOperation::None && std::is_signed_v<T> &&
                (sizeof(T) == 4 || sizeof(T) == 8))
    return {sizeof(T), mpi_operation<Reducer>, std::is_floating_point_v<T>};
  else
    return {.value_bytes = sizeof(T),
            .join = join_values<Reducer>,
            .reducer = &reducer,
            .commutes = takes_any_order<Reducer>};
}

/// In place, in memory that MPI reaches.
void reduce_values(void* values, std::size_t count, const Joiner& joiner, MPI_Comm comm);

void reduce_views(const Executor* instance, const Operand& dst, const Operand& src,
                  const Joiner& joiner, MPI_Comm comm, LayoutType order);

template <template <class...> class Reducer, class Dst, class Src>
void reduce_views(const Executor* instance, const Dst& dst, const Src& src, MPI_Comm comm,
                  LayoutType order) {
  using T = typename Src::non_const_value_type;
  static_assert(std::is_same_v<typename Dst::non_const_value_type, T>,
                "all_reduce: the Views' value types differ");
  static_assert(Dst::dimension::rank == Src::dimension::rank, "all_reduce: the ranks differ");
  T unused{};
  const Reducer<T> reducer(unused);
  reduce_views(instance, written_by_mpi(dst), read_by_mpi(src), joiner_of(reducer), comm, order);
}

}  // namespace detail

namespace mpi {

/// The values of all ranks, joined by Sum, Max, LAnd or the like. A ReproducibleSum keeps its
/// promise: the result does not depend on how the terms were dealt to the ranks.
template <template <class...> class Reducer = Sum, class T>
requires(!is_view_v<T> && !is_reducer_v<T>) [[nodiscard]] T
    all_reduce(T value, MPI_Comm comm = MPI_COMM_WORLD) {
  const Reducer<T> reducer(value);
  detail::reduce_values(&value, 1, detail::joiner_of(reducer), comm);
  return value;
}

/// Joins, in place, the results of a reducer such as MinLoc(result), or one of your own. Yours
/// meets the values in the order of the ranks.
template <class Reducer>
requires is_reducer_v<Reducer>
void all_reduce(const Reducer& reducer, MPI_Comm comm = MPI_COMM_WORLD) {
  detail::Operand result = detail::written_by_mpi(reducer.view());
  if constexpr (requires { reducer.references_scalar(); })
    if (reducer.references_scalar()) result.view.memory = detail::Memory::Host;
  detail::reduce_views(nullptr, result, result, detail::joiner_of(reducer), comm, default_order);
}

// These wait as a message does, and return when the result is in place.
// Requires: all ranks give equal extents, and one `order`.

/// Ensures: dst(i...) is the join of src(i...) over all ranks, whatever the layouts and spaces.
template <template <class...> class Reducer = Sum, detail::AnyView Dst, detail::AnyView Src>
void all_reduce(const Dst& dst, const Src& src, MPI_Comm comm = MPI_COMM_WORLD,
                LayoutType order = default_order) {
  detail::reduce_views<Reducer>(nullptr, dst, src, comm, order);
}
template <template <class...> class Reducer = Sum, detail::Instance Space, detail::AnyView Dst,
          detail::AnyView Src>
void all_reduce(const Space& space, const Dst& dst, const Src& src, MPI_Comm comm = MPI_COMM_WORLD,
                LayoutType order = default_order) {
  detail::reduce_views<Reducer>(detail::EngineOrder(space), dst, src, comm, order);
}

/// In place.
template <template <class...> class Reducer = Sum, detail::AnyView V>
void all_reduce(const V& view, MPI_Comm comm = MPI_COMM_WORLD, LayoutType order = default_order) {
  all_reduce<Reducer>(view, view, comm, order);
}
template <template <class...> class Reducer = Sum, detail::Instance Space, detail::AnyView V>
void all_reduce(const Space& space, const V& view, MPI_Comm comm = MPI_COMM_WORLD,
                LayoutType order = default_order) {
  all_reduce<Reducer>(space, view, view, comm, order);
}

}  // namespace mpi
}  // namespace weft
