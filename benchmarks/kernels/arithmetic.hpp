// As many multiply-adds as a device can do: the flat part of a roofline.
#pragma once

#include <weft/simd.hpp>

#include "kernels/harness.hpp"

namespace bench {

template <class T, class Space>
struct ArithmeticKernel {
  using Vector = weft::basic_simd<T, weft::simd_abi::ForSpace<Space, T>>;

  Array<T, Space> from, to;
  T one;  ///< Unknown to the compiler, which would otherwise drop the multiplications.

  WEFT_FUNCTION void operator()(Index i) const {
    const Vector start(&from(i * Vector::size()), weft::element_aligned_tag()), unit = one;
    Vector chains[Arithmetic::chains];
    for (int c = 0; c < Arithmetic::chains; ++c) chains[c] = start + static_cast<T>(c);
    for (int round = 0; round < Arithmetic::rounds; ++round) {
      for (Vector& chain : chains) chain = chain * unit + unit;
    }
    Vector sum = T(0);
    for (const Vector& chain : chains) sum += chain;
    sum.copy_to(&to(i * Vector::size()));
  }
};

template <class T, class Space>
Timing run_arithmetic(const Space& space, Clock& clock, const StopRule& rule,
                      const Arithmetic& arithmetic) {
  using Kernel = ArithmeticKernel<T, Space>;
  const Kernel kernel{make_input<T>(space, arithmetic.elements),
                      make_result<T>(space, arithmetic.elements), 1};
  const auto policy = range(space, arithmetic.elements / Kernel::Vector::size());
  Timing timing = clock.time(rule, [&] { weft::parallel_for("arithmetic", policy, kernel); });
  check_result<T>(space, kernel.to, oracle_of(arithmetic));
  return timing;
}

}  // namespace bench
