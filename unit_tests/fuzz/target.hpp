// What a fuzz target is, and the checks that all of them make.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <vector>
#include <weft/base/error.hpp>

#define FUZZ_REQUIRE(...) ((__VA_ARGS__) ? void() : fuzz::broken(__FILE__, __LINE__, #__VA_ARGS__))

namespace fuzz {

struct Target {
  std::string name;
  /// Aborts, or lets an exception out, if the input shows a fault.
  void (*run)(const std::string& input);
  std::vector<std::string> seeds;
};

[[noreturn]] inline void broken(const char* file, int line, const char* rule) {
  std::fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, rule);
  std::abort();
}

/// What the call returns, unless it throws weft::Error, which is the only way to refuse an input.
template <class Call>
auto accepted(const Call& call) -> std::optional<decltype(call())> {
  try {
    return call();
  } catch (const weft::Error& error) {
    FUZZ_REQUIRE(*error.what() != '\0');
    return std::nullopt;
  }
}

/// Writes a file in a temporary folder of this process, and returns its path.
inline std::string as_file(const char* name, const std::string& contents) {
  static const struct Folder {
    std::string path = std::filesystem::temp_directory_path() / "weft-fuzz-XXXXXX";
    Folder() { FUZZ_REQUIRE(mkdtemp(path.data()) != nullptr); }
    ~Folder() { std::filesystem::remove_all(path); }
  } folder;
  std::string path = folder.path + '/' + name;
  std::remove(path.c_str());  // Some file systems write a truncated file to the disk at once.
  FUZZ_REQUIRE(std::ofstream(path, std::ios::binary) << contents << std::flush);
  return path;
}

}  // namespace fuzz
