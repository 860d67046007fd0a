// view_alloc: the options of a View's allocation.
#pragma once

#include <string>
#include <type_traits>
#include <weft/view/traits.hpp>

namespace weft {

struct WithoutInitializing_t {};
struct AllowPadding_t {};
struct SequentialHostInit_t {};

/// Neither constructs nor destroys the elements.
inline constexpr WithoutInitializing_t WithoutInitializing{};
/// Lets long rows start on cache lines.
inline constexpr AllowPadding_t AllowPadding{};
/// Constructs and destroys the elements on the calling thread, in order.
inline constexpr SequentialHostInit_t SequentialHostInit{};

namespace detail {

template <class T>
concept Text = std::is_convertible_v<const T&, std::string> && !std::is_null_pointer_v<T>;

struct NoSpace {};

template <class ExecutionSpace = NoSpace, class MemorySpace = NoSpace, bool Initialize = true,
          bool Pad = false, bool Sequential = false>
struct AllocOptions {
  using execution_space = ExecutionSpace;
  using memory_space = MemorySpace;
  static constexpr bool has_instance = !std::is_same_v<ExecutionSpace, NoSpace>;
  static constexpr bool has_memory_space = !std::is_same_v<MemorySpace, NoSpace>;
  static constexpr bool initialize = Initialize, pad = Pad, sequential = Sequential;

  std::string label;
  ExecutionSpace instance{};
};

template <class T>
inline constexpr bool is_alloc_options = false;
template <class E, class M, bool I, bool P, bool S>
inline constexpr bool is_alloc_options<AllocOptions<E, M, I, P, S>> = true;

/// The base of an option that changes nothing.
struct IgnoredOption {};

template <class T>
inline constexpr bool is_alloc_flag =
    std::is_same_v<T, WithoutInitializing_t> || std::is_same_v<T, AllowPadding_t> ||
    std::is_same_v<T, SequentialHostInit_t> ||
    std::is_convertible_v<const T*, const IgnoredOption*>;

}  // namespace detail

/// Takes, in any order: a label, the flags above, a memory space, and an execution space instance.
/// With an instance, initialisation is ordered on it and not waited for.
template <class... Args>
auto view_alloc(const Args&... args) {
  static_assert(((detail::Text<Args> || detail::is_alloc_flag<Args> || is_execution_space_v<Args> ||
                  is_memory_space_v<Args>)&&...),
                "view_alloc takes a label, spaces, WithoutInitializing, AllowPadding and "
                "SequentialHostInit");
  detail::AllocOptions<typename detail::Find<is_execution_space, detail::NoSpace, Args...>::type,
                       typename detail::Find<is_memory_space, detail::NoSpace, Args...>::type,
                       !(std::is_same_v<Args, WithoutInitializing_t> || ...),
                       (std::is_same_v<Args, AllowPadding_t> || ...),
                       (std::is_same_v<Args, SequentialHostInit_t> || ...)>
      options;
  [[maybe_unused]] const auto take = [&]<class Arg>(const Arg& arg) {
    if constexpr (detail::Text<Arg>) options.label = arg;
    if constexpr (is_execution_space_v<Arg>) options.instance = arg;
  };
  (take(args), ...);
  return options;
}

/// The pointer itself, for code that passes either this or view_alloc(...) to a constructor.
template <class T>
WEFT_FUNCTION T* view_wrap(T* pointer) {
  return pointer;
}

}  // namespace weft
