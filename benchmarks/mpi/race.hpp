// Times rivals in turn on all ranks, and checks what they leave.
#pragma once

#include <algorithm>
#include <cstdio>
#include <functional>
#include <string>

#include "by_hand.hpp"

namespace bench {

using Rival = std::function<void()>;

/// Of one call, on the slowest rank.
inline double seconds_of(const Rival& rival, int calls) {
  weft::fence();
  MPI_Barrier(MPI_COMM_WORLD);
  const weft::Timer timer;
  for (int call = 0; call < calls; ++call) rival();
  weft::fence();
  return weft::mpi::all_reduce<weft::Max>(timer.seconds()) / calls;
}

/// Prints each rival's median, in microseconds, and the first one's over the second's.
inline void race(const std::string& name, const std::vector<Rival>& rivals, int rounds) {
  constexpr double seconds_per_turn = 2e-3;
  for (const Rival& rival : rivals) seconds_of(rival, 2);
  const auto calls = static_cast<int>(
      std::clamp(seconds_per_turn / seconds_of(rivals[0], 2), 2.0, rounds > 1 ? 1e4 : 2.0));
  std::vector<std::vector<double>> times(rivals.size());
  for (int round = 0; round < rounds; ++round)
    for (std::size_t n = 0; n < rivals.size(); ++n)
      times[n].push_back(seconds_of(rivals[n], calls));
  if (weft::mpi::rank() != 0) return;
  std::printf("%-44s", name.c_str());
  for (std::vector<double>& each : times) {
    std::sort(each.begin(), each.end());
    std::printf(" %10.2f", 1e6 * each[rounds / 2]);
  }
  std::printf(" %7.2f\n", times[0][rounds / 2] / times[1][rounds / 2]);
  std::fflush(stdout);
}

/// Whole numbers, so that sums of them are exact, which differ from place to place.
WEFT_INLINE_FUNCTION double value_at(std::size_t index, int salt) {
  return static_cast<double>((index * 0x9E3779B1U + salt * 0x85EBCA6BULL) % 1000003);
}

template <class View>
void fill(const View& view, int salt) {
  double* const data = view.data();
  weft::parallel_for(
      view.size(), WEFT_LAMBDA(std::size_t n) { data[n] = value_at(n, salt); });
}

/// Throws on all ranks, unless the Views are equal on all.
template <class View>
void require_equal(const std::string& name, const View& a, const View& b) {
  const auto x = weft::create_mirror_view_and_copy(weft::HostSpace(), a),
             y = weft::create_mirror_view_and_copy(weft::HostSpace(), b);
  if (!weft::mpi::all_reduce<weft::LAnd>(std::equal(x.data(), x.data() + x.size(), y.data())))
    throw weft::Error(name + ": Weft's result differs from the one by hand");
}

}  // namespace bench
