// Lets argument-dependent lookup on Weft's types find what a program adds to namespace Kokkos.
#pragma once

namespace Kokkos {

/// An empty base. It is there with or without the drop-in, so that a type is the same in every
/// file; each class has its own, so that none needs an address.
template <class Derived>
struct WeftAssociated {};

}  // namespace Kokkos
