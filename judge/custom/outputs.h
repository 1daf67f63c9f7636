// Whether an output is right: by its tokens, or by the problem's checker.
#pragma once

#include <atomic>

#include "judge/custom/tool.h"
#include "judge/search/problem.h"

namespace tempter::custom {

Comparison compare_tokens(std::string_view expected, std::string_view output,
                          const OutputRules& rules);

/// An ICPC output validator, or one that is written with testlib. Safe to use from several threads.
class Checker {
 public:
  Checker(const fs::path& path, const Description& problem, const JudgeOptions& options)
      : tool_(path, problem, options) {}

  /// Its word counts for an output that is not the expected one only once it has been seen to
  /// refuse nonsense. Until then the flaw is CheckerFailed.
  Comparison judge(std::string_view input, std::string_view expected, std::string_view output,
                   const OutputRules& rules) const;

 private:
  enum class Convention : std::uint8_t { Unknown, Icpc, Testlib };

  RunResult run_as(Convention convention, std::string_view input, std::string_view expected,
                   std::string_view output, const OutputRules& rules) const;
  /// By trying it on `expected` itself.
  Convention convention_for(std::string_view input, std::string_view expected,
                            const OutputRules& rules) const;
  Comparison ask(std::string_view input, std::string_view expected, std::string_view output,
                 const OutputRules& rules) const;

  Tool tool_;
  mutable std::atomic<Convention> convention_{Convention::Unknown};
  mutable std::atomic<bool> has_refused_nonsense_{false};
};

}  // namespace tempter::custom
