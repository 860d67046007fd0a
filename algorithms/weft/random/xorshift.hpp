// Vigna's xorshift64* and xorshift1024* generators (arXiv:1402.6246).
#pragma once

#include <weft/random/generator.hpp>

namespace weft {
namespace detail {

/// The output at `position` of SplitMix64 from `key`. Different positions give different words.
WEFT_FORCEINLINE_FUNCTION std::uint64_t split_mix(std::uint64_t key, std::uint64_t position) {
  std::uint64_t x = key + position * 0x9E3779B97F4A7C15;
  x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
  x = (x ^ x >> 27) * 0x94D049BB133111EB;
  return x ^ x >> 31;
}

/// Which bits of the published output a generator hands out. It follows Kokkos, so that a seed
/// gives the same numbers.
template <class Self>
struct XorShiftOutput {
  WEFT_FORCEINLINE_FUNCTION std::uint32_t next32() {
    return static_cast<std::uint32_t>(static_cast<Self*>(this)->step() >> 16);
  }
  WEFT_FORCEINLINE_FUNCTION std::uint64_t next64() { return static_cast<Self*>(this)->step() - 1; }
};

struct XorShift64 : XorShiftOutput<XorShift64> {
  std::uint64_t word[1];

  /// Zero would stay zero for ever, so it stands for the state that Kokkos takes in its place.
  WEFT_FORCEINLINE_FUNCTION static XorShift64 from(std::uint64_t seed) {
    return {{}, {seed != 0 ? seed : 1318319}};
  }
  WEFT_FORCEINLINE_FUNCTION std::uint64_t step() {
    std::uint64_t& x = word[0];
    x ^= x >> 12;
    x ^= x << 25;
    x ^= x >> 27;
    return x * 2685821657736338717;
  }
};

struct XorShift1024 : XorShiftOutput<XorShift1024> {
  std::uint64_t word[16];
  unsigned position;

  WEFT_FORCEINLINE_FUNCTION static XorShift1024 from(std::uint64_t seed) {
    XorShift1024 engine{};
    for (int i = 0; i < 16; ++i) engine.word[i] = split_mix(seed, i);
    return engine;
  }
  WEFT_FORCEINLINE_FUNCTION std::uint64_t step() {
    const std::uint64_t last = word[position];
    position = (position + 1) % 16;
    const std::uint64_t oldest = word[position] ^ word[position] << 31;
    word[position] = oldest ^ oldest >> 11 ^ last ^ last >> 30;
    return word[position] * 1181783497276652981;
  }
};

template <class Lent>
class RandomPool;

/// A generator of a pool, or one of its own. `index` is the state that free_state writes to.
template <class Engine, class DeviceType>
class PoolGenerator : public Generator<Engine> {
 public:
  using device_type = DeviceType;
  using engine_type = Engine;

  WEFT_FUNCTION PoolGenerator(std::uint64_t seed, std::int64_t index = -1)
      : PoolGenerator(Engine::from(seed), index) {}
  WEFT_FUNCTION PoolGenerator(const Engine& engine, std::int64_t index)
      : Generator<Engine>(engine), index_(index) {}

 private:
  template <class>
  friend class RandomPool;
  std::int64_t index_;
};

}  // namespace detail

/// Its period is 2^64 - 1.
template <class DeviceType>
class Random_XorShift64 : public detail::PoolGenerator<detail::XorShift64, DeviceType> {
 public:
  using detail::PoolGenerator<detail::XorShift64, DeviceType>::PoolGenerator;
};

/// Its period is 2^1024 - 1.
template <class DeviceType>
class Random_XorShift1024 : public detail::PoolGenerator<detail::XorShift1024, DeviceType> {
 public:
  using detail::PoolGenerator<detail::XorShift1024, DeviceType>::PoolGenerator;
};

}  // namespace weft
