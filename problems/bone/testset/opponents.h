#pragma once

#include "problems/bone/check.h"
#include "problems/bone/testset/selection.h"

namespace tempter {

/// How one program fares on the finished test set.
struct Opponent {
  std::string name;
  Verdict verdict = Verdict::AC;
  /// The file that rejects it, or why none does.
  std::string remark;
};

/// Adds a file for each wrong program that `files` would accept.
std::vector<Opponent> strengthen_against(std::vector<TestFile>& files,
                                         const SubmissionList& programs,
                                         const CheckOptions& options, const Progress& progress);

}  // namespace tempter
