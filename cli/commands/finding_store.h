#pragma once

#include "judge/tasks/report.h"

namespace tempter {

/// Stores what rejects a submission under --out. A failure to store is kept, and stops nothing.
class FindingStore {
 public:
  FindingStore(fs::path out, const Problem& problem, std::uint64_t seed, bool strict)
      : out_(std::move(out)), problem_(problem), seed_(seed), strict_(strict) {}

  /// Sets the report's finding.
  void store(SubmissionReport& report);

  const std::vector<std::string>& errors() const { return errors_; }

 private:
  fs::path out_;
  const Problem& problem_;
  std::uint64_t seed_;
  bool strict_;
  std::vector<std::string> errors_;
};

}  // namespace tempter
