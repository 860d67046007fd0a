// Inputs that a parser easily gets wrong, with what it must make of them.
#pragma once

#include "framework/json.hpp"
#include "fuzz/npy.hpp"
#include "fuzz/results.hpp"

namespace fuzz {

template <class Call>
bool is_refused(const Call& call, const char* part) {
  try {
    call();
  } catch (const weft::Error& error) {
    return std::string(error.what()).find(part) != std::string::npos;
  }
  return false;
}

inline void check_delicate_inputs() {
  using namespace bench;
  FUZZ_REQUIRE(parse_integer("n", "9007199254740993e0") == 9007199254740993);
  FUZZ_REQUIRE(parse_integer("n", "9.2e18") == 9'200'000'000'000'000'000);
  FUZZ_REQUIRE(parse_integer("n", "1.2500000000000000000000K") == 1280);
  for (const char* text : {"1.00000000000000001K", "4503599627370497.5e0", "9.3e18", "1.0.0K"})
    FUZZ_REQUIRE(is_refused([&] { parse_integer("n", text); }, "is not a whole number"));
  for (const char* text : {"-0", "0x10", " 1"})
    FUZZ_REQUIRE(is_refused([&] { parse_real("n", text); }, "is not a number"));

  FUZZ_REQUIRE(is_refused([] { parse_json(std::string("[10]\n\0[2]", 9), "j"); },
                          "line 2, column 1: not JSON: a zero byte"));
  for (const char* number : {"1e308", "5e-324"}) {
    std::string text = sweep_of("stream", "elements");
    text.replace(text.find("16.0"), 4, number);
    FUZZ_REQUIRE(is_refused([&] { parse_results(text, "r"); }, "bytes.value: must be 0, or from"));
  }

  const std::string twice = "{'descr': '>f8', 'descr': 'f8', 'fortran_order': True, 'shape': ()}";
  FUZZ_REQUIRE(weft::npy_header(as_file("twice.npy", npy_file(1, twice, 8))).byte_order ==
               std::endian::native);
}

}  // namespace fuzz
