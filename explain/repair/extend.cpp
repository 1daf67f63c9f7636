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
/// After the first complete repair, edits up to this much dearer may still turn out more natural.
constexpr double kCostMargin = 1.5;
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
constexpr double kCostOfHazard = 3;
constexpr double kCostOfStayingSlow = 5;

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

void Extensions::add(Extensions more) {
  std::ranges::move(more.complete, std::back_inserter(complete));
  std::ranges::move(more.partial, std::back_inserter(partial));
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

Extensions Extender::try_each(const EditSet& base, const std::vector<std::size_t>& edits,
                              const Try& attempt, bool stops_at_complete) {
  Extensions found;
  double dearest = kAnyCost;
  const bool builds = !edits.empty() && task_.runner.needs_own_build(edits[0]);
  const std::size_t batch = builds ? 2 : kBatch;
  for (std::size_t first = 0; first < edits.size() && !is_spent(); first += batch) {
    if (task_.edits[edits[first]].cost > dearest || (builds && !found.complete.empty())) break;
    const std::size_t count = std::min(batch, edits.size() - first);
    std::vector<std::optional<Candidate>> tried(count);
    std::vector<std::uint8_t> is_complete(count);
    parallel_for(count, task_.runner.threads(), [&](std::size_t index) {
      if (is_out_of_time()) return;
      const EditSet candidate = with_edit(base, edits[first + index]);
      ++candidates_;
      std::optional<Grade> grade = attempt(candidate);
      if (!grade) return;
      is_complete[index] = grade->error == 0 && task_.tests.first_failed(candidate) == nullptr;
      if (is_complete[index] != 0 || builds) grade = task_.tests.grade_closely(candidate);
      tried[index] = Candidate{candidate, cost_of(candidate), std::move(*grade)};
    });
    for (std::size_t index = 0; index < count; ++index) {
      std::optional<Candidate>& candidate = tried[index];
      if (!candidate) continue;
      (is_complete[index] != 0 ? found.complete : found.partial).push_back(std::move(*candidate));
      if (is_complete[index] != 0 && stops_at_complete) {
        dearest = std::min(dearest, task_.edits[edits[first + index]].cost + kCostMargin);
      }
    }
    report_progress();
  }
  if (!builds) keep_best_partial(base, found.partial);
  // A repair that saves no work is not worse for that, unless work is what it should save.
  rank_complete(found.complete, stops_at_complete && !found.complete.empty()
                                    ? task_.tests.grade_closely(base).work
                                    : 0);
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
void Extender::rank_complete(std::vector<Candidate>& complete, std::uint64_t free_work) const {
  std::vector<std::uint8_t> ever(task_.outline.nodes().size());
  std::uint64_t least_work = UINT64_MAX;
  for (const Candidate& candidate : complete) {
    for (std::size_t id = 0; id < ever.size(); ++id) ever[id] |= candidate.grade.reached.at(id);
    least_work = std::min(least_work, candidate.grade.work);
  }
  for (Candidate& candidate : complete) {
    const int dead = statements_lost(candidate, ever);
    const double doublings =
        std::log2(as_real(candidate.grade.work) / as_real(std::max(least_work, free_work)));
    candidate.cost += std::min(kMostCostOfDeadStatements, kCostOfDeadStatement * dead) +
                      kCostOfDoubledWork * std::clamp(doublings, 0.0, 1.0) +
                      (candidate.grade.hazards != kNoHazard ? kCostOfHazard : 0);
  }
  sort_stably(complete, &Candidate::cost);
}

/// The easiest way to mend half of the answers is to cut the search off, so that it always says the
/// same. That shows as statements that are no longer reached.
void Extender::keep_best_partial(const EditSet& base, std::vector<Candidate>& partial) const {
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
  keep_best(task_.tests.grade_closely(base), 1, kMostPartial);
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
      base, edits, [&](const EditSet& set) { return grade_if_it_passes(set, failed); }, true);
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
  return try_each(base, edits_for(base, before.reached, false), attempt, true);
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
  Extensions found = try_each(base, edits_for(base, closely.reached, false), attempt, false);
  found.partial.clear();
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
  const auto left = static_cast<std::size_t>(task_.limits.most_own_builds - own_builds_);
  edits.resize(std::min({edits.size(), left, kMostPartial}));
  own_builds_ += static_cast<int>(edits.size());
  const auto attempt = [&](const EditSet& set) {
    return failed != nullptr ? grade_if_it_passes(set, *failed) : task_.tests.grade(set);
  };
  return try_each(base, edits, attempt, true);
}

}  // namespace tempter
