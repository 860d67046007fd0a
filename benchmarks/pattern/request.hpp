// What a command line or an entry of a suite asks for, in Spatter's terms, and the Pattern of that.
#pragma once

#include <array>

#include "framework/results.hpp"
#include "pattern/grammar.hpp"
#include "pattern/pattern.hpp"

namespace bench::pattern {

/// The most entries that the lists of one run may have together.
inline constexpr Index max_total_entries = Index{1} << 26;

/// The most bytes that one launch may count. Ctrl-C waits for the end of a launch.
inline constexpr double max_bytes_moved = 0x1p42;

struct Request {
  std::string name;
  Kernel kernel = Kernel::Gather;
  List pattern, gather, scatter;  ///< Empty if not given.
  Index delta = 8, delta_gather = 8, delta_scatter = 8;
  Index count = 1024, wrap = 1;
  Index size = 0, boundary = 0, runs = 0;  ///< 0 if not given.

  Index entries() const;
};

/// A setting's flags are -`letter` and --`key`, and a suite calls it `key`.
struct ListSetting {
  char letter;
  const char* key;
  List Request::*member;
  Index Request::*delta;  ///< What a generator's delta replaces.
  const char* help;
};

struct NumberSetting {
  char letter;
  const char* key;
  Index Request::*member;
  Index least;
  const char* help;
};

inline constexpr std::array<ListSetting, 3> list_settings = {{
    {'p', "pattern", &Request::pattern, &Request::delta, "P, the main list of indices"},
    {'g', "pattern-gather", &Request::gather, &Request::delta_gather, "G, of gs and multigather"},
    {'u', "pattern-scatter", &Request::scatter, &Request::delta_scatter,
     "U, of gs and multiscatter"},
}};

inline constexpr std::array<NumberSetting, 7> number_settings = {{
    {'d', "delta", &Request::delta, 0, "Elements by which P moves each repetition; 8"},
    {'x', "delta-gather", &Request::delta_gather, 0, "The same for G in gs; 8"},
    {'y', "delta-scatter", &Request::delta_scatter, 0, "The same for U in gs; 8"},
    {'l', "count", &Request::count, 1, "Repetitions; 1024"},
    {'w', "wrap", &Request::wrap, 1, "Dense rows, used in rotation; 1"},
    {'j', "pattern-size", &Request::size, 1, "Keep only the first N entries of each list"},
    {'e', "boundary", &Request::boundary, 0, "Take each entry modulo N; 0 is automatic"},
}};

/// Cuts the lists to size, takes them modulo the boundary, and if asked compresses them. The
/// automatic boundary depends on the `suite_size`. Throws, naming the `place`, if the lists do not
/// suit the kernel.
Pattern resolve(const std::string& place, const Request& request, Index suite_size, bool compress);

/// The settings that the kernel uses, by their keys.
std::vector<Parameter> parameters_of(const Request& request, const Pattern& pattern);

}  // namespace bench::pattern
