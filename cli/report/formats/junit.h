#pragma once

#include "base/files.h"
#include "cli/report/class_report.h"
#include "judge/tasks/report.h"

namespace tempter {

struct JunitCase {
  enum class State : std::uint8_t { Passed, Failure, Error, Skipped };

  std::string name;
  State state = State::Passed;
  std::string type;
  std::string message;
  std::string detail;
};

JunitCase junit_case(const Finding& finding);
JunitCase junit_case(const WordedReport& report, bool strict);
inline JunitCase junit_case(const SubmissionReport& report, bool strict) {
  return junit_case(worded(report), strict);
}

/// A case for each file, whether it was judged or not.
std::vector<JunitCase> junit_cases(const ClassReport& report);

/// A case for each finding, or else one for the whole run, which is an error unless it finished.
std::vector<JunitCase> junit_cases(const std::vector<Finding>& findings, const std::string& run,
                                   bool finished);

std::string junit_report(std::string_view suite, const std::vector<JunitCase>& cases,
                         double seconds);

}  // namespace tempter
