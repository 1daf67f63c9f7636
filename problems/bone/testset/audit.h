// Grades a test set that someone already has.
#pragma once

#include "base/files.h"
#include "base/progress.h"
#include "solvers/faults/catalogue.h"

namespace tempter {

struct Survivor {
  const Fault* fault = nullptr;
  /// A file with these cases would reject it.
  Cases to_add;
  /// Cases on which it was too slow to wait for.
  std::uint64_t unsettled = 0;
};

struct Audit {
  std::uint64_t files = 0;
  std::uint64_t yes = 0;
  std::uint64_t no = 0;
  std::vector<std::string> problems;
  std::vector<const Fault*> caught;
  std::vector<Survivor> survived;
  /// Faults that only a sanitizer is sure to see.
  std::vector<const Fault*> not_applicable;
};

/// Throws InputError if `folder` holds no `.in` file.
Audit audit_test_set(const fs::path& folder, int jobs, const Progress& progress);

}  // namespace tempter
