#include "explain/repair/search.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/sorting.h"
#include "explain/repair/extend.h"

namespace tempter {
namespace {

enum class Way : std::uint8_t { PassOneTest, OwnBuilds, Improve };

// A waiting set's turn comes by the logarithm of its error, plus these.
constexpr double kDelayPerEdit = 0.5;
constexpr double kDelayPerCost = 0.12;
constexpr double kDelayPerBetterSibling = 0.35;
constexpr double kDelayOfOwnBuilds = 1;
constexpr double kDelayOfImproving = 0.7;
/// Below this an error is too small to have been measured well.
constexpr double kLeastError = 0.01;
/// If so many of one step's candidates are too slow, the rest are too.
constexpr int kMostSlowSiblings = 2;

/// On a test this long each candidate costs about as much as a hundredth of a build.
constexpr std::size_t kCasesOfLongTest = 50;
// In the units of Edit::cost.
constexpr double kCostOfLargerArray = 4;
constexpr double kCostOfOneMoreEdit = 0.4;

constexpr std::size_t kMostFirstSlips = 4;

struct Waiting {
  EditSet edits;
  Way way = Way::PassOneTest;
};

class RepairSearch {
 public:
  explicit RepairSearch(const SearchTask& task)
      : task_(task), tests_(task.tests), extender_(task), slow_test_(task.slow_test) {}

  SearchOutcome run() {
    task_.runner.prepare({});
    tests_.allow_work_of({});
    if (slow_test_) too_slow_.insert(EditSet());
    queue_.emplace(std::log(tests_.grade_closely({}).error + kLeastError), Waiting{});
    for (int steps = 0; steps < task_.limits.most_extensions && !queue_.empty() && may_go_on();
         ++steps) {
      const auto [turn, waiting] = *queue_.begin();
      queue_.erase(queue_.begin());
      extend(turn, waiting);
    }
    return {repair_, extender_.candidates(), !repair_ && extender_.is_out_of_time()};
  }

 private:
  bool may_go_on() const {
    return !repair_ && !extender_.is_spent() && verifications_ < task_.limits.most_verifications;
  }

  void wait(const Candidate& candidate, std::size_t better_siblings) {
    if (candidate.edits.size() >= task_.limits.most_edits ||
        !queued_.insert(candidate.edits).second) {
      return;
    }
    queue_.emplace(std::log(candidate.grade.error + kLeastError) +
                       kDelayPerEdit * static_cast<double>(candidate.edits.size()) +
                       kDelayPerCost * extender_.cost_of(candidate.edits) +
                       kDelayPerBetterSibling * static_cast<double>(better_siblings),
                   Waiting{candidate.edits});
  }

  /// The judged build failed `test`, and the switched one does not. So the failure comes from
  /// undefined behaviour, which the two builds act on differently.
  bool forbid_hazard_of(const EditSet& edits, unsigned seen) {
    const unsigned hazards = (seen | tests_.grade_closely(edits).hazards) & ~tests_.forbidden();
    tests_.forbid((hazards & kMissingReturn) != 0 ? +kMissingReturn : hazards);
    return hazards != kNoHazard;
  }

  std::optional<CandidateTest> failed_test(const EditSet& edits) {
    const CandidateTest* failed = tests_.first_failed(edits);
    if (failed == nullptr && !too_slow_.contains(edits) && forbid_hazard_of(edits, kNoHazard)) {
      failed = tests_.first_failed(edits);
    }
    return failed != nullptr ? std::optional(tests_.narrowed(edits, *failed)) : std::nullopt;
  }

  void extend(double turn, const Waiting& waiting) {
    const EditSet& base = waiting.edits;
    task_.runner.prepare(base);
    const std::optional<CandidateTest> failed = failed_test(base);
    const CandidateTest* test = failed ? &*failed : nullptr;
    Extensions found;
    if (waiting.way == Way::OwnBuilds) {
      found = extender_.with_own_builds(base, test);
    } else if (waiting.way == Way::Improve) {
      if (failed) found = extender_.to_improve(base);
    } else {
      found = first_extensions(turn, base, test);
    }
    if (found.has_more_builds) {
      queue_.emplace(turn + kDelayOfOwnBuilds, Waiting{base, Way::OwnBuilds});
    }
    verify_in_turn(found.complete);
    for (std::size_t rank = 0; rank < found.partial.size(); ++rank) wait(found.partial[rank], rank);
  }

  /// The dearer ways of extending `base` are left for later, unless its run points to one.
  Extensions first_extensions(double turn, const EditSet& base, const CandidateTest* failed) {
    const bool is_slow = failed == nullptr && slow_test_ && too_slow_.contains(base);
    // An array that is too small shows as a subscript beyond it, or as nothing that fails here.
    const bool suggests_size =
        failed != nullptr ? (tests_.run(base, *failed).hazards & kBeyondArray) != 0 : !is_slow;
    const bool is_long = failed == nullptr || failed->test.cases.size() > kCasesOfLongTest;
    Extensions found;
    if (suggests_size && is_long) found = extender_.with_own_builds(base, failed);
    if (is_slow) {
      found = extender_.to_speed_up(base, *slow_test_);
    } else if (failed != nullptr && found.complete.empty()) {
      extended_.insert(base);
      found.add(extender_.to_pass(base, *failed));
      try_two_slips(base, found);
      queue_.emplace(turn + kDelayOfImproving, Waiting{base, Way::Improve});
    }
    const bool has_cheap_repair =
        !found.complete.empty() &&
        found.complete[0].cost - extender_.cost_of(base) <= kCostOfLargerArray;
    if (!suggests_size || has_cheap_repair) {
      queue_.emplace(turn + kDelayOfOwnBuilds, Waiting{base, Way::OwnBuilds});
    } else if (!is_long) {
      found.add(extender_.with_own_builds(base, failed));
    }
    return found;
  }

