// How memory traits change the access to one element.
#pragma once

#include <type_traits>
#include <weft/base/atomic_ref.hpp>
#include <weft/space/scratch_space.hpp>

namespace weft::detail {

template <class T, bool Restrict>
struct Pointer {
  T* value = nullptr;
};
template <class T>
struct Pointer<T, true> {
  T* WEFT_RESTRICT value = nullptr;
};

template <class Traits>
struct Accessor {
  using T = typename Traits::value_type;

  // Members of a class template, so that T may be incomplete where a View of it is declared.
  static constexpr bool read_only_path() {
    if constexpr (std::is_const_v<T> && Traits::memory_traits::is_random_access &&
                  Traits::memory_space::memory == Memory::Device &&
                  !is_scratch<typename Traits::memory_space>) {
      return std::is_trivially_copyable_v<T> && alignof(T) == sizeof(T) &&
             (sizeof(T) == 4 || sizeof(T) == 8 || sizeof(T) == 16);
    } else {
      return false;
    }
  }
  static constexpr bool by_value = read_only_path();

  using reference = std::conditional_t<Traits::memory_traits::is_atomic, AtomicRef<T>,
                                       std::conditional_t<by_value, std::remove_const_t<T>, T&>>;

  WEFT_FORCEINLINE_FUNCTION static reference at(T* address) {
    if constexpr (Traits::memory_traits::is_atomic) {
      return reference(address);
#ifdef WEFT_ON_DEVICE
    } else if constexpr (by_value && std::is_floating_point_v<T>) {
      return __ldg(address);
    } else if constexpr (by_value) {
      using Word = std::conditional_t<sizeof(T) == 4, int,
                                      std::conditional_t<sizeof(T) == 8, long long, int4>>;
      const Word word = __ldg(reinterpret_cast<const Word*>(address));
      struct {
        unsigned char bytes[sizeof(T)];
      } plain;  // HIP's vector types are not trivially copyable, as a bit cast needs.
      __builtin_memcpy(&plain, static_cast<const void*>(&word), sizeof(T));
      return __builtin_bit_cast(reference, plain);
#endif
    } else {
      return *address;
    }
  }
};

}  // namespace weft::detail
