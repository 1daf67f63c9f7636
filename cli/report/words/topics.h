// Groups a class by what its programs have to learn.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "cli/report/worded_report.h"

namespace tempter {

struct Topic {
  /// In the order in which they are listed.
  enum class Basis : std::uint8_t { Cause, Verdict, Note };

  Basis basis = Basis::Cause;
  std::string title;
  /// It may be empty.
  std::string lesson;
  /// Indices. A program with several faults is in several topics.
  std::vector<std::size_t> programs;
};

/// For each basis, the largest first.
std::vector<Topic> topics_in(const std::vector<WordedReport>& programs);

}  // namespace tempter
