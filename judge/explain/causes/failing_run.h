// What every search for a cause starts from, and the means to try a changed source on it.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "judge/explain/evidence.h"
#include "judge/explain/outline/outline.h"
#include "judge/explain/trace/tracer.h"
#include "judge/run/program.h"
#include "judge/run/runner.h"
#include "judge/run/sanitizer.h"
#include "judge/search/tester.h"

namespace tempter {

/// Puts `text` in place of `range`, which may be empty.
struct Rewrite {
  Range range;
  std::string text;
};

inline Rewrite text_before(const Node& node, std::string text) {
  return {{node.range.begin, node.range.begin}, std::move(text)};
}
inline Rewrite text_after(const Node& node, std::string text) {
  return {{node.range.end, node.range.end}, std::move(text)};
}

/// Builds the tracer when it is first needed. It may give null.
using TracerSource = std::function<const Tracer*()>;

struct PrintedPiece {
  /// Null for text from a statement that could not be marked.
  const Node* statement = nullptr;
  std::string text;
};

class FailingRun {
 public:
  /// The arguments must outlive the object.
  FailingRun(const Program& program, const Outline& outline, const Problem& problem,
             const Failure& failure, TracerSource tracer)
      : program_(program),
        outline_(outline),
        problem_(problem),
        failure_(failure),
        tracer_(std::move(tracer)) {}

  const Program& program() const { return program_; }
  const Outline& outline() const { return outline_; }
  const Problem& problem() const { return problem_; }
  const Test& test() const { return failure_.test; }
  const RunResult& result() const { return failure_.trial.run; }
  bool has_full_stack() const { return failure_.trial.overflowed_stack(); }

  // Each of these costs a build, which is made once.
  const Tracer* tracer() const { return tracer_(); }
  /// What a build with sanitizers says on the failing input.
  const std::optional<SanitizerReport>& sanitizer_report() const;
  /// Joined, they are the output. It is empty if they cannot be told apart.
  const std::vector<PrintedPiece>& pieces() const;

  // Each of these runs is made once.
  /// As much of the failing run as a trace holds. There must be a tracer.
  const Trace& first_steps() const;
  const RunResult& result_without_cases() const;

  /// The problem's first stage.
  Test sample() const;
  /// Whether a run on test() ends well with the right output.
  bool is_right(const RunResult& run) const;
  /// Whether such a run is rid of the failure: it is right, or it at least ends well where the
  /// program's own run did not.
  bool is_cured(const RunResult& run) const {
    return result().succeeded() ? is_right(run) : run.succeeded();
  }
  /// `more` may set what is no input and no limit.
  RunResult run(const Program& build, const Test& test, Request more = {}) const;

  /// Null if that does not compile. The ranges must not overlap. Those that begin at one place are
  /// applied in the order given.
  std::unique_ptr<Program> rewritten(std::vector<Rewrite> rewrites) const;

 private:
  double seconds() const;

  const Program& program_;
  const Outline& outline_;
  const Problem& problem_;
  const Failure& failure_;
  TracerSource tracer_;
  mutable bool is_sanitized_ = false;
  mutable std::optional<SanitizerReport> report_;
  mutable std::optional<std::vector<PrintedPiece>> pieces_;
  mutable std::optional<Trace> first_steps_;
  mutable std::optional<RunResult> result_without_cases_;
};

inline bool is_stopped_by_limit(const RunResult& run) {
  return run.ending != Ending::Exited && run.ending != Ending::Signalled;
}

/// The parts of `text` between blanks and line ends.
std::vector<std::string_view> words_in(std::string_view text);

/// The line of each node, once and in order.
std::vector<int> lines_of(const std::vector<const Node*>& nodes);

}  // namespace tempter
