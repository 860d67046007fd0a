// Pools of random number generators, and fill_random.
#pragma once

#include <Kokkos_Core.hpp>
#include <weft/random.hpp>

namespace Kokkos {

using weft::fill_random;
using weft::Random_XorShift1024, weft::Random_XorShift1024_Pool;
using weft::Random_XorShift64, weft::Random_XorShift64_Pool;

/// Programs specialise this for their own types, and Weft's trait then forwards to it.
template <class Generator, class T>
struct rand : weft::detail::BuiltinRand<Generator, T> {
  using unspecialised_for = T;
};

namespace Impl {
template <class Generator, class T>
concept KeepsDefaultRand = std::is_same_v<typename rand<Generator, T>::unspecialised_for, T>;
}

}  // namespace Kokkos

template <class Generator, class T>
requires(!Kokkos::Impl::KeepsDefaultRand<Generator, T>)  //
    struct weft::rand<Generator, T> : Kokkos::rand<Generator, T> {
};
