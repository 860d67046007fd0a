// Runs one test body on every back end.
#pragma once

#include <cstdint>
#include <string>
#include <vector>
#include <weft/weft.hpp>

#include "support/catch.hpp"

namespace test {

/// Whether this build has a GPU back end and this machine a GPU.
bool has_gpu();

/// Calls body(instance) for each back end, on the host with 1, 2, 3 and 7 threads. A file that the
/// GPU compiler compiles takes the GPU and one host space: the host build covers the rest.
template <class Body>
void on_all_spaces(const Body& body) {
  const auto run = [&](const auto& space) {
    INFO(space.name() << " with " << space.concurrency() << " threads");
    body(space);
  };
#ifdef WEFT_GPU_COMPILER
  if (has_gpu()) run(weft::DefaultExecutionSpace());
  run(weft::DefaultHostExecutionSpace(3));
#elif defined(WEFT_DEFAULT_DEBUG_DEVICE) && !defined(WEFT_TESTS_OF_HOST)
  run(weft::DebugDevice());
#else
  run(weft::Serial());
  for (const int threads : {1, 2, 3, 7}) {
#ifdef WEFT_ENABLE_OPENMP
    run(weft::OpenMP(threads));
#endif
    run(weft::Threads(threads));
  }
#endif
}

/// A host copy of a View.
template <class View>
auto on_host(const View& view) {
  return weft::create_mirror_view_and_copy(weft::HostSpace(), view);
}

/// The elements of a View of rank 1.
template <class View>
auto to_vector(const View& view) {
  std::vector<typename View::non_const_value_type> result;
  const auto host = on_host(view);
  for (std::size_t i = 0; i < host.extent(0); ++i) result.push_back(host(i));
  return result;
}

/// The message of the weft::Error that the call throws; empty if it throws none.
template <class Call>
std::string error_of(const Call& call) {
  try {
    call();
  } catch (const weft::Error& error) {
    return error.what();
  }
  return "";
}

/// Well-mixed bits that depend on x alone.
WEFT_INLINE_FUNCTION std::uint32_t noise(std::uint64_t x) {
  x = (x ^ 0x5851F42D4C957F2DULL) * 0xFF51AFD7ED558CCDULL;
  return static_cast<std::uint32_t>(((x ^ (x >> 33)) * 0xC4CEB9FE1A85EC53ULL) >> 32);
}

}  // namespace test

/// Checks that the statement throws a weft::Error whose message holds each of the given parts.
#define CHECK_ERROR(statement, ...)                                     \
  do {                                                                  \
    const std::string message_ = test::error_of([&] { statement; });    \
    for (const char* part_ : {__VA_ARGS__}) {                           \
      INFO("looking for \"" << part_ << "\" in \"" << message_ << '"'); \
      CHECK(message_.find(part_) != std::string::npos);                 \
    }                                                                   \
  } while (false)

/// TEST_ON_ALL_SPACES("name", "[tags]") { ... }: the body sees the type `Space` and its instance
/// `space`.
#define TEST_ON_ALL_SPACES(...) TEST_ON_ALL_SPACES_AT(__LINE__, __VA_ARGS__)
#define TEST_ON_ALL_SPACES_AT(line, ...) TEST_ON_ALL_SPACES_NAMED(line, __VA_ARGS__)
#define TEST_ON_ALL_SPACES_NAMED(line, ...)                                        \
  template <class Space>                                                           \
  static void test_body_##line(const Space& space);                                \
  TEST_CASE(__VA_ARGS__) {                                                         \
    test::on_all_spaces([](const auto& instance) { test_body_##line(instance); }); \
  }                                                                                \
  template <class Space>                                                           \
  static void test_body_##line([[maybe_unused]] const Space& space)
