// Holds what each expression was taken to compute against what it did compute on traced runs.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "judge/maze/cuts/candidates.h"
#include "judge/maze/walk/watched_case.h"
#include "oracle/prove/evaluate.h"

namespace tempter::cuts {

WatchedCase watch(const Tracer& tracer, const Roles& roles, const Maze& maze,
                  std::size_t max_events);

class TraceCheck {
 public:
  TraceCheck(const Reading& reading, const Roles& roles);

  void add(const WatchedCase& run);

  /// Over the runs added so far, for the conditions that `term` is made of.
  bool has_differed(const Term& term) const { return has_part_among(term, differing_); }
  bool has_run(const Term& term) const { return has_part_among(term, compared_); }

  /// Whether the program gave up at the candidate's fork at a moment when `rule` held. Nothing if
  /// the trace cannot tell.
  std::optional<bool> has_fired(const Candidate& candidate, const Rule& rule,
                                const WatchedCase& run) const;

 private:
  struct Expectation {
    /// Nothing if it is not understood, and so may have any value.
    std::optional<Rule> rule;
    bool is_on_next_cell = false;
  };

  static bool has_part_among(const Term& term, const std::set<const Node*>& nodes);
  /// The state of the search at `event`, or the four that a move can lead to.
  std::vector<Box> states_at(const WatchedCase& run, const Event& event, bool on_next_cell) const;
  bool allows(const Expectation& expected, const WatchedCase& run, const Event& event) const;
  /// The end of the maze's own events. After it the program reads `0 0 0`.
  std::size_t end_of_case(const WatchedCase& run) const;

  const Reading& reading_;
  const Roles& roles_;
  /// By expression and, in a helper, by calling statement.
  std::map<std::pair<const Node*, const Node*>, std::vector<Expectation>> expected_;
  std::set<const Node*> compared_;
  std::set<const Node*> differing_;
};

}  // namespace tempter::cuts
