// The three ways in which a command ends early. Each maps to one exit status.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace tempter {

/// Bad usage, unreadable input or nothing to work on: the user can put it right.
class InputError : public std::runtime_error {
 public:
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Tempter could not do its job, so nothing may be concluded from the run.
class HarnessError : public std::runtime_error {
 public:
  template <class... Args>
  explicit HarnessError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

class Interrupted : public std::exception {};

}  // namespace tempter
