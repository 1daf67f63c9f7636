#include "explain/repair/extend.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/encoding.h"
#include "base/parallel.h"
#include "base/sorting.h"
#include "explain/repair/edits/edit_list.h"

namespace tempter {
namespace {

/// Edits are tried in batches of this many, so that the result does not depend on the threads.
constexpr std::size_t kBatch = 64;
constexpr std::size_t kBatchOfBuilds = 2;
/// After the first complete repair, edits up to this much dearer may still turn out more natural.
constexpr double kCostMargin = 0.6;
constexpr double kCostMarginOfOddRepair = 2.5;
constexpr std::size_t kMostComplete = 12;
constexpr std::size_t kMostPartial = 10;
constexpr int kMostLostStatements = 3;
constexpr double kErrorOfLostStatement = 0.6;
/// A set of edits is faster if it does less than this share of the work.
constexpr double kFasterShare = 0.98;

// What counts against a complete repair, in the units of Edit::cost.
constexpr double kCostOfDeadStatement = 0.75;
constexpr double kMostCostOfDeadStatements = 3;
constexpr double kCostOfDoubledWork = 1.5;
constexpr double kCostOfNewHazard = 3;
/// Many accepted programs look beyond an array too.
constexpr double kCostOfOldHazard = 0.75;
constexpr double kCostOfStayingSlow = 5;
constexpr double kCostOfSettlingNothing = 10;

bool is_reached(const Edit& edit, const std::vector<std::uint8_t>& reached) {
  return std::ranges::any_of(edit.changes, [&](const Change& change) {
    if (change.action == Action::Declare) return false;
    const Node* statement = change.node;
    while (statement != nullptr && !is_listed(*statement)) statement = statement->parent;
    return statement == nullptr || reached.at(statement->id) != 0;
  });
}

/// Then a copy of `statement` runs in its place, and nothing notes that.
bool rewrites(const Edit& edit, const Node& statement) {
  const Change& change = edit.changes[0];
  return (edit.kind == EditKind::Move || change.action == Action::Replace) &&
         change.node != nullptr && is_within(statement, *change.node);
}

double as_real(std::uint64_t work) { return static_cast<double>(work) + 1; }

}  // namespace

void Extensions::append(Extensions more) {
  has_more_builds = has_more_builds || more.has_more_builds;
  std::ranges::move(more.complete, std::back_inserter(complete));
  std::ranges::move(more.partial, std::back_inserter(partial));
}

void Extensions::add(Extensions more) {
  append(std::move(more));
  sort_stably(complete, &Candidate::cost);
  sort_stably(partial, [](const Candidate& one) { return one.grade.error; });
}

EditSet with_edit(EditSet edits, std::size_t edit) {
  edits.insert(std::ranges::upper_bound(edits, edit), edit);
  return edits;
}

double Extender::cost_of(const EditSet& edits) const {
  double cost = 0;
  for (const std::size_t edit : edits) cost += task_.edits[edit].cost;
  return cost;
}

void Extender::report_progress() const {
  task_.progress(std::min(1.0, clock_.seconds() / task_.limits.seconds),
                 counted(candidates_, "candidate"));
}

std::vector<std::size_t> Extender::edits_for(const EditSet& base,
                                             const std::vector<std::uint8_t>& reached,
                                             bool own_builds) const {
  std::vector<std::size_t> found;
  for (std::size_t edit = 0; edit < task_.edits.size(); ++edit) {
    if (task_.runner.needs_own_build(edit) == own_builds &&
        is_reached(task_.edits[edit], reached) && task_.runner.can_add(base, edit)) {
      found.push_back(edit);
    }
  }
  return found;
}

Extensions Extender::try_batch(const EditSet& base, std::span<const std::size_t> edits,
                               const Try& attempt) {
  std::vector<Extensions> tried(edits.size());
  parallel_for(edits.size(), task_.runner.threads(), [&](std::size_t index) {
    if (is_out_of_time()) return;
    const EditSet set = with_edit(base, edits[index]);
    ++candidates_;
    std::optional<Grade> grade = attempt(set);
    if (!grade) return;
    const bool is_complete = grade->error == 0 && task_.tests.first_failed(set) == nullptr;
    // A build of its own is not kept for later.
    if (is_complete || task_.runner.needs_own_build(edits[index])) {
      grade = task_.tests.grade_closely(set);
    }
    (is_complete ? tried[index].complete : tried[index].partial)
        .push_back({set, cost_of(set), std::move(*grade)});
  });
  Extensions found;
  for (Extensions& one : tried) found.append(std::move(one));
  report_progress();
  return found;
}

Extensions Extender::try_each(const EditSet& base, const std::vector<std::size_t>& edits,
                              const Try& attempt, bool is_for_speed) {
  if (edits.empty()) return {};
  Grade before = task_.tests.grade_closely(base);
  const bool builds = task_.runner.needs_own_build(edits[0]);
  const std::size_t batch = builds ? kBatchOfBuilds : kBatch;
  Extensions found;
  double dearest = kAnyCost;
  for (std::size_t first = 0; first < edits.size() && !is_spent(); first += batch) {
    if (task_.edits[edits[first]].cost > dearest) break;
    Extensions more = try_batch(
        base, std::span(edits).subspan(first, std::min(batch, edits.size() - first)), attempt);
    for (const Candidate& complete : more.complete) {
      const bool is_odd = statements_lost(complete, before.reached) > 0 ||
                          (complete.grade.hazards & ~before.hazards) != 0;
      const double margin = builds ? -1 : is_odd ? kCostMarginOfOddRepair : kCostMargin;
      if (!is_for_speed) dearest = std::min(dearest, complete.cost - cost_of(base) + margin);
    }
    found.append(std::move(more));
  }
  if (!builds) keep_best_partial(base, before, found.partial);
  // A repair that saves no work is no worse for that, unless work is what it should save.
  if (is_for_speed) before.work = 0;
  rank_complete(before, found.complete);
  return found;
}

int Extender::statements_lost(const Candidate& candidate,
                              const std::vector<std::uint8_t>& reached) const {
  int lost = 0;
  for (std::size_t id = 0; id < reached.size(); ++id) {
    if (reached[id] <= candidate.grade.reached.at(id)) continue;
    const Node& node = task_.outline.nodes()[id];
    lost += is_listed(node) && std::ranges::none_of(candidate.edits, [&](std::size_t edit) {
              return rewrites(task_.edits[edit], node);
            });
  }
  return lost;
}

/// A cut that was bent until it never fires is a deletion in disguise: it leaves statements that
/// nothing reaches, and more work than the cut that was corrected.
void Extender::rank_complete(const Grade& before, std::vector<Candidate>& complete) const {
  std::vector<std::uint8_t> ever(task_.outline.nodes().size());
  std::uint64_t least_work = UINT64_MAX;
  for (const Candidate& candidate : complete) {
    for (std::size_t id = 0; id < ever.size(); ++id) ever[id] |= candidate.grade.reached.at(id);
    least_work = std::min(least_work, candidate.grade.work);
  }
  for (Candidate& candidate : complete) {
    const int dead = statements_lost(candidate, ever);
    const double doublings =
        std::log2(as_real(candidate.grade.work) / as_real(std::max(least_work, before.work)));
    candidate.cost += std::min(kMostCostOfDeadStatements, kCostOfDeadStatement * dead) +
                      kCostOfDoubledWork * std::clamp(doublings, 0.0, 1.0) +
                      ((candidate.grade.hazards & ~before.hazards) != 0 ? kCostOfNewHazard
                       : candidate.grade.hazards != kNoHazard           ? kCostOfOldHazard
                                                                        : 0);
  }
  sort_stably(complete, &Candidate::cost);
}

/// The easiest way to mend half of the answers is to cut the search off, so that it always says the
/// same. That shows as statements that are no longer reached.
void Extender::keep_best_partial(const EditSet& base, const Grade& closely,
                                 std::vector<Candidate>& partial) const {
  const auto keep_best = [&](const Grade& before, int most_alike, std::size_t most) {
    sort_stably(partial, &Candidate::cost);
    std::map<std::size_t, int> alike;
    std::erase_if(partial,
                  [&](const Candidate& one) { return ++alike[one.grade.behaviour] > most_alike; });
    for (Candidate& one : partial) {
      const int lost = std::min(kMostLostStatements, statements_lost(one, before.reached));
      one.grade.error *= 1 + kErrorOfLostStatement * lost;
    }
    sort_stably(partial, [](const Candidate& one) { return one.grade.error; });
    partial.resize(std::min(partial.size(), most));
  };
  if (partial.empty()) return;
  // Of those that behave alike on the small cases a few stay, as larger ones may tell them apart.
  keep_best(task_.tests.grade(base), 3, 2 * kMostPartial);
  parallel_for(partial.size(), task_.runner.threads(), [&](std::size_t index) {
    if (!is_out_of_time()) partial[index].grade = task_.tests.grade_closely(partial[index].edits);
  });
  keep_best(closely, 1, kMostPartial);
}

std::optional<Grade> Extender::grade_if_it_passes(const EditSet& edits,
                                                  const CandidateTest& test) const {
  const CandidateTests& tests = task_.tests;
  if (tests.result_of(tests.run(edits, test), test) == TestResult::Failed) return std::nullopt;
  return tests.grade(edits);
}

Extensions Extender::to_pass(const EditSet& base, const CandidateTest& failed, double dearest) {
  std::vector<std::size_t> edits = edits_for(base, task_.tests.run(base, failed).reached, false);
  std::erase_if(edits, [&](std::size_t edit) { return task_.edits[edit].cost >= dearest; });
  return try_each(
      base, edits, [&](const EditSet& set) { return grade_if_it_passes(set, failed); }, false);
}

Extensions Extender::to_improve(const EditSet& base) {
  const Grade before = task_.tests.grade(base);
  const auto attempt = [&](const EditSet& set) -> std::optional<Grade> {
    Grade grade = task_.tests.grade(set);
    bool goes_further = false;
    for (std::size_t id = 0; id < grade.reached.size(); ++id) {
      goes_further = goes_further || grade.reached[id] > before.reached[id];
    }
    if (grade.error >= before.error && !goes_further) return std::nullopt;
    // Among edits that mend no answer, those that let the program get further come first.
    if (goes_further) {
      grade.behaviour += static_cast<std::size_t>(std::ranges::count(grade.reached, 1));
      grade.error *= 0.99;
    }
    return grade;
  };
  return try_each(base, edits_for(base, before.reached, false), attempt, false);
}

Extensions Extender::to_speed_up(const EditSet& base, const Test& slow) {
  const Grade before = task_.tests.grade(base);
  const Grade closely = task_.tests.grade_closely(base);
  const auto attempt = [&](const EditSet& set) -> std::optional<Grade> {
    Grade grade = task_.tests.grade(set);
    if (grade.error > 0 || as_real(grade.work) > kFasterShare * as_real(before.work)) {
      return std::nullopt;
    }
    return grade;
  };
  Extensions found = try_each(base, edits_for(base, closely.reached, false), attempt, true);
  found.partial.clear();
  // Many cheap edits save a little work. The one that is needed settles the costly cases.
  const std::vector<CandidateTest> costly = task_.tests.costly_cases(base, slow);
  parallel_for(found.complete.size(), task_.runner.threads(), [&](std::size_t index) {
    Candidate& candidate = found.complete[index];
    for (const CandidateTest& test : costly) {
      const CandidateRun run = task_.runner.run(candidate.edits, test.test.text, test.work_limit);
      if (run.ending == CandidateRun::Ending::Finished) continue;
      candidate.cost += kCostOfSettlingNothing / static_cast<double>(costly.size());
    }
  });
  sort_stably(found.complete, &Candidate::cost);
  found.complete.resize(std::min(found.complete.size(), kMostComplete));
  parallel_for(found.complete.size(), task_.runner.threads(), [&](std::size_t index) {
    Candidate& candidate = found.complete[index];
    const CandidateRun run =
        task_.runner.run(candidate.edits, slow.text, task_.runner.ample_work());
    if (run.ending != CandidateRun::Ending::Finished) candidate.cost += kCostOfStayingSlow;
  });
  sort_stably(found.complete, &Candidate::cost);
  return found;
}

Extensions Extender::with_own_builds(const EditSet& base, const CandidateTest* failed) {
  std::vector<std::size_t> edits = edits_for(base, task_.tests.grade_closely(base).reached, true);
  std::size_t& tried = own_builds_tried_[base];
  edits.erase(edits.begin(),
              edits.begin() + static_cast<std::ptrdiff_t>(std::min(tried, edits.size())));
  const std::size_t untried = edits.size();
  const auto left = static_cast<std::size_t>(task_.limits.most_own_builds - own_builds_);
  edits.resize(std::min({edits.size(), left, kMostPartial}));
  own_builds_ += static_cast<int>(edits.size());
  const auto attempt = [&](const EditSet& set) {
    return failed != nullptr ? grade_if_it_passes(set, *failed) : task_.tests.grade(set);
  };
  Extensions found = try_each(base, edits, attempt, false);
  // A complete repair ends the round early.
  if (!found.complete.empty()) return found;
  tried += edits.size();
  found.has_more_builds = !edits.empty() && edits.size() < untried;
  return found;
}

}  // namespace tempter
