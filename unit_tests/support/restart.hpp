// Lets a test start Weft with settings of its own.
#pragma once

#include <cstdlib>
#include <string>
#include <weft/space/runtime.hpp>

namespace test {

/// Finalizes for the length of a test, with one variable set, and then restores all.
class Restart {
 public:
  explicit Restart(const char* name = "WEFT_TEST_UNUSED", const char* value = "") : name_(name) {
    if (const char* const before = std::getenv(name)) before_ = before;
    weft::finalize();
    setenv(name, value, 1);
  }
  ~Restart() {
    if (weft::is_initialized()) weft::finalize();
    setenv(name_, before_.c_str(), 1);
    weft::initialize();
  }

 private:
  const char* name_;
  std::string before_;
};

}  // namespace test
