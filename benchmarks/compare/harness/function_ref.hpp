// A reference to a callable. Unlike std::function, it adds next to nothing to a compile time.
#pragma once

namespace compare {

template <class Signature>
class FunctionRef;

/// Requires: the callable outlives the reference.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
 public:
  template <class F>
  FunctionRef(const F& callable) : callable_(&callable), call_(&call<F>) {}

  Result operator()(Arguments... arguments) const { return call_(callable_, arguments...); }

 private:
  template <class F>
  static Result call(const void* callable, Arguments... arguments) {
    return static_cast<Result>((*static_cast<const F*>(callable))(arguments...));
  }

  const void* callable_;
  Result (*call_)(const void*, Arguments...);
};

}  // namespace compare
