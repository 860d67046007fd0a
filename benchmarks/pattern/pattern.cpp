#include "pattern/pattern.hpp"

#include <algorithm>
#include <array>

#include "framework/text.hpp"
#include "pattern/grammar.hpp"

namespace bench::pattern {
namespace {

constexpr std::array<const char*, 5> names = {"gather", "scatter", "gs", "multigather",
                                              "multiscatter"};

}  // namespace

const char* name_of(Kernel kernel) { return names.at(static_cast<std::size_t>(kernel)); }

Kernel kernel_named(const std::string& place, const std::string& name) {
  const auto* found = std::find(names.begin(), names.end(), lower_case(name));
  if (found == names.end()) {
    fail(place, ": there is no kernel ", excerpt(name),
         "; choose from gather, scatter, gs, multigather, multiscatter");
  }
  return static_cast<Kernel>(found - names.begin());
}

double Sparse::elements(Index count) const {
  if (list.empty()) return 0;
  return static_cast<double>(*std::max_element(list.begin(), list.end())) +
         static_cast<double>(delta) * static_cast<double>(count - 1) + 1;
}

double Pattern::bytes() const {
  return (gathers() && scatters() ? 16.0 : 8.0) * static_cast<double>(slots()) *
         static_cast<double>(count);
}

Index Pattern::dense_rows(Index workers) const {
  if (gathers() && scatters()) return 0;
  return std::min(wrap, gathers() ? (count - 1) / workers + 1 : count);
}

double Pattern::footprint(Index workers) const {
  const std::size_t entries =
      source.list.size() + source.inner.size() + target.list.size() + target.inner.size();
  const double dense = static_cast<double>(gathers() ? workers : 1) *
                       static_cast<double>(dense_rows(workers)) * static_cast<double>(slots());
  return 8 * (source.elements(count) + target.elements(count) + dense +
              static_cast<double>(entries) + 2 * static_cast<double>(slots()));
}

}  // namespace bench::pattern
