// One line on stderr that says what is being measured, if that is a terminal.
#pragma once

#include <string>

namespace bench {

/// Shown for as long as it lives.
class Progress {
 public:
  explicit Progress(const std::string& text);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

 private:
  bool is_shown_;
};

}  // namespace bench
