#include "framework/progress.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>

#include "framework/text.hpp"

namespace bench {

Progress::Progress(const std::string& text) {
  const char* const terminal = std::getenv("TERM");
  winsize size{};
  is_shown_ = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 &&
              (terminal == nullptr || std::string(terminal) != "dumb");
  // A line that wraps could not be erased. Two columns stay free for the echo of Ctrl-C.
  if (is_shown_) std::cerr << printable(text).substr(0, size.ws_col > 3 ? size.ws_col - 3 : 77);
}

Progress::~Progress() {
  if (is_shown_) std::cerr << "\r\033[K";
}

}  // namespace bench
