// A greedy cover, with the gaps that few inputs close first, as those inputs close many others too.
#include "judge/tasks/grading/lacking_tests.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "base/encoding.h"
#include "base/interrupt.h"
#include "base/sorting.h"

namespace tempter {
namespace {

/// Where no limit is stated, the tests will set one.
constexpr double kSecondsWithoutALimit = 10;
/// A mutant that needs so many inputs to die stands for real faults that one test may miss.
constexpr double kRarityOfASubtleFault = 8;
constexpr std::size_t kLongestTestTriedOnMutants = 200'000;

class Cover {
 public:
  Cover(const Grading& grading, const custom::CustomProblem& problem, const GradingOptions& options)
      : grading_(grading), problem_(problem), options_(options), kills_(grading.survivors.size()) {}

  LackingTests choose() {
    try {
      // What was found before Ctrl-C still needs its answers.
      const PostponedInterrupt postponed;
      reject_programs();
      for (const Case& input : grading_.slowest) {
        if (AddedTest* added = add(input)) added->is_slow = true;
      }
      reach_bounds();
      for (std::size_t times = 1; times <= 3; ++times) kill_mutants(times);
    } catch (const Interrupted&) {
      std::erase_if(result_.tests, [](const AddedTest& added) {
        return !added.is_slow && added.programs.empty() && added.bounds.empty() &&
               added.mutants.empty();
      });
    }
    result_.open_programs = static_cast<std::size_t>(std::ranges::count_if(
        grading_.programs,
        [](const GradedProgram& one) { return one.report.check.failure.has_value(); }));
    result_.open_bounds = grading_.unreached.size();
    for (const AddedTest& added : result_.tests) {
      result_.open_programs -= added.programs.size();
      result_.open_bounds -= added.bounds.size();
    }
    result_.open_mutants = static_cast<std::size_t>(
        std::ranges::count_if(kills_, [](const Kills& kills) { return kills.times == 0; }));
    return std::move(result_);
  }

 private:
  struct Kills {
    std::size_t times = 0;
    /// So many of the tests have been tried on it.
    std::size_t tried = 0;
  };

  /// Null if there is no room, or the solutions do not all answer it alike.
  AddedTest* add(const Case& input) {
    const auto known =
        std::ranges::find(result_.tests, input,
                          [](const AddedTest& added) -> const Case& { return added.test.text; });
    if (known != result_.tests.end()) return &*known;
    if (result_.tests.size() == kMostAddedTests || !refused_.insert(content_hash(input)).second ||
        problem_.legality().refusal_of(input))
      return nullptr;
    options_.progress(options_.clock.seconds() / options_.seconds,
                      counted(result_.tests.size(), "test"));
    const custom::Description& description = problem_.description();
    const custom::References& references = problem_.references();
    const custom::Consultation heard =
        references.ask({input, description.rules,
                        description.time_limit.value_or(kSecondsWithoutALimit), true, true});
    const std::size_t asked =
        references.has_named() ? description.references.size() : references.count();
    if (!heard.answer || heard.answers < asked ||
        (description.time_limit && heard.time_share > 1)) {
      ++result_.unsettled;
      return nullptr;
    }
    return &result_.tests.emplace_back(AddedTest{{{input}, input, *heard.answer}});
  }

  void reject_programs() {
    for (std::size_t index = 0; index < grading_.programs.size(); ++index) {
      const std::optional<Failure>& failure = grading_.programs[index].report.check.failure;
      if (AddedTest* added = failure ? add(failure->test.text) : nullptr)
        added->programs.push_back(index);
    }
  }

  void reach_bounds() {
    std::map<grammar::Bound, std::size_t> test_reaching;
    std::size_t read = 0;
    // The long inputs first, which reach the bounds of their values by the way.
    std::vector<std::size_t> order(grading_.unreached.size());
    std::iota(order.begin(), order.end(), 0);
    sort_stably(order, [&](std::size_t index) { return ~grading_.unreached[index].input.size(); });
    for (const std::size_t index : order) {
      const auto is_reached = [&] {
        for (; read < result_.tests.size(); ++read) {
          for (const grammar::Bound& bound :
               problem_.inputs().grammar()->bounds_reached_by(result_.tests[read].test.text))
            test_reaching.emplace(bound, read);
        }
        return test_reaching.contains(grading_.unreached[index].bound);
      };
      if (is_reached() || (add(grading_.unreached[index].input) != nullptr && is_reached()))
        result_.tests[test_reaching[grading_.unreached[index].bound]].bounds.push_back(index);
    }
  }

  void kill_mutants(std::size_t times) {
    for (std::size_t index = 0; index < kills_.size() && options_.has_time(1.1); ++index) {
      const SurvivingMutant& mutant = grading_.survivors[index];
      Kills& kills = kills_[index];
      const auto is_dead = [&] {
        for (; kills.times < times && kills.tried < result_.tests.size(); ++kills.tried) {
          AddedTest& added = result_.tests[kills.tried];
          const bool is_known = std::ranges::count(mutant.killers, added.test.text) > 0;
          if (!is_known && (is_hurried_ || added.test.text.size() > kLongestTestTriedOnMutants ||
                            !mutant.fails(added.test)))
            continue;
          added.mutants.push_back(index);
          ++kills.times;
        }
        return kills.times >= times;
      };
      if (times > 1 && mutant.rarity < kRarityOfASubtleFault) continue;
      for (std::size_t next = 0; !is_dead() && next < mutant.killers.size(); ++next)
        add(mutant.killers[next]);
    }
  }

  const Grading& grading_;
  const custom::CustomProblem& problem_;
  const GradingOptions& options_;
  bool is_hurried_ = interrupted();
  LackingTests result_;
  std::vector<Kills> kills_;
  std::set<std::string> refused_;
};

}  // namespace

LackingTests lacking_tests(const Grading& grading, const custom::CustomProblem& problem,
                           const GradingOptions& options) {
  return Cover(grading, problem, options).choose();
}

}  // namespace tempter
