// A subcommand describes itself in plain records, and registers in its own file:
//
//   Command describe() { return {"name", "Summary", {{"-n,--elements", "LIST", "Help"}}, "", run};
//   } const Registration registration(describe);
#pragma once

#include <string>
#include <vector>

#include "framework/numbers.hpp"

namespace bench {

class Session;

struct Option {
  /// "-n,--elements" or "--line". A word with no dash takes all positional arguments. The last
  /// name is the one that Arguments knows.
  std::string names;
  /// For the help, such as "LIST". Empty for a flag; in brackets if the value may be left out.
  std::string value;
  std::string help;

  std::string key() const { return names.substr(names.rfind(',') + 1); }
};

/// What was typed, as text. Of a repeated option, the last counts.
struct Arguments {
  struct Given {
    std::string key, text;  ///< The text is empty for a flag, or a value that was left out.
  };
  std::vector<Given> given;  ///< In the order of the command line.

  bool has(const std::string& key) const;
  std::vector<std::string> all(const std::string& key) const;
  std::string text(const std::string& key, const std::string& otherwise = "") const;

  // These throw, naming the option, for a bad number or one below `least`.
  Index integer(const std::string& key, Index otherwise, Index least = 1) const;
  double real(const std::string& key, double otherwise) const;
  std::vector<Index> list(const std::string& key, const std::string& otherwise,
                          Index least = 1) const;

  /// The positions in `names` of a list of words, in any letter case; without the option, of those
  /// in `otherwise`, or of all if that is empty. Throws for any other word.
  std::vector<int> choices(const std::string& key, const std::vector<std::string>& names,
                           const std::string& otherwise = "") const;
};

struct Command {
  std::string name;
  std::string summary;  ///< One line.
  std::vector<Option> options;
  std::string footer;  ///< The end of its help: what is counted, and examples.
  /// Returns the exit status, or throws for status 1. The cases that it adds to the session are
  /// measured after it has returned 0.
  int (*run)(const Arguments&, Session&);
  /// Whether it also takes the options for devices, timing and output. A name in `options` hides
  /// the same name among those.
  bool measures = true;
};

struct Registration {
  explicit Registration(Command (*describe)()) noexcept;
};

/// By name.
std::vector<Command> commands();

}  // namespace bench
