#include "judge/run/build.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/scan.h"

namespace tempter {

std::unique_ptr<Program> built_submission(const Submission& submission,
                                          const JudgeOptions& options) {
  if (!submission.origin) {
    return std::make_unique<Program>(submission.file, submission.name,
                                     as_language(*submission.language), options);
  }
  Origin origin = *submission.origin;
  const auto guess = std::ranges::find(origin.steps, Rescue{Rescue::Kind::LanguageByContent, "C"});
  try {
    return Program::from_bytes(submission.code, submission.name, as_language(*submission.language),
                               options, submission.origin);
  } catch (const CompileError&) {
    if (guess == origin.steps.end()) throw;
  }
  // Much C++ differs from C in ways that only a compiler sees, such as a constant as an array's
  // size.
  guess->detail = "C++";
  return Program::from_bytes(submission.code, submission.name, *language_named("C++"), options,
                             std::make_shared<Origin>(std::move(origin)));
}

std::unique_ptr<Program> build_or_refuse(const Submission& only, const JudgeOptions& options) {
  if (only.language == nullptr) throw InputError("{}: {}", only.name, only.problem);
  require_sandbox(options);
  try {
    return built_submission(only, options);
  } catch (const CompileError& error) {
    throw InputError("{}: does not compile:\n{}", only.name, abbreviated(error.what(), 4000));
  }
}

std::unique_ptr<Program> build_submission(const fs::path& path, const JudgeOptions& options,
                                          const IntakeOptions& intake) {
  const SubmissionList list = collect_submissions({path}, intake);
  return build_or_refuse(only_program(list, path), options);
}

}  // namespace tempter
