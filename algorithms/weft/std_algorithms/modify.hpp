// The algorithms that write each element of a range.
#pragma once

#include <weft/std_algorithms/ranges.hpp>

namespace weft::detail::standard {

/// out[i] = terms[i] for each i < n. Gives the end of what it wrote.
WEFT_FUNCTION auto write(const auto& where, Index n, const auto& terms, auto out) {
  standard::require_room(where, out, n);
  where.each(n, standard::map(Assign(), out.first, terms));
  return out.first + n;
}

/// The d with &out[i] == &in[i + d] for all i, if the n elements of each overlap like that.
template <class In, class Out>
WEFT_FUNCTION Maybe<Index> displacement(In in, Out out, Index n) {
  using T = ValueOf<In>;
  if constexpr (std::is_same_v<TermOf<Out>, T&> && std::is_lvalue_reference_v<TermOf<In>>) {
    if (n < 2) return {};
    const auto bytes = [](const T& from, const T& to) {
      return reinterpret_cast<std::intptr_t>(__builtin_addressof(to)) -
             reinterpret_cast<std::intptr_t>(__builtin_addressof(from));
    };
    const Index step = bytes(in[0], in[1]), gap = bytes(in[0], out[0]);
    if (step == 0 || step != bytes(out[0], out[1]) || gap % step != 0) return {};
    return {gap / step, -n < gap / step && gap / step < n};
  } else {
    return {};
  }
}

/// As write, for terms that read `in`, which `out` may overlap.
WEFT_FUNCTION auto transfer(const auto& where, auto in, const auto& terms, auto out) {
  standard::require_room(where, out, in.size);
  const Maybe<Index> shift = standard::displacement(in.first, out.first, in.size);
  if constexpr (std::is_constructible_v<ValueOf<decltype(out.first)>, decltype(terms[0])>) {
    if (shift.is_set) {
      where.slide(in.size, terms, out.first, shift.value >= 0);
      return out.first + in.size;
    }
  }
  return standard::write(where, in.size, terms, out);
}

/// The last n elements of a View, or the n before an iterator.
WEFT_FUNCTION auto tail(const auto& where, auto range, Index n) {
  standard::require_room(where, range, n);
  range.first += (range.given == Given::AsView ? range.size : 0) - n;
  range.size = n;
  return range;
}

WEFT_FUNCTION auto copy(const auto& where, auto in, auto out) {
  return standard::transfer(where, in, in.first, out);
}
WEFT_FUNCTION auto copy_n(const auto& where, auto in, Index n, auto out) {
  return standard::copy(where, standard::head(where, in, n), out);
}
WEFT_FUNCTION auto copy_backward(const auto& where, auto in, auto out) {
  return standard::copy(where, in, standard::tail(where, out, in.size)) - in.size;
}
WEFT_FUNCTION auto move(const auto& where, auto in, auto out) {
  return standard::transfer(where, in, standard::moved(in.first), out);
}
WEFT_FUNCTION auto move_backward(const auto& where, auto in, auto out) {
  return standard::move(where, in, standard::tail(where, out, in.size)) - in.size;
}
WEFT_FUNCTION auto reverse_copy(const auto& where, auto in, auto out) {
  return standard::write(where, in.size, standard::backwards(in.first, in.size), out);
}

template <class F>
struct Discarding {
  F f;
  template <class T>
  WEFT_FUNCTION void operator()(T&& element) const {
    static_cast<void>(f(static_cast<T&&>(element)));
  }
};

template <class F>
WEFT_FUNCTION void for_each(const auto& where, auto in, F f) {
  where.each(in.size, standard::map(Discarding<F>{f}, in.first));
}
WEFT_FUNCTION auto for_each_n(const auto& where, auto in, Index n, auto f) {
  in = standard::head(where, in, n);
  standard::for_each(where, in, f);
  return in.first + in.size;
}

WEFT_FUNCTION auto fill_n(const auto& where, auto out, Index n, auto value) {
  return standard::write(where, n > 0 ? n : 0, standard::repeat(value), out);
}
WEFT_FUNCTION void fill(const auto& where, auto out, auto value) {
  standard::fill_n(where, out, out.size, value);
}
WEFT_FUNCTION auto generate_n(const auto& where, auto out, Index n, auto make) {
  return standard::write(where, n > 0 ? n : 0, standard::map(make), out);
}
WEFT_FUNCTION void generate(const auto& where, auto out, auto make) {
  standard::generate_n(where, out, out.size, make);
}

WEFT_FUNCTION auto transform(const auto& where, auto in, auto out, auto f) {
  return standard::write(where, in.size, standard::map(f, in.first), out);
}
WEFT_FUNCTION auto transform(const auto& where, auto a, auto b, auto out, auto f) {
  standard::require_room(where, b, a.size);
  return standard::write(where, a.size, standard::map(f, a.first, b.first), out);
}

struct Minus {
  template <class T>
  WEFT_FUNCTION auto operator()(const T& a, const T& b) const -> decltype(a - b) {
    return a - b;
  }
};

template <class T, class It, class Op>
struct Differences {
  It it;
  Op op;
  WEFT_FUNCTION T operator[](Index i) const {
    return i == 0 ? static_cast<T>(it[0]) : static_cast<T>(op(it[i], it[i - 1]));
  }
};

template <class It, class Out, class Op = Minus>
WEFT_FUNCTION Out adjacent_difference(const auto& where, Range<It> in, Range<Out> out, Op op = {}) {
  return standard::transfer(where, in, Differences<ValueOf<Out>, It, Op>{in.first, op}, out);
}

/// Gives `to` the value if `chosen`, or else what follows the value, if anything does.
struct Replace {
  WEFT_FUNCTION void operator()(auto& to, const auto& chosen, const auto& value,
                                const auto&... otherwise) const {
    if (chosen)
      to = value;
    else
      (static_cast<void>(to = otherwise), ...);
  }
};

WEFT_FUNCTION void replace_if(const auto& where, auto in, auto test, auto value) {
  where.each(in.size, standard::map(Replace(), in.first, standard::map(test, in.first),
                                    standard::repeat(value)));
}
WEFT_FUNCTION void replace(const auto& where, auto in, auto old, auto value) {
  standard::replace_if(where, in, standard::is(old), value);
}
WEFT_FUNCTION auto replace_copy_if(const auto& where, auto in, auto out, auto test, auto value) {
  standard::require_room(where, out, in.size);
  where.each(in.size, standard::map(Replace(), out.first, standard::map(test, in.first),
                                    standard::repeat(value), in.first));
  return out.first + in.size;
}
WEFT_FUNCTION auto replace_copy(const auto& where, auto in, auto out, auto old, auto value) {
  return standard::replace_copy_if(where, in, out, standard::is(old), value);
}

}  // namespace weft::detail::standard
