// A timeline in the JSON trace format that Perfetto reads, written out as the run goes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "files.hpp"

namespace weft::detail::profile {

/// Times are in seconds, and a track is a thread's id or a number that no thread has.
class Trace {
 public:
  /// It writes beside `path` until close. Throws Error if it cannot.
  Trace(const std::string& path, const std::string& process);

  void name_track(int track, std::string_view name);
  /// Requires: the slices of a track nest. A null `unit` leaves the amount out.
  void slice(int track, const char* category, std::string_view name, double start, double end,
             const char* unit, double amount);
  /// A slice on a track of its own, which may overlap others.
  void range(int track, std::string_view name, double start, double end);
  void mark(int track, std::string_view name, std::string_view value, double time);
  void counter(std::string_view name, double time, std::size_t bytes);

  /// Puts the file in place, whole, or leaves what was there. Returns a sentence that says which.
  std::string close();

 private:
  bool begin(char phase, int track, std::string_view name, double time);
  void add_text(std::string_view text);
  void add_microseconds(std::int64_t nanoseconds);
  // These end an event.
  void add_argument(const char* key, std::string_view text);
  void add_argument(const char* key, std::int64_t number);
  void flush(bool last = false);

  std::string path_, buffer_, failure_;
  OutputFile file_;
  int process_;
  std::int64_t events_ = 0;
};

}  // namespace weft::detail::profile
