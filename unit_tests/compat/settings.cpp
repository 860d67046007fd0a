#include <sys/wait.h>
#include <unistd.h>

#include <Kokkos_Core.hpp>
#include <map>

#include "settings.hpp"
#include "support/test.hpp"

namespace {

using Words = std::vector<std::string>;

/// What initialize makes of these variables and flags. Afterwards all is as before.
struct Start {
  weft::detail::Settings settings;
  Words left;
  std::string printed, error;

  Start(std::initializer_list<std::string> variables, Words words = {}) {
    Kokkos::finalize();
    std::map<std::string, std::string> before;
    for (const std::string& variable : variables) {
      const std::string name = variable.substr(0, variable.find('='));
      const char* const value = std::getenv(name.c_str());
      before[name] = value != nullptr ? value : "";
      setenv(name.c_str(), &variable[name.size() + 1], 1);
    }
    words.insert(words.begin(), "app");
    std::vector<char*> argv;  // With no closing null.
    argv.reserve(words.size());
    for (std::string& word : words) argv.push_back(word.data());
    int argc = static_cast<int>(argv.size());

    std::ostringstream text;
    auto *const out = std::cout.rdbuf(text.rdbuf()), *const err = std::cerr.rdbuf(text.rdbuf());
    error = test::error_of([&] { const Kokkos::ScopeGuard guard(argc, argv.data()); });
    settings = weft::detail::settings();  // Also if they name a GPU that this machine lacks.
    std::cout.rdbuf(out);
    std::cerr.rdbuf(err);
    printed = text.str();
    left.assign(argv.begin() + 1, argv.begin() + argc);

    for (const auto& [name, value] : before) setenv(name.c_str(), value.c_str(), 1);
    Kokkos::initialize();
  }

  bool says(const char* part) const { return (printed + error).find(part) != std::string::npos; }
};

}  // namespace

TEST_CASE("a Kokkos flag stands above WEFT_*, and that above KOKKOS_*") {
  const char* const two = "KOKKOS_NUM_THREADS=2";
  CHECK(Start({two, "WEFT_NUM_THREADS=", "OMP_NUM_THREADS=9"}).settings.threads == 2);
  CHECK(Start({two, "WEFT_NUM_THREADS=3"}).settings.threads == 3);
  const Start start({two}, {"a", "--kokkos-num-threads=5", "b", "--kokkos-device-id=1"});
  CHECK((start.settings.threads == 5 && start.settings.device == 1));
  CHECK(start.left == Words{"a", "b"});
}

#ifdef KOKKOS_ENABLE_OPENMP
TEST_CASE("a program's own OpenMP regions get the same number of threads") {
  const int before = Kokkos::num_threads();
  for (const int threads : {before + 1, before}) {
    Kokkos::finalize();
    Kokkos::initialize(Kokkos::InitializationSettings().set_num_threads(threads));
    CHECK(omp_get_max_threads() == threads);
  }
  omp_set_num_threads(1);
  CHECK(Start({"WEFT_NUM_THREADS=", "OMP_NUM_THREADS="}).settings.threads == 1);
}
#endif

TEST_CASE("a bad Kokkos setting is refused by name") {
  CHECK(Start({}, {"--kokkos-num-threads=0"}).says("--kokkos-num-threads: the number"));
  CHECK(Start({}, {"--kokkos-map-device-id-by=luck"}).says("'luck'"));
  CHECK(Start({"KOKKOS_DEVICE_ID=-1"}).says("KOKKOS_DEVICE_ID"));
  CHECK(Start({"KOKKOS_VISIBLE_DEVICES=1,"}).says("KOKKOS_VISIBLE_DEVICES"));
}

TEST_CASE("initialize refuses a GPU that is not there, unless there is none") {
  CHECK(Start({}, {"--kokkos-device-id=99"}).says("no GPU 99") == test::has_gpu());
}

TEST_CASE("a flag that does nothing warns, unless warnings are off") {
  const Start unknown({}, {"--kokkos-x", "--kokkos-disable-warnings=false"});
  CHECK((unknown.says("--kokkos-x") && unknown.left == Words{"--kokkos-x"}));
  CHECK(Start({}, {"--kokkos-x", "--kokkos-disable-warnings"}).printed.empty());
  CHECK(Start({"KOKKOS_DISABLE_WARNINGS=YES"}, {"--kokkos-x"}).printed.empty());
  const Start tuning({}, {"--kokkos-tune-internals"});
  CHECK((tuning.says("no tool tunes") && tuning.left.empty()));
}

TEST_CASE("a tool's flag stands above its variable, and one that cannot be loaded is named") {
  const char* const variable = "KOKKOS_TOOLS_LIBS=absent-a.so";
  CHECK(Start({variable}).says("cannot load the tool 'absent-a.so'"));
  const Start start({variable}, {"--kokkos-tools-libs=absent-b.so", "--kokkos-tools-args=-c 1"});
  CHECK((start.says("'absent-b.so'") && start.error.empty() && start.left.empty()));
  CHECK(start.settings.tool.words == "-c 1");
  CHECK(Start({variable, "WEFT_TOOLS_LIBS=0"}).printed.empty());
  CHECK(Start({}, {"--kokkos-tools-args"}).says("needs a value"));
}

TEST_CASE("help and the configuration are printed on request") {
  CHECK(Start({}, {"--weft-help"}).says("--weft-num-threads="));
  CHECK(Start({"KOKKOS_PRINT_CONFIGURATION=1"}).says("default space"));
}

TEST_CASE("--kokkos-help ends the process") {
  const pid_t child = fork();
  if (child == 0) {
    std::cout.rdbuf(nullptr);
    std::atexit([] { _exit(7); });  // Before handlers that wait for threads which a fork lacks.
    char program[] = "app", flag[] = "--kokkos-help", *argv[] = {program, flag};
    int argc = 2;
    weft::detail::configure(argc, argv);
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  CHECK(WEXITSTATUS(status) == 7);
}

TEST_CASE("the ranks of a node share out the visible GPUs") {
  const char* const visible = "KOKKOS_VISIBLE_DEVICES=4,6,7";
  const char* const rank = "OMPI_COMM_WORLD_LOCAL_RANK=4";
  CHECK(Start({visible, rank}).settings.device == 6);
  CHECK(Start({visible, rank}, {"--kokkos-device-id=2"}).settings.device == 7);
  CHECK(Start({visible}, {"--kokkos-device-id=3"}).says("visible devices has 3"));
  CHECK(Start({visible}, {"--kokkos-map-device-id-by=random"}).settings.device >= 4);
  const int gpus = static_cast<int>(weft::gpu_info().size());
  CHECK(Start({rank}).settings.device == (gpus > 0 ? 4 % gpus : 0));
}
