// The command line of weft-bench. CLI11 is slow to compile, so no other file includes it. It only
// sorts words into options: it would read the number 010 as 8, and clamp one that is too large.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <weft/space/runtime.hpp>

#include "framework/session.hpp"
#include "framework/text.hpp"

namespace bench {
namespace {

constexpr const char* common_help =
    "--weft-num-threads=N sets the CPU's threads. Ctrl-C keeps the results so far.";

/// The program or one subcommand, and the key of each of its options.
class Parser {
 public:
  explicit Parser(CLI::App& app) : app_(&app) {}

  void add_own(const std::vector<Option>& options) {
    for (const Option& option : options) own_[add(option, option.names)] = option.key();
  }

  /// Without the names that are taken.
  void add_shared() {
    for (const Option& option : Session::options()) {
      std::vector<std::string> names = split(option.names, ',');
      std::erase_if(names, [&](const std::string& name) {
        return app_->get_option_no_throw(name) != nullptr;
      });
      if (names.empty()) continue;
      shared_[add(option, listed(names, ","))->group("Devices, output and timing")] = option.key();
    }
  }

  bool is_chosen() const { return app_->parsed(); }

  void collect(Arguments& own, Arguments& shared) const {
    std::map<const CLI::Option*, std::size_t> seen;
    for (const CLI::Option* option : app_->parse_order()) {
      const std::string text =
          option->get_items_expected_max() == 0 ? "" : option->results().at(seen[option]++);
      if (own_.contains(option)) own.given.push_back({own_.at(option), text});
      if (shared_.contains(option)) shared.given.push_back({shared_.at(option), text});
    }
  }

 private:
  CLI::Option* add(const Option& option, const std::string& names) {
    if (option.value.empty()) return app_->add_flag(names, option.help)->disable_flag_override();
    CLI::Option* added =
        app_->add_option(names, option.help)->take_all()->option_text(option.value);
    if (!names.starts_with('-')) return added->expected(0, -1)->allow_extra_args();
    return added->expected(option.value.starts_with('[') ? 0 : 1, 1);
  }

  CLI::App* app_;
  std::map<const CLI::Option*, std::string> own_, shared_;
};

int run(int argc, char** argv, const std::vector<std::string>& words) {
  CLI::App app(
      "Measures memory access patterns on this machine's CPU, GPUs and OpenCL devices, and\n"
      "checks each result. With no subcommand it makes a short tour of them.",
      "weft-bench");
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", "weft-bench " WEFT_VERSION_STRING);
  Parser program(app);
  program.add_shared();

  const std::vector<Command> all = commands();
  std::vector<Parser> parsers;
  for (const Command& command : all) {
    const std::string footer = command.footer + (command.measures ? join("\n\n", common_help) : "");
    Parser& parser =
        parsers.emplace_back(*app.add_subcommand(command.name, command.summary)->footer(footer));
    parser.add_own(command.options);
    if (command.measures) parser.add_shared();
  }
  app.footer(join("'weft-bench SUBCOMMAND --help' tells more.\n", common_help));

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    fail(error.what(), " (see --help)");
  }

  Arguments own, shared;
  program.collect(own, shared);
  auto chosen = std::find_if(all.begin(), all.end(),
                             [](const Command& command) { return command.name == "tour"; });
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (!parsers[i].is_chosen()) continue;
    chosen = all.begin() + static_cast<std::ptrdiff_t>(i);
    parsers[i].collect(own, shared);
  }
  if (!chosen->measures && !shared.given.empty())
    fail(chosen->name, " does not take ", shared.given.front().key);

  Session session(shared, words, std::cout);
  const int status = chosen->run(own, session);
  return status != 0 ? status : session.finish();
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
  std::signal(SIGXFSZ, SIG_IGN);  // So `ulimit -f` fails a write, as a full disk does.
  int status = EXIT_SUCCESS;
  {
    const weft::ScopeGuard runtime(argc, argv);
    if (std::count(words.begin(), words.end(), "--weft-help") == 0)
      status = bench::run(argc, argv, words);
  }
  std::cout.flush();
  // A shell ends its loop only if the program died of the signal.
  if (status > 128) std::raise(status - 128);
  if (!std::cout) bench::fail("cannot write the output");
  return status;
} catch (const std::exception& error) {
  std::cerr << "weft-bench: " << error.what() << '\n';
  return EXIT_FAILURE;
}
