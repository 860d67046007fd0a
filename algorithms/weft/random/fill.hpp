// fill_random, for anything that has a PhysicalLayout, and for a DynamicView.
#pragma once

#include <weft/dynamic_view.hpp>
#include <weft/random/hashed.hpp>
#include <weft/random/philox.hpp>
#include <weft/random/pool.hpp>
#include <weft/random/rand.hpp>
#include <weft/random/walk.hpp>

namespace weft {
namespace detail {

[[noreturn]] void throw_bad_range(const std::string& label, const std::string& start,
                                  const std::string& end);

/// Each element is the first draw of the stream with its number.
template <class T>
struct PhiloxDrawer {
  Philox first;
  T start, end;

  WEFT_FUNCTION PhiloxDrawer of_chunk(std::int64_t /*chunk*/) const { return *this; }
  WEFT_FORCEINLINE_FUNCTION T operator()(std::uint64_t number) const {
    Philox own = first.stream(number);
    return rand<Philox, T>::draw(own, start, end);
  }
};

/// The elements take the draws of one generator in turn.
template <class T, class G>
struct StreamDrawer {
  G generator;
  T start, end;

  WEFT_FORCEINLINE_FUNCTION T operator()(std::uint64_t /*number*/) {
    return rand<G, T>::draw(generator, start, end);
  }
};

template <class T, class G>
struct StreamForEachChunk {
  std::uint64_t key;
  T start, end;

  WEFT_FUNCTION StreamDrawer<T, G> of_chunk(std::int64_t chunk) const {
    return {G(split_mix(key, chunk)), start, end};
  }
};

/// The elements take the draws of one of the pool's states, as they do in Kokkos on one thread.
template <class T, class Pool>
struct FillInOrder {
  T* data;
  FillWalk walk;
  Pool pool;
  T start, end;

  void operator()(std::int64_t /*only*/) const {
    StreamDrawer<T, typename Pool::generator_type> drawer{pool.get_state(), start, end};
    fill_steps(data, walk, 0, walk.count, drawer);
    pool.free_state(drawer.generator);
  }
};

template <class Space, class T>
void fill_from(const Space& space, T* data, const PhysicalLayout& layout, const Philox& first,
               const T& start, const T& end) {
  fill_chunks(space, data, layout, PhiloxDrawer<T>{first, start, end});
}

template <class Space, class T, class Lent>
void fill_from(const Space& space, T* data, const PhysicalLayout& layout,
               const RandomPool<Lent>& pool, const T& start, const T& end) {
  if constexpr (!runs_on_accelerator<Space> && !runs_on_accelerator<RandomPool<Lent>>) {
    if (detail::concurrency(executor_of(space)) == 1) {
      const FillWalk walk = plan_fill(layout, FillOrder::Number);
      return for_each_element("weft::fill_random", space, 1,
                              FillInOrder<T, RandomPool<Lent>>{data, walk, pool, start, end});
    }
  }
  const std::uint64_t key = pool.next_fill_key();
  if constexpr (DrawsByHash<T> && std::is_base_of_v<BuiltinRand<Lent, T>, rand<Lent, T>>) {
    if (std::is_integral_v<T> || weft::isfinite(end - start))
      return fill_chunks(space, data, layout, HashedDrawer<T>{key, start, end});
  }
  fill_chunks(space, data, layout, StreamForEachChunk<T, Lent>{key, start, end});
}

template <class V, class T>
void require_drawable(const V& view, const T& start, const T& end) {
  if constexpr (std::is_integral_v<T>) {
    if (end < start) throw_bad_range(view.label(), std::to_string(start), std::to_string(end));
  } else if constexpr (std::is_floating_point_v<T> || Half<T>) {
    if (!weft::isfinite(start) || !weft::isfinite(end))
      throw_bad_range(view.label(), std::to_string(start), std::to_string(end));
  } else if constexpr (requires { weft::isfinite(start.imag()); }) {
    detail::require_drawable(view, start.real(), end.real());
    detail::require_drawable(view, start.imag(), end.imag());
  }
}

template <class V>
concept Fillable = requires(const V& view) {
  view.data();
  typename V::memory_space;
};

}  // namespace detail

/// Sets each element to a draw from [start, end). `source` is a pool or a Philox.
/// Ensures, for a Philox: the element with number n, counted with the last index fastest, is the
/// first draw of source.stream(n).
/// Throws Error, and changes nothing, if a bound is not finite, or an integer range is reversed.
template <detail::Instance Space, detail::Fillable V, class Source>
void fill_random(const Space& space, const V& view, const Source& source,
                 const typename V::value_type& start, const typename V::value_type& end) {
  static_assert(!std::is_const_v<typename V::value_type>,
                "fill_random: the View's elements are const");
  static_assert(SpaceAccessibility<Space, typename V::memory_space>::accessible,
                "fill_random: this execution space cannot access the View's memory");
  detail::require_drawable(view, start, end);
  if constexpr (detail::lies_in_chunks<V>) {
    const View<typename V::value_type*, typename Space::memory_space> row(
        weft::view_alloc(space, WithoutInitializing, "weft::fill_random"), view.size());
    weft::fill_random(space, row, source, start, end);
    weft::deep_copy(space, view, row);
  } else if constexpr (std::is_convertible_v<V, PhysicalLayout>) {
    detail::fill_from(space, view.data(), view, source, start, end);
  } else {
    detail::fill_from(space, view.data(), PhysicalLayout(view), source, start, end);
  }
}
template <detail::Instance Space, detail::Fillable V, class Source>
void fill_random(const Space& space, const V& view, const Source& source,
                 const typename V::value_type& end) {
  weft::fill_random(space, view, source, typename V::value_type(0), end);
}

/// With no instance, it runs in the View's execution space, and waits for all work before and
/// after.
template <detail::Fillable V, class Source>
void fill_random(const V& view, const Source& source, const typename V::value_type& start,
                 const typename V::value_type& end) {
  detail::fence_all();
  weft::fill_random(detail::instance_for(view), view, source, start, end);
  detail::fence_all();
}
template <detail::Fillable V, class Source>
void fill_random(const V& view, const Source& source, const typename V::value_type& end) {
  weft::fill_random(view, source, typename V::value_type(0), end);
}

}  // namespace weft
