// Several accumulators for one host thread. Neighbouring iterations go to different ones, so that
// none depends on the one before, and the loop vectorises with no fast-math flag.
#pragma once

#include <type_traits>
#include <weft/policy/reduction.hpp>

namespace weft::detail {

/// N values of T. Those of a struct lie field by field, as vector instructions need them.
template <class T, int N>
struct LaneValues {
  T all[N];
  WEFT_FORCEINLINE_FUNCTION void load(int n, T& value) const { value = all[n]; }
  WEFT_FORCEINLINE_FUNCTION void store(int n, const T& value) { all[n] = value; }
};

template <class T, int N, auto Field>
struct FieldValues : LaneValues<std::remove_cvref_t<decltype(std::declval<T>().*Field)>, N> {};

template <class T, int N, class Indices, auto... Field>
struct ValuesByField;
template <class T, int N, std::size_t... I, auto... Field>
struct ValuesByField<T, N, std::index_sequence<I...>, Field...> {
  Bundle<Member<I, FieldValues<T, N, Field>>...> fields;
  WEFT_FORCEINLINE_FUNCTION void load(int n, T& value) const {
    (member<I>(fields).load(n, value.*Field), ...);
  }
  WEFT_FORCEINLINE_FUNCTION void store(int n, const T& value) {
    (member<I>(fields).store(n, value.*Field), ...);
  }
};
template <class T, int N, auto... Field>
using ByField = ValuesByField<T, N, std::make_index_sequence<sizeof...(Field)>, Field...>;

template <class... Members, int N>
struct LaneValues<Bundle<Members...>, N> : ByField<Bundle<Members...>, N, &Members::value...> {};
template <class S, int N>
struct LaneValues<MinMaxScalar<S>, N>
    : ByField<MinMaxScalar<S>, N, &MinMaxScalar<S>::min_val, &MinMaxScalar<S>::max_val> {};
template <class S, class I, int N>
struct LaneValues<ValLocScalar<S, I>, N>
    : ByField<ValLocScalar<S, I>, N, &ValLocScalar<S, I>::val, &ValLocScalar<S, I>::loc> {};
template <class S, class I, int N>
struct LaneValues<MinMaxLocScalar<S, I>, N>
    : ByField<MinMaxLocScalar<S, I>, N, &MinMaxLocScalar<S, I>::min_val,
              &MinMaxLocScalar<S, I>::max_val, &MinMaxLocScalar<S, I>::min_loc,
              &MinMaxLocScalar<S, I>::max_loc> {};

/// Whether sums of this type are the same in any order, so that one thread need not keep its own.
template <class T>
inline constexpr bool ignores_order = false;

/// Up to N accumulators of a reduction.
template <int N, class Reduction, class Body, class T = typename Reduction::value_type>
class Lanes {
 public:
  WEFT_FORCEINLINE_FUNCTION Lanes(const Reduction& reduction, const Body& body, int count)
      : reduction_(reduction), body_(body), count_(count) {
    T identity;
    reduction.init(body, identity);
    for (int n = 0; n < count; ++n) values_.store(n, identity);
  }

  /// Calls step(n, value) with each of the first `count` accumulators.
  WEFT_DETAIL_EITHER_SIDE
  template <class Step>
  WEFT_FORCEINLINE_FUNCTION void update(int count, const Step& step) {
#ifdef __clang__
#pragma clang loop unroll(disable)  // It would unroll first, and then fail to vectorise.
#endif
    for (int n = 0; n < count; ++n) {
      T value;
      values_.load(n, value);
      step(n, value);
      values_.store(n, value);
    }
  }

  /// Ends their use.
  WEFT_FORCEINLINE_FUNCTION void join_into(T& total) {
    T other;
    for (; count_ > 1; count_ -= count_ / 2) {
      update(count_ / 2, [&](int n, T& value) {
        values_.load(count_ - count_ / 2 + n, other);
        reduction_.join(body_, value, other);
      });
    }
    values_.load(0, other);
    reduction_.join(body_, total, other);
  }

 private:
  alignas(64) LaneValues<T, N> values_;
  const Reduction& reduction_;
  const Body& body_;
  int count_;
};

}  // namespace weft::detail
