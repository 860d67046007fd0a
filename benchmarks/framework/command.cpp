#include "framework/command.hpp"

#include <algorithm>

#include "framework/text.hpp"

namespace bench {
namespace {

std::vector<Command (*)()>& registered() {
  static std::vector<Command (*)()> all;
  return all;
}

Index at_least(const std::string& key, Index number, Index least) {
  if (number < least) fail(key, " must be at least ", least, ", not ", number);
  return number;
}

}  // namespace

bool Arguments::has(const std::string& key) const { return !all(key).empty(); }

std::vector<std::string> Arguments::all(const std::string& key) const {
  std::vector<std::string> texts;
  for (const Given& one : given) {
    if (one.key == key) texts.push_back(one.text);
  }
  return texts;
}

std::string Arguments::text(const std::string& key, const std::string& otherwise) const {
  return has(key) ? all(key).back() : otherwise;
}

Index Arguments::integer(const std::string& key, Index otherwise, Index least) const {
  return has(key) ? at_least(key, parse_integer(key, text(key)), least) : otherwise;
}

double Arguments::real(const std::string& key, double otherwise) const {
  return has(key) ? parse_real(key, text(key)) : otherwise;
}

std::vector<Index> Arguments::list(const std::string& key, const std::string& otherwise,
                                   Index least) const {
  std::vector<Index> numbers = parse_list(key, text(key, otherwise));
  for (const Index number : numbers) at_least(key, number, least);
  return numbers;
}

std::vector<int> Arguments::choices(const std::string& key, const std::vector<std::string>& names,
                                    const std::string& otherwise) const {
  std::vector<int> positions;
  for (const std::string& word :
       split(text(key, otherwise.empty() ? listed(names) : otherwise), ',')) {
    const auto found = std::find_if(names.begin(), names.end(), [&](const std::string& name) {
      return lower_case(name) == lower_case(word);
    });
    if (found == names.end()) fail(key, ": there is no '", word, "'; choose from ", listed(names));
    positions.push_back(static_cast<int>(found - names.begin()));
  }
  return positions;
}

Registration::Registration(Command (*describe)()) noexcept { registered().push_back(describe); }

std::vector<Command> commands() {
  std::vector<Command> all;
  for (const auto describe : registered()) all.push_back(describe());
  std::sort(all.begin(), all.end(),
            [](const Command& a, const Command& b) { return a.name < b.name; });
  return all;
}

}  // namespace bench
