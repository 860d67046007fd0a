#include <array>
#include <iomanip>

#include "commands/plan.hpp"

namespace bench {
namespace {

struct Field {
  const char* letter;
  const char* flag;
  Index Gather::*member;
  const char* help;
};

constexpr std::array<Field, 7> fields = {{
    {"S", "--scalar", &Gather::scalar, "1 or float, 2 or double, 4 or complex"},
    {"N", "--entities", &Gather::entities, "Entities; at least D"},
    {"K", "--gathers", &Gather::gathers, "Neighbours gathered per entity"},
    {"D", "--distance", &Gather::distance, "Width of the window that the neighbours lie in"},
    {"R", "--repeats", &Gather::repeats, "Timed launches; a preset's R counts only for --line"},
    {"U", "--unroll", &Gather::unroll, "Independent chains of arithmetic per neighbour, 1 to 8"},
    {"F", "--rounds", &Gather::rounds, "Rounds of a += B(n) * a in each chain"},
}};

std::vector<Index> parse_field(const Field& field, const std::string& text) {
  const std::string name = join("gather: ", field.letter, " (", field.flag, ')');
  if (field.member != &Gather::scalar) return parse_list(name, text);
  std::vector<std::string> words = split(lower_case(text), ',');
  for (std::string& word : words) {
    word = word == "float" ? "1" : word == "double" ? "2" : word == "complex" ? "4" : word;
    if (word.find_first_of("0123456789") != 0)
      fail(name, " is 1 or float, 2 or double, 4 or complex; got '", word, '\'');
  }
  return parse_list(name, listed(words, ","));
}

/// Every combination of the lists, with the last field running fastest.
std::vector<Gather> gathers_of(const Arguments& arguments, Index seed) {
  const std::vector<std::string> numbers = arguments.all("numbers");
  if (!numbers.empty() && numbers.size() != fields.size()) {
    fail("gather: give all seven numbers S N K D R U F, or none; got ", numbers.size());
  }
  if (!numbers.empty() && arguments.has("--preset"))
    fail("gather: give the seven numbers or --preset, not both");

  std::vector<std::string> names;
  for (const Preset& preset : presets()) names.emplace_back(preset.name);
  std::vector<Gather> gathers;
  for (const int preset : arguments.choices("--preset", names, names.front())) {
    gathers.emplace_back(presets()[preset].gather).seed = seed;
  }

  for (std::size_t i = 0; i < fields.size(); ++i) {
    const Field& field = fields[i];
    if (numbers.empty() && !arguments.has(field.flag)) continue;
    const auto values =
        parse_field(field, arguments.text(field.flag, numbers.empty() ? "" : numbers[i]));
    require_few({gathers.size(), values.size()});
    std::vector<Gather> varied;
    for (const Gather& gather : gathers) {
      for (const Index value : values) varied.emplace_back(gather).*field.member = value;
    }
    gathers = std::move(varied);
  }
  for (const Gather& gather : gathers) validate(gather);
  return gathers;
}

/// Kokkos's benchmark times R launches, each with its fence, and has no warm-up.
void print_line(Session& session, const Device& device, const Gather& gather) {
  StopRule rule = session.rule().exactly(gather.repeats);
  rule.warms_up = false;
  rule.wall = true;
  const Timing timing = session.runner(device.id).run(gather, rule);
  session.out() << snkdruf_line(gather, timing.mean * gather.repeats) << std::endl;
}

int run_gather(const Arguments& arguments, Session& session) {
  const std::vector<Gather> gathers = gathers_of(arguments, session.seed());
  const bool as_lines = arguments.has("--line");
  if (as_lines && (session.shared().has("--json") || session.shared().has("--csv"))) {
    fail("gather: --line prints only its line; leave it out to get --json or --csv");
  }
  const bool has_repeats = arguments.has("--repeats") || arguments.has("numbers");
  if ((as_lines || has_repeats) && session.shared().has("--samples")) {
    fail("gather: R (--repeats) sets the number of samples here; leave out --samples");
  }

  // The line names no device, and scripts expect only one.
  const char* const otherwise = !as_lines ? "all" : find_devices().back().gpu ? "gpu" : "cpu";
  const auto fit = [&](const Device& device) {
    require_fit(device, {gathers.begin(), gathers.end()});
  };
  for (const Device& device : session.admitted(fit, otherwise)) {
    for (const Gather& gather : gathers) {
      if (as_lines) {
        print_line(session, device, gather);
        continue;
      }
      Case planned = case_of(device, gather,
                             has_repeats ? session.rule().exactly(gather.repeats) : session.rule());
      if (has_repeats) planned.result.parameters.push_back({"repeats", gather.repeats});
      session.add(std::move(planned));
    }
  }
  return 0;
}

Command describe_gather() {
  Command command{
      "gather",
      "Indirect loads of A(n) and B(n) for random neighbours n, with arithmetic",
      {{"numbers", "LIST", "S N K D R U F, as below"},
       {"-p,--preset", "NAMES", "Some of the presets below; by default the first"}},
      "Give all seven numbers, or a preset. A named flag overrides either. The bytes counted are\n"
      "those of A, B and the index for each neighbour, and of C for each entity.\n\nPresets:\n",
      run_gather};
  for (const Field& field : fields)
    command.options.push_back({join('-', field.letter, ',', field.flag), "LIST", field.help});
  command.options.push_back({"--line", "",
                             "Print only the SNKDRUF: line of Kokkos's benchmark. Without\n"
                             "--device it measures the default GPU, or the CPU if there is none"});
  for (const Preset& preset : presets()) {
    command.footer += join("  ", std::left, std::setw(14), preset.name, std::setw(32),
                           preset.gather.text(), preset.purpose, '\n');
  }
  command.footer += join('\n', lists_help,
                         "\n\nExamples:\n"
                         "  weft-bench gather 2 100000 32 512 1000 8 2 --line\n"
                         "  weft-bench gather --preset md --scalar float --unroll 1..8\n"
                         "  weft-bench gather -K 16 --distance 1..1M:x4 --json gather.json");
  return command;
}

const Registration gather_command(describe_gather);

}  // namespace
}  // namespace bench
