// The runtime's flags and variables. They are only read: no tool is loaded, and no file written.
#pragma once

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <sstream>
#include <tuple>
#include <utility>

#include "fuzz/target.hpp"
#include "local_rank.hpp"
#include "settings.hpp"

namespace fuzz {

/// Gives the process these variables only, and silences its streams, for the length of a scope.
class Surroundings {
 public:
  explicit Surroundings(char** variables) : variables_(std::exchange(environ, variables)) {}
  Surroundings(const Surroundings&) = delete;
  ~Surroundings() {
    environ = variables_;
    std::cout.rdbuf(out_);
    std::cerr.rdbuf(errors_);
  }

 private:
  char** variables_;
  std::streambuf *out_ = std::cout.rdbuf(nullptr), *errors_ = std::cerr.rdbuf(nullptr);
};

/// Those of other libraries may name files.
inline bool is_our_variable(const std::string& line) {
  const auto prefixes = {"WEFT_", "KOKKOS_", "OMP_NUM_THREADS=", "OMPI_COMM_", "SLURM_", "FLUX_"};
  return std::any_of(prefixes.begin(), prefixes.end(),
                     [&](const char* prefix) { return line.starts_with(prefix); });
}

/// The words that configure leaves, or none if it refuses them.
inline std::optional<std::vector<char*>> left_of(const std::vector<char*>& words) {
  const auto state = [] {
    const weft::detail::Settings& now = weft::detail::settings();
    return std::tuple(now.threads, now.device, now.warnings, now.cache_bytes, now.tool.libraries);
  };
  const auto before = state();
  std::vector<char*> left = words;
  int count = static_cast<int>(left.size());
  if (!accepted([&] { return weft::detail::configure(count, left.data()), true; })) {
    FUZZ_REQUIRE(left == words && count == std::ssize(words) && state() == before);
    return std::nullopt;
  }
  left.resize(count);
  return left;
}

/// Each line is a variable, or else a word of the command line.
inline void run_flags(const std::string& input) {
  using namespace weft::detail;
  std::vector<std::string> lines = {"program"};
  std::istringstream stream(input);
  for (std::string line; std::getline(stream, line);) lines.emplace_back(line.c_str());
  std::vector<char*> words, variables;
  for (std::string& line : lines) {
    if (line.starts_with("--kokkos-help")) return;  // It ends the process.
    (is_our_variable(line) ? variables : words).push_back(line.data());
  }
  std::string threads = "OMP_NUM_THREADS=1";  // The first counts. Asking the system is slow.
  variables.insert(variables.end(), {threads.data(), nullptr});
  accept_kokkos_settings();
  (void)settings();
  const Surroundings surroundings(variables.data());

  const LocalRank rank = local_rank();
  FUZZ_REQUIRE(rank.rank >= 0 && (rank.size == 1 || rank.size > rank.rank));
  if (const auto profile = accepted(profile_settings))
    FUZZ_REQUIRE(profile->on || profile->trace.empty());
  if (const auto left = left_of(words)) {
    FUZZ_REQUIRE(settings().threads >= 1 && settings().threads <= 1 << 14);
    // It takes nothing more, though it may now refuse a variable that a flag stood above.
    FUZZ_REQUIRE(settings().device >= 0 && left_of(*left).value_or(*left) == *left);
    auto next = left->begin();
    for (const char* word : words) {
      if (next != left->end() && *next == word)
        ++next;
      else
        FUZZ_REQUIRE(std::string(word).starts_with("--"));
    }
    FUZZ_REQUIRE(next == left->end());
  } else if (words.size() == 2 && left_of({words[0]})) {
    // Only a flag that is known can be wrong, and that is one which takes or refuses any value.
    std::string flag = words[1];
    flag = flag.substr(0, flag.find('=')) + "=1";
    FUZZ_REQUIRE(left_of({words[0], flag.data()}).value_or(std::vector{words[0]}).size() == 1);
  }
}

inline Target flags() {
  return {"flags",
          run_flags,
          {"--weft-num-threads=4\nfile\n--weft-device-id=1\n--\n--weft-help", "--weft-device-id",
           "--weft-no-device-id",
           "--kokkos-map-device-id-by=random\n--kokkos-tune-internals\n--weft-unknown",
           "--weft-print-configuration=yes\n--weft-disable-warnings\n--weft-help",
           "--weft-tools-libs=a.so;b.so\n--weft-tools-args=x y\n--weft-tools-help=0",
           "WEFT_NUM_THREADS=2\nKOKKOS_VISIBLE_DEVICES=3,1\nOMPI_COMM_WORLD_LOCAL_RANK=5",
           "OMP_NUM_THREADS=3,2\nWEFT_CACHE_MB=64\nWEFT_PIN_MB=8\nWEFT_BIND=off\nWEFT_DEBUG_SEED=9",
           "WEFT_PROFILE=a.json\nWEFT_PROFILE_ALL=1\nWEFT_DEVICE_ID=0\nKOKKOS_TOOLS_LIBS=0",
           "SLURM_LOCALID=1\nSLURM_NODEID=3\nSLURM_STEP_TASKS_PER_NODE=2(x3),4"}};
}

}  // namespace fuzz
