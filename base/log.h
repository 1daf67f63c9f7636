// What --verbose prints: each step, with its time and its outcome, on standard error.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "base/stopwatch.h"

namespace tempter {

void set_verbose(bool is_on);
void log_line(std::string_view line);

/// A step of the work. It is logged when it ends, also if that is by an exception.
class LoggedStep {
 public:
  /// `subject` is usually the name of a program.
  LoggedStep(std::string subject, std::string step);
  ~LoggedStep();
  LoggedStep(const LoggedStep&) = delete;
  LoggedStep& operator=(const LoggedStep&) = delete;

  template <class... Values>
  void ends_with(fmt::format_string<Values...> outcome, Values&&... values) {
    outcome_ = fmt::format(outcome, std::forward<Values>(values)...);
  }

 private:
  std::string subject_;
  std::string step_;
  std::string outcome_ = "done";
  int exceptions_;
  Stopwatch clock_;
};

}  // namespace tempter
