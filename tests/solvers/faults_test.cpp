#include <set>

#include "fuzz/generate/families.h"
#include "fuzz/store/corpus.h"
#include "judge/maze/cases.h"
#include "oracle/geometry.h"
#include "oracle/input_check.h"
#include "oracle/shrinker.h"
#include "oracle/text/case_reader.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

TEST(Faults, TheSearchTheyShareIsRight) {
  Random random(2);
  ClassicSearch search;
  int answered = 0;
  for (const Maze& maze : generate(nullptr, 2000, random, limits::kMaxLegalSide)) {
    WorkBudget budget(kFaultBudget);
    const Answer reply = search.answer(maze, budget);
    if (reply == Answer::Unknown) continue;
    ++answered;
    ASSERT_EQ(reply, confirmed_answers({&maze, 1})[0] ? Answer::Yes : Answer::No);
  }
  EXPECT_GT(answered, 1800);
}

TEST(Faults, EachFailsOnItsRegressionWhichIsLegalAndCannotShrink) {
  EXPECT_GE(fault_catalogue().size(), 30U);
  for (const Fault& fault : fault_catalogue()) {
    const Cases cases = regression_of(fault);
    const auto fails = [&](const Cases& input) {
      return first_failure(fault, input, confirmed_answers(input)).has_value();
    };
    EXPECT_TRUE(std::ranges::all_of(cases, is_legal)) << fault.name;
    ASSERT_TRUE(fails(cases)) << fault.name;
    EXPECT_EQ(shrink(cases, fails, kExhaustiveCellsPerProcess), cases) << fault.name;
  }
}

TEST(Faults, EveryTwoDifferOnAStoredInput) {
  const std::vector<Fault>& faults = fault_catalogue();
  std::vector<std::vector<Answer>> replies(faults.size());
  for (const Resource& input : shipped_corpus()) {
    const Cases cases = parse_cases(input.content);
    for (std::size_t index = 0; index < faults.size(); ++index) {
      const std::unique_ptr<ClassicSearch> program = faults[index].make();
      for (const Maze& maze : cases) {
        WorkBudget budget(kFaultBudget);
        replies[index].push_back(program->answer(maze, budget));
      }
    }
  }
  const auto alike = [](Answer a, Answer b) {
    return a == b || a == Answer::Unknown || b == Answer::Unknown;
  };
  for (std::size_t first = 0; first < faults.size(); ++first) {
    for (std::size_t second = 0; second < first; ++second) {
      EXPECT_FALSE(std::ranges::equal(replies[first], replies[second], alike))
          << faults[first].name << " " << faults[second].name;
    }
  }
}

}  // namespace
}  // namespace tempter
