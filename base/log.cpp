#include "base/log.h"

#include <atomic>
#include <cstdio>
#include <exception>

#include "base/encoding.h"

namespace tempter {
namespace {

std::atomic<bool> is_verbose = false;

}  // namespace

void set_verbose(bool is_on) { is_verbose = is_on; }

void log_line(std::string_view line) {
  // In one write, so that the lines of several threads do not mix.
  if (is_verbose) std::fputs((printable(line) + '\n').c_str(), stderr);
}

LoggedStep::LoggedStep(std::string subject, std::string step)
    : subject_(std::move(subject)),
      step_(std::move(step)),
      exceptions_(std::uncaught_exceptions()) {}

LoggedStep::~LoggedStep() {
  if (!is_verbose) return;
  const bool has_thrown = std::uncaught_exceptions() > exceptions_;
  log_line(fmt::format("{:7.2f} s  {}: {}: {}", clock_.seconds(), subject_, step_,
                       has_thrown ? "stopped" : outcome_));
}

}  // namespace tempter
