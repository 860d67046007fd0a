// All targets in one program. With WEFT_LIBFUZZER it fuzzes the one that --target=NAME chooses, as
// scripts/fuzz does. Otherwise it runs the seeds of each, and checks the values of delicate inputs.
#include <cstdint>
#include <cstring>

#include "fuzz/delicate.hpp"
#include "fuzz/devices.hpp"
#include "fuzz/flags.hpp"
#include "fuzz/npy.hpp"
#include "fuzz/patterns.hpp"
#include "fuzz/results.hpp"
#include "fuzz/sweeps.hpp"
#include "runner.hpp"

namespace {

std::vector<fuzz::Target> targets() {
  using namespace fuzz;
  return {patterns(), sweeps(), suites(), results(), npy(), flags(), devices(), drivers()};
}

}  // namespace

#ifdef WEFT_LIBFUZZER

namespace {
void (*chosen)(const std::string&) = nullptr;
}

/// No input may measure anything, so the kernels are not built.
std::unique_ptr<bench::Runner> bench::make_host_runner(Index /*eviction_elements*/) {
  std::abort();
}

/// Also writes the target's seeds to the corpus, if the last word is a folder. With no target, it
/// lists them.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const std::vector<std::string> words(*argv, *argv + *argc);
  for (const fuzz::Target& target : targets()) {
    if (std::count(words.begin(), words.end(), "--target=" + target.name) == 0) continue;
    chosen = target.run;
    for (std::size_t n = 0; n < target.seeds.size() && std::filesystem::is_directory(words.back());
         ++n)
      std::ofstream(words.back() + "/seed-" + std::to_string(n)) << target.seeds[n];
    return 0;
  }
  for (const fuzz::Target& target : targets()) std::puts(target.name.c_str());
  std::exit(*argc == 1 ? EXIT_SUCCESS : EXIT_FAILURE);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen(std::string(data, data + size));
  return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

/// Changes of bytes seldom reach the ends of a number's range, so one change in three puts one of
/// those in the place of a number.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  static const std::vector<std::string> ends = bench::split(
      "0 1 -1 -0 16384 16777217 2147483647 4294967296 9007199254740993 4611686018427387904 "
      "9223372036854775807 18446744073709551615 1e18 1e30 1e-30 1e308 5e-324 1.00000000000000001",
      ' ');
  std::string text(data, data + size);
  const std::size_t digit = text.find_first_of("0123456789", seed / 64 % (size + 1));
  if (seed % 3 != 0 || digit == text.npos) return LLVMFuzzerMutate(data, size, most);
  const std::size_t begin = text.find_last_not_of("0123456789.", digit) + 1;
  text.replace(begin, text.find_first_not_of("0123456789.e-", digit) - begin,
               ends[seed / 3 % ends.size()]);
  return text.copy(reinterpret_cast<char*>(data), most);
}

#else

int main() {
  for (const fuzz::Target& target : targets()) {
    std::cout << target.name << ": " << target.seeds.size() << " seeds" << std::endl;
    for (const std::string& seed : target.seeds) target.run(seed);
  }
  fuzz::check_delicate_inputs();
}

#endif
