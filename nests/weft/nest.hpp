// Loop nests: a schedule says how loops are tiled, ordered and shared out, apart from their bodies.
//
//   constexpr Axis<"row"> row;
//   constexpr Body<"scale"> scale;
//   run("scale", space, loop(tiles<256>(row), teams) | loop(row, threads) | scale(row),
//       row = n, scale = WEFT_LAMBDA(int i) { x(i) *= 2; });
#pragma once

#include <weft/nest/check.hpp>
#include <weft/nest/launch.hpp>
#include <weft/nest/statements.hpp>

namespace weft::nest {

/// Runs the schedule, given `name = value` for each of its axes, parameters and bodies, in any
/// order. On the host it returns when all is done; on a GPU, when all is queued.
template <class Space, detail::nests::IsStatement Schedule, class... Keys, class... Values>
void run(detail::Label label, const Space& space, const Schedule& schedule,
         detail::nests::Binding<Keys, Values>... bindings) {
  namespace nests = detail::nests;
  static_assert((nests::is_readable_in<Values, Space> && ...),
                "nest: a list of indices lies in memory that this space cannot read");
  if constexpr (nests::report<nests::first_fault<Schedule, Keys...>()>()) {
    const nests::Inputs<nests::Binding<Keys, Values>...> in{std::move(bindings)...};
    execute(nests::lower(nests::Kernel<0, 0>(), schedule), in,
            nests::with<nests::RunKey>(nests::Root(), nests::Run<Space>{label.text, &space}));
  }
}

/// In the default execution space.
template <detail::nests::IsStatement Schedule, class... Keys, class... Values>
void run(detail::Label label, const Schedule& schedule,
         detail::nests::Binding<Keys, Values>... bindings) {
  nest::run(label, DefaultExecutionSpace(), schedule, std::move(bindings)...);
}

}  // namespace weft::nest