  /// One inserted line can make up for two slips of a character each, which are the real faults.
  void try_two_slips(const EditSet& base, Extensions& found) {
    if (found.complete.empty() || base.size() + 2 > task_.limits.most_edits) return;
    const double to_beat = extender_.cost_of(found.complete[0].edits) - kCostOfOneMoreEdit;
    std::vector<Candidate> best = found.partial;
    best.resize(std::min(best.size(), kMostFirstSlips));
    for (const Candidate& partial : best) {
      const double left = to_beat - partial.cost;
      const CandidateTest* failed = left > 1 ? tests_.first_failed(partial.edits) : nullptr;
      if (failed == nullptr) continue;
      Extensions more =
          extender_.to_pass(partial.edits, tests_.narrowed(partial.edits, *failed), left);
      for (Candidate& pair : more.complete) pair.cost += kCostOfOneMoreEdit;
      found.add({.complete = std::move(more.complete)});
    }
  }

  /// Drops each edit that is not needed, and trades each for a more natural one. A partial repair
  /// was chosen for the answers that it mends, and may only make up for a fault elsewhere.
  EditSet tidied(EditSet edits, bool is_for_speed) {
    for (std::size_t turn = 0; edits.size() > 1 && turn < edits.size(); ++turn) {
      EditSet rest = edits;
      rest.erase(rest.end() - 1 - static_cast<std::ptrdiff_t>(turn));
      const std::size_t dropped = edits[edits.size() - 1 - turn];
      if (verified_.contains(rest) || task_.runner.needs_own_build(dropped)) continue;
      const CandidateTest* failed = tests_.first_failed(rest);
      if (failed == nullptr && !is_for_speed) return tidied(rest, false);
      if (failed == nullptr || extended_.contains(rest)) continue;
      task_.runner.prepare(rest);
      extended_.insert(rest);
      const Extensions others =
          extender_.to_pass(rest, tests_.narrowed(rest, *failed), task_.edits[dropped].cost + 1);
      if (others.complete.empty() || others.complete[0].edits == edits ||
          verified_.contains(others.complete[0].edits)) {
        continue;
      }
      return tidied(others.complete[0].edits, is_for_speed);
    }
    return edits;
  }

  void verify_in_turn(const std::vector<Candidate>& complete) {
    int slow = 0;
    std::set<std::uint64_t> slow_work;
    for (std::size_t rank = 0; rank < complete.size() && slow < kMostSlowSiblings; ++rank) {
      Candidate candidate = complete[rank];
      if (repair_ || verifications_ >= task_.limits.most_verifications) return;
      if (rank > 0 && extender_.is_out_of_time()) return;
      if (slow_work.contains(candidate.grade.work) || verified_.contains(candidate.edits)) continue;
      if (rank == 0 || tests_.first_failed(candidate.edits) == nullptr) {
        candidate.edits = tidied(candidate.edits, !too_slow_.empty());
        if (verify(candidate.edits) == Verification::Outcome::TooSlow) {
          slow_work.insert(candidate.grade.work);
          ++slow;
        }
      }
      if (repair_) return;
      candidate.grade = tests_.grade_closely(candidate.edits);
      wait(candidate, rank);
    }
  }

  Verification::Outcome verify(const EditSet& edits) {
    if (!verified_.insert(edits).second) return Verification::Outcome::NotBuilt;
    ++verifications_;
    Verification verification = task_.verify(edits);
    if (verification.outcome == Verification::Outcome::Passed) {
      repair_ = edits;
    } else if (verification.outcome == Verification::Outcome::TooSlow) {
      too_slow_.insert(edits);
      slow_test_ = std::move(verification.test);
    } else if (verification.test) {
      const CandidateTest& test = tests_.add(std::move(*verification.test));
      const CandidateRun run = tests_.run(edits, test);
      if (tests_.result_of(run, test) == TestResult::Passed) forbid_hazard_of(edits, run.hazards);
    }
    return verification.outcome;
  }

  const SearchTask& task_;
  CandidateTests& tests_;
  Extender extender_;
  std::multimap<double, Waiting> queue_;
  std::set<EditSet> queued_;
  std::set<EditSet> extended_;
  std::set<EditSet> verified_;
  std::set<EditSet> too_slow_;
  std::optional<Test> slow_test_;
  int verifications_ = 0;
  std::optional<EditSet> repair_;
};

}  // namespace

SearchOutcome search_for_repair(const SearchTask& task) { return RepairSearch(task).run(); }

}  // namespace tempter
