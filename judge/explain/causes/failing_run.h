// What every search for a cause starts from, and the means to try a changed source on it.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "judge/explain/outline/outline.h"
#include "judge/run/program.h"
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

class FailingRun {
 public:
  /// The arguments must outlive the object.
  FailingRun(const Program& program, const Outline& outline, const Problem& problem,
             const Failure& failure)
      : program_(program), outline_(outline), problem_(problem), failure_(failure) {}

  const Program& program() const { return program_; }
  const Outline& outline() const { return outline_; }
  const Problem& problem() const { return problem_; }
  const Test& test() const { return failure_.test; }
  const RunResult& result() const { return failure_.trial.run; }
  bool has_full_stack() const { return failure_.trial.overflowed_stack(); }

  /// The problem's first stage.
  Test sample() const;
  /// Whether a run on test() ends well with the right output.
  bool is_right(const RunResult& run) const;
  /// Whether such a run is rid of the failure: it is right, or it at least ends well where the
  /// program's own run did not.
  bool is_cured(const RunResult& run) const {
    return result().succeeded() ? is_right(run) : run.succeeded();
  }
  /// How to run `build` on `test` in `folder`.
  Command command(const Program& build, const fs::path& folder, const Test& test) const;
  RunResult run(const Program& build, const Test& test) const;

  /// Null if that does not compile. The ranges must not overlap. Those that begin at one place are
  /// applied in the order given.
  std::unique_ptr<Program> rewritten(std::vector<Rewrite> rewrites) const;

 private:
  double seconds() const;

  const Program& program_;
  const Outline& outline_;
  const Problem& problem_;
  const Failure& failure_;
};

inline bool is_stopped_by_limit(const RunResult& run) {
  return run.ending != Ending::Exited && run.ending != Ending::Signalled;
}

/// The parts of `text` between blanks and line ends.
std::vector<std::string_view> words_in(std::string_view text);

/// The line of each node, once and in order.
std::vector<int> lines_of(const std::vector<const Node*>& nodes);

}  // namespace tempter
