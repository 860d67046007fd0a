#include "profile/trace.hpp"

#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <weft/base/error.hpp>

namespace weft::detail::profile {
namespace {

/// Some 500 MB, which Perfetto can still open in a browser.
constexpr std::int64_t most_events = 4'000'000;
constexpr std::size_t buffer_bytes = 1 << 18;

std::int64_t nanoseconds_of(double seconds) { return std::llround(1e9 * seconds); }

/// The length of the UTF-8 character of two or more bytes that starts the text; 0 if none does.
std::size_t character_length(std::string_view text) {
  const auto byte = [&](std::size_t n) { return static_cast<unsigned char>(text[n]); };
  const std::size_t length = byte(0) >= 0xf0 ? 4 : byte(0) >= 0xe0 ? 3 : 2;
  if (byte(0) < 0xc2 || byte(0) > 0xf4 || length > text.size()) return 0;
  unsigned code = byte(0) & (0x7fU >> length);
  for (std::size_t n = 1; n < length; ++n) {
    if ((byte(n) & 0xc0) != 0x80) return 0;
    code = code << 6 | (byte(n) & 0x3fU);
  }
  constexpr unsigned least[] = {0x80, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xd800 && code < 0xe000;
  return code >= least[length - 2] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

/// The program may change its directory before the end.
std::string absolute(const std::string& path) {
  char* const directory = path.starts_with('/') ? nullptr : getcwd(nullptr, 0);
  std::string result = directory != nullptr ? directory + ('/' + path) : path;
  std::free(directory);
  return result;
}

}  // namespace

Trace::Trace(const std::string& path, const std::string& process)
    : path_(absolute(path)), file_("WEFT_PROFILE", path_), process_(getpid()) {
  buffer_ = R"({"displayTimeUnit":"ns","traceEvents":[)";
  begin('M', process_, "process_name", 0);
  add_argument("name", process);
}

void Trace::add_text(std::string_view text) {
  buffer_ += '"';
  for (std::size_t length = 0; !text.empty(); text.remove_prefix(length)) {
    const auto byte = static_cast<unsigned char>(text[0]);
    length = byte < 0x80 ? 1 : character_length(text);
    if (length == 0 || byte < ' ') {
      char escape[8];
      std::snprintf(escape, sizeof escape, "\\u%04x", length == 0 ? 0xfffd : byte);
      buffer_ += escape;
      length = 1;
    } else {
      if (byte == '"' || byte == '\\') buffer_ += '\\';
      buffer_ += text.substr(0, length);
    }
  }
  buffer_ += '"';
}

/// Whole numbers keep the ends of nested slices in order, and a locale's comma out.
void Trace::add_microseconds(std::int64_t nanoseconds) {
  buffer_.append(std::to_string(nanoseconds / 1000)) += '.';
  buffer_.append(std::to_string(1000 + nanoseconds % 1000), 1);
}

void Trace::add_argument(const char* key, std::string_view text) {
  buffer_.append(R"(,"args":{")").append(key).append(R"(":)");
  add_text(text);
  buffer_ += "}}";
}

void Trace::add_argument(const char* key, std::int64_t number) {
  buffer_.append(R"(,"args":{")").append(key).append(R"(":)").append(std::to_string(number));
  buffer_ += "}}";
}

/// Opens an event, unless the trace is full.
bool Trace::begin(char phase, int track, std::string_view name, double time) {
  if (++events_ > most_events && phase != 'e') return false;
  if (buffer_.size() >= buffer_bytes) flush();
  buffer_.append(events_ > 1 ? ",\n" : "\n").append(R"({"ph":")") += phase;
  buffer_.append(R"(","pid":)").append(std::to_string(process_));
  buffer_.append(R"(,"tid":)").append(std::to_string(track)).append(R"(,"ts":)");
  add_microseconds(nanoseconds_of(time));
  buffer_ += R"(,"name":)";
  add_text(name);
  return true;
}

void Trace::name_track(int track, std::string_view name) {
  if (begin('M', track, "thread_name", 0)) add_argument("name", name);
}

void Trace::slice(int track, const char* category, std::string_view name, double start, double end,
                  const char* unit, double amount) {
  if (!begin('X', track, name, start)) return;
  buffer_.append(R"(,"cat":")").append(category).append(R"(","dur":)");
  add_microseconds(nanoseconds_of(end) - nanoseconds_of(start));
  if (unit != nullptr) return add_argument(unit, std::llround(amount));
  buffer_ += '}';
}

void Trace::range(int track, std::string_view name, double start, double end) {
  // Each id makes a track. Older Perfetto drops an event that has only an "id2".
  const std::size_t id = (std::hash<std::string_view>()(name) + track) % 1'000'000'000;
  const std::string rest = R"(,"cat":"section","id":")" + std::to_string(id) + "\"}";
  if (!begin('b', track, name, start)) return;
  buffer_ += rest;
  begin('e', track, name, end);
  buffer_ += rest;
}

void Trace::mark(int track, std::string_view name, std::string_view value, double time) {
  if (!begin('i', track, name, time)) return;
  buffer_ += R"(,"cat":"mark","s":"t")";
  if (!value.empty()) return add_argument("value", value);
  buffer_ += '}';
}

void Trace::counter(std::string_view name, double time, std::size_t bytes) {
  if (begin('C', process_, name, time)) add_argument("bytes", static_cast<std::int64_t>(bytes));
}

void Trace::flush(bool last) {
  try {
    // A forked child shares the file, and must leave it to its parent.
    if (failure_.empty() && getpid() == process_) {
      file_.write(buffer_.data(), buffer_.size());
      if (last) file_.commit();
    }
  } catch (const Error& error) {
    failure_ = error.what();
  }
  buffer_.clear();
}

std::string Trace::close() {
  buffer_ += "\n]}\n";
  flush(true);
  if (!failure_.empty()) return failure_;
  return "Trace: " + path_ +
         (events_ > most_events ? " (its first " + std::to_string(most_events) + " events)" : "");
}

}  // namespace weft::detail::profile
