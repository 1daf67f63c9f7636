// Standard output, standard error, colour and progress.
#pragma once

#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "base/progress.h"
#include "base/stopwatch.h"

namespace tempter {

/// To standard output, at once. Throws HarnessError if that fails, as on a full disk.
void print(std::string_view text);

/// One message to standard error, made safe for a terminal.
void complain(std::string_view message);
void complain_of_each(const std::vector<std::string>& messages);

/// Green or red, if standard output is a terminal and NO_COLOR is not set.
std::string highlighted(std::string_view text, bool good);

/// For text that was made for a terminal, and goes elsewhere.
std::string without_highlights(std::string text);

/// A bar on a terminal, and a plain line now and then in a log.
class ProgressMeter {
 public:
  explicit ProgressMeter(std::string_view label);
  ProgressMeter(const ProgressMeter&) = delete;
  ProgressMeter& operator=(const ProgressMeter&) = delete;
  ~ProgressMeter();

  Progress callback();
  /// A line that stays, above the bar. It must be printable.
  void say(const std::string& line);

 private:
  void show(double share, const std::string& remark);

  std::string_view label_;
  bool on_terminal_;
  Stopwatch clock_;
  double last_shown_ = 0;
  /// Resumed work does not start from nothing.
  double first_share_ = -1;
  std::mutex mutex_;
};

}  // namespace tempter
