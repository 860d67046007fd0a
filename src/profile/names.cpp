#include "profile/names.hpp"

#include <cxxabi.h>

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <string_view>
#include <vector>
#include <weft/space/gpu_spaces.hpp>

#include "profile/ledger.hpp"

namespace weft::detail::profile {
namespace {

/// Longer names lose their template arguments.
constexpr std::size_t readable_length = 60;

/// The arguments of the first template of that name in the text; none if there is none.
std::vector<std::string> arguments_of(std::string_view name, std::string_view text) {
  const std::size_t start = text.find(name);
  if (start == text.npos) return {};
  std::vector<std::string> arguments(1);
  int depth = 0;
  for (const char c : text.substr(start + name.size() + 1)) {
    depth += c == '<' || c == '(' ? 1 : c == '>' || c == ')' ? -1 : 0;
    if (depth < 0) break;
    if (depth == 0 && c == ',')
      arguments.emplace_back();
    else if (c != ' ' || !arguments.back().empty())
      arguments.back() += c;
  }
  return arguments;
}

std::string without_brackets(std::string_view text, char open, char close) {
  std::string result;
  int depth = 0;
  for (const char c : text) {
    if (c == open) ++depth;
    if (depth == 0) result += c;
    if (c == close && depth > 0) --depth;
  }
  return result;
}

std::string shorten(std::string name) {
  const auto remove = [&](std::string_view part) {
    for (std::size_t at; (at = name.find(part)) != name.npos;) name.erase(at, part.size());
  };
  remove("(anonymous namespace)::");
  name = without_brackets(name, '(', ')');
  for (const char* part : {"{", "}", " const", "&"}) remove(part);
  for (std::size_t at; (at = name.find("$_")) != name.npos;)
    name.replace(at, 2, "lambda#");  // clang's name for one.
  if (name.size() > readable_length) name = without_brackets(name, '<', '>');
  return name.erase(name.find_last_not_of(' ') + 1);
}

/// nvcc wraps a lambda in a type that holds the address of the function around it, and its number.
std::string name_of_body(const std::string& body) {
  const std::vector<std::string> wrapper = arguments_of("__nv_dl_tag", body);
  if (wrapper.size() < 3) return shorten(body);
  std::string function = wrapper[1];
  if (function.starts_with("&(")) function = function.substr(2, function.size() - 3);
  function = shorten(function);
  // A template's name comes after its return type.
  const std::size_t space = function.rfind(' ', function.find('<'));
  return function.substr(space == function.npos ? 0 : space + 1) + "::lambda#" +
         wrapper[2].substr(0, wrapper[2].find('u'));
}

std::string name_of_type(const char* mangled) {
  char* const plain = abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr);
  const std::vector<std::string> parts = arguments_of("TypeList", plain != nullptr ? plain : "");
  std::free(plain);
  if (parts.empty()) return mangled;
  const std::string tag = parts.size() > 1 ? shorten(parts.back()) : "void";
  return name_of_body(parts[0]) + (tag != "void" ? '/' + tag : "");
}

}  // namespace

const char* name_of(Kind kind) {
  constexpr const char* names[] = {"for",  "reduce", "scan",   "zero",   "fill",
                                   "copy", "wait",   "region", "section"};
  return names[static_cast<int>(kind)];
}

const char* name_of(Memory memory) {
#ifdef WEFT_ENABLE_GPU
  if (memory == Memory::Device) return DefaultExecutionSpace::memory_space::name();
  if (memory == Memory::Managed) return SharedSpace::name();
  if (memory == Memory::Pinned) return SharedHostPinnedSpace::name();
#else
  if (memory == Memory::Device) return DebugDeviceSpace::name();
  if (memory == Memory::Managed) return DebugSharedSpace::name();
  if (memory == Memory::Pinned) return DebugHostPinnedSpace::name();
#endif
  return HostSpace::name();
}

const char* name_of(Backend backend) {
  constexpr const char* names[] = {"Serial", "OpenMP", "Threads", DefaultExecutionSpace::name(),
                                   "DebugDevice"};
  return names[static_cast<int>(backend)];
}

const char* name_of(const std::type_info* kernel) {
  if (kernel == nullptr) return "(no label)";
  static std::mutex mutex;
  static auto& known = *new std::map<const std::type_info*, std::string>;
  const std::lock_guard lock(mutex);
  std::string& name = known[kernel];
  if (name.empty()) name = name_of_type(kernel->name());
  return name.c_str();
}

std::string describe_seconds(double seconds) {
  const char* unit = "s";
  for (const char* smaller : {"ms", "us", "ns"})
    if (seconds < 0.9995) seconds *= 1000, unit = smaller;
  const int decimals = seconds < 9.995 ? 2 : seconds < 99.95 ? 1 : 0;
  char text[32];
  std::snprintf(text, sizeof text, "%.*f %s", decimals, seconds, unit);
  return text;
}

}  // namespace weft::detail::profile
