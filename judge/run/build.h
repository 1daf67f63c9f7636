// From a submission to a program that can be run.
#pragma once

#include <memory>

#include "judge/intake/submissions.h"
#include "judge/run/program.h"

namespace tempter {

/// `submission` has a language. Throws CompileError.
std::unique_ptr<Program> built_submission(const Submission& submission,
                                          const JudgeOptions& options);

/// A compile error is an InputError here, where there is no verdict to give.
std::unique_ptr<Program> build_or_refuse(const Submission& only, const JudgeOptions& options);

/// Collects the one program that `path` names, and builds it as `build_or_refuse` does.
std::unique_ptr<Program> build_submission(const fs::path& path, const JudgeOptions& options,
                                          const IntakeOptions& intake = {});

}  // namespace tempter
