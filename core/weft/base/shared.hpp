// Reference counting that costs nothing in kernels.
#pragma once

#include <cstdint>
#include <weft/base/debug_place.hpp>
#include <weft/base/macros.hpp>

namespace weft::detail {

/// The head of every shared record: an allocation or a GPU queue.
struct Counted {
  int owners = 1;
  const char* label = "";
  void (*destroy)(Counted*) noexcept = nullptr;
};

/// A pointer to a Counted that either owns a share of it or only borrows it. Nothing is counted
/// on a GPU, or in a body on DebugDevice.
class Shared {
 public:
  Shared() = default;
  /// Takes over one share that the caller holds.
  explicit Shared(Counted* record) : bits_(reinterpret_cast<std::uintptr_t>(record)) {}
  WEFT_FORCEINLINE_FUNCTION Shared(const Shared& other) noexcept : bits_(other.bits_) { retain(); }
  WEFT_FORCEINLINE_FUNCTION Shared(Shared&& other) noexcept : bits_(other.bits_) {
    other.bits_ = moved;
  }
  // By value, so the old record goes last: it may hold the source, as in a View of Views.
  WEFT_FORCEINLINE_FUNCTION Shared& operator=(Shared other) noexcept {
    const std::uintptr_t old = bits_;
    bits_ = other.bits_;
    other.bits_ = old;
    return *this;
  }
  WEFT_FORCEINLINE_FUNCTION ~Shared() {
#ifndef WEFT_ON_DEVICE
    if (owns()) release(record());
#endif
  }

  /// A pointer that owns nothing, as do all its copies. `on_gpu` says that kernels can read it.
  WEFT_FUNCTION static Shared borrow(const Counted* record, bool on_gpu = false) {
    Shared result;
    result.bits_ = reinterpret_cast<std::uintptr_t>(record) | borrowed | (on_gpu ? readable : 0);
    return result;
  }

  WEFT_FUNCTION Counted* record() const {
    return reinterpret_cast<Counted*>(bits_ & ~(borrowed | readable));  // NOLINT(*-int-to-ptr)
  }
  WEFT_FUNCTION bool is_borrowed() const { return (bits_ & borrowed) != 0; }
  /// Whether a move has taken what it held.
  WEFT_FUNCTION constexpr bool was_moved() const { return bits_ == moved; }

  /// The record's label; empty where there is no record, or the caller cannot reach it.
  WEFT_FUNCTION const char* label() const {
    WEFT_IF_ON_DEVICE((if ((bits_ & readable) == 0) return "";))
    return record() != nullptr ? record()->label : "";
  }

  WEFT_FUNCTION int use_count() const {
#ifdef WEFT_ON_DEVICE
    return 0;
#else
    return record() != nullptr ? __atomic_load_n(&record()->owners, __ATOMIC_RELAXED) : 0;
#endif
  }

 private:
  static constexpr std::uintptr_t borrowed = 1, readable = 2, moved = borrowed | readable;

  __attribute__((always_inline)) bool owns() const {
    return bits_ != 0 && !is_borrowed() && !in_debug_body();
  }
  WEFT_FORCEINLINE_FUNCTION void retain() const {
    WEFT_IF_ON_HOST((if (owns()) __atomic_fetch_add(&record()->owners, 1, __ATOMIC_RELAXED);))
  }
  static void release(Counted* record) noexcept;

  std::uintptr_t bits_ = 0;
};

}  // namespace weft::detail
