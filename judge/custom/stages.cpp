#include "judge/custom/stages.h"

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "base/interrupt.h"
#include "base/parallel.h"
#include "base/stopwatch.h"

namespace tempter::custom {
namespace {

/// How many times as many inputs are made if no interpreter is needed for them.
constexpr std::size_t kEffortWithQuickTools = 4;
constexpr std::size_t kScreenedInputs = 4000;
/// A checker takes a fresh process each time.
constexpr std::size_t kScreenedWithAChecker = 1000;
constexpr std::size_t kFreshInputs = 60;
constexpr std::size_t kInputsToOneWithLeastRounds = 4;
/// A batch ends after so many drafts for each input that it wants, or so many that take too long.
constexpr std::size_t kDraftsForAnInput = 3;
constexpr int kMostTimeouts = 2;
constexpr int kMostOddTimeouts = 4;
/// It does not follow the number of jobs, so that a seed gives the same inputs on every machine.
constexpr std::size_t kDraftsSettledTogether = 16;
/// After so many drafts in a row that are not new or not legal, the problem is taken to have no
/// more.
constexpr std::size_t kMostStaleDrafts = 100;
constexpr double kSecondsForABatch = 20;
constexpr std::size_t kLongestParentBytes = 2000;
constexpr std::size_t kMostParents = 500;
/// So many of the given tests are put to all the accepted solutions, and the rest to one.
constexpr std::size_t kGivenTestsForAll = 5;
constexpr std::size_t kMostUnanswered = 10;
constexpr std::size_t kLeastAddedUnanswered = 4;
constexpr std::size_t kBytesOfALargeBatch = 24 << 20;
constexpr std::size_t kBytesOfAnyBatch = 64 << 20;
/// Below this length an input is slow for its values, and longer ones may still be quick.
constexpr std::size_t kBytesThatShowASize = 40;

}  // namespace

CaseMaker::CaseMaker(const GivenTests& given, const Inputs& inputs, const Answers& answers,
                     FactBook& facts, bool wants_inputs, bool has_slow_tools, double time_limit,
                     int jobs)
    : given_(given),
      inputs_(inputs),
      answers_(answers),
      facts_(facts),
      wants_inputs_(wants_inputs),
      jobs_(jobs),
      effort_(has_slow_tools ? 1 : kEffortWithQuickTools),
      seconds_for_a_large_input_(std::max(2.0, time_limit)),
      parents_(given.inputs_up_to(kLongestParentBytes)) {}

const std::vector<const GivenCase*>& CaseMaker::answered_tests() const {
  std::call_once(tests_settled_, [&] {
    answered_tests_.clear();
    unanswered_tests_.clear();
    for (const GivenCase& each : given_.all()) {
      const bool is_small = each.input_bytes <= kLongestParentBytes;
      // A large test with its answer needs no reference, which might be a slow one.
      const Answers::Outcome outcome =
          each.has_answer() && !is_small
              ? Answers::Outcome::Answered
              : answers_.settle({each.input(), Draft::Origin::Given}, seconds_for_a_large_input_,
                                is_small && answered_tests_.size() < kGivenTestsForAll);
      const bool is_unasked = !each.has_answer() && !answers_.has_references();
      if (outcome == Answers::Outcome::Answered && !is_unasked) answered_tests_.push_back(&each);
      if (outcome == Answers::Outcome::TooSlow || is_unasked) unanswered_tests_.push_back(&each);
    }
  });
  return answered_tests_;
}

void CaseMaker::keep_unanswered(Draft draft) const {
  const std::lock_guard lock(mutex_);
  unanswered_.push_back(std::move(draft));
  std::ranges::sort(unanswered_, [](const Draft& one, const Draft& other) {
    return std::pair(one.text.size(), one.text) > std::pair(other.text.size(), other.text);
  });
  std::size_t bytes = 0;
  std::size_t kept = 0;
  while (kept < std::min(unanswered_.size(), kMostUnanswered) && bytes <= kBytesOfALargeBatch)
    bytes += unanswered_[kept++].text.size();
  unanswered_.resize(kept);
}

Input CaseMaker::unanswered_cases(Random& random) const {
  std::size_t bytes = 0;
  std::size_t index = 0;
  {
    const std::lock_guard lock(mutex_);
    if (unanswered_.empty()) return {};
    for (const Draft& draft : unanswered_) bytes += draft.text.size();
    index = std::min(unanswered_.size(), kMostUnanswered - kLeastAddedUnanswered);
  }
  // The batches gave up early, and so may lack the largest inputs.
  for (; index < kMostUnanswered && bytes < kBytesOfALargeBatch; ++index) {
    std::optional<Draft> draft = inputs_.has_form()
                                     ? of_scale(grammar::kLargest.count)(index, false, random)
                                     : inputs_.next_generated();
    bytes += draft ? draft->text.size() : kBytesOfALargeBatch / 4;
    if (draft && !may_be_answered(draft->text.size())) keep_unanswered(std::move(*draft));
  }
  Input cases;
  const std::lock_guard lock(mutex_);
  for (const Draft& draft : std::views::reverse(unanswered_)) {
    if (std::ranges::count(cases, draft.text) == 0 && answers_.admit_unasked(draft))
      cases.push_back(draft.text);
  }
  return cases;
}

/// What a batch has come to so far.
struct CaseMaker::Making {
  Input cases;
  std::unordered_set<std::size_t> seen;
  std::size_t drafts = 0;
  std::size_t last_new = 0;
  std::size_t bytes = 0;
  /// On inputs that are longer than any that was answered, and on others.
  std::atomic<int> timeouts = 0;
  std::atomic<int> odd_timeouts = 0;

  bool has_waited_enough() const {
    return timeouts >= kMostTimeouts || odd_timeouts >= kMostOddTimeouts;
  }
  bool wants_more(const Batch& batch, std::size_t pending) const {
    return drafts < kDraftsForAnInput * batch.count && cases.size() + pending < batch.count &&
           bytes <= std::min(batch.most_bytes, kBytesOfAnyBatch) &&
           drafts - last_new <= kMostStaleDrafts;
  }
};

std::vector<Draft> CaseMaker::next_drafts(const Batch& batch, Making& making,
                                          Random& random) const {
  const std::size_t most = batch.most_bytes == SIZE_MAX ? kDraftsSettledTogether : 1;
  std::vector<Draft> round;
  for (std::size_t drawn = 0; drawn < most && making.wants_more(batch, round.size()); ++drawn) {
    throw_if_interrupted();
    const std::size_t before = making.drafts++;
    const std::size_t index = std::max(making.cases.size() + round.size(),
                                       before / kDraftsForAnInput + (before > 0 ? 1 : 0));
    std::optional<Draft> draft =
        batch.source(index, making.timeouts + making.odd_timeouts > 0, random);
    // Failed attempts at a large input cost much, so they count as bytes too.
    if (!draft && batch.most_bytes != SIZE_MAX) making.bytes += batch.most_bytes / 4;
    if (!draft || !making.seen.insert(std::hash<Case>()(draft->text)).second) continue;
    making.bytes += draft->text.size();
    if (draft->text.size() / 2 <= shortest_too_slow_) {
      round.push_back(std::move(*draft));
    } else {
      keep_unanswered(std::move(*draft));
    }
  }
  return round;
}

bool CaseMaker::gets_an_answer(const Draft& draft, const Batch& batch, Making& making) const {
  if (making.has_waited_enough()) return false;
  const Answers::Outcome outcome = answers_.settle(draft, batch.seconds, batch.asks_all);
  if (outcome != Answers::Outcome::TooSlow) return outcome == Answers::Outcome::Answered;
  keep_unanswered(draft);
  // Where a longer input was answered, it is not its size that makes this one slow.
  if (draft.text.size() < longest_answered_) {
    ++making.odd_timeouts;
  } else if (++making.timeouts == kMostTimeouts) {
    shortest_too_slow_ =
        std::min<std::size_t>(shortest_too_slow_, std::max(draft.text.size(), kBytesThatShowASize));
  }
  return false;
}

Input CaseMaker::make(const Batch& batch, Random& random) const {
  const Stopwatch clock;
  Making making;
  while (making.wants_more(batch, 0) && !making.has_waited_enough() &&
         clock.seconds() <= kSecondsForABatch && !answers_.is_discredited()) {
    std::vector<Draft> round = next_drafts(batch, making, random);
    std::vector<std::uint8_t> is_answered(round.size());
    parallel_for(round.size(), jobs_, [&](std::size_t at) {
      is_answered[at] = gets_an_answer(round[at], batch, making) ? 1 : 0;
    });
    const std::lock_guard lock(mutex_);
    for (std::size_t at = 0; at < round.size(); ++at) {
      if (is_answered[at] == 0) continue;
      Case& text = round[at].text;
      making.last_new = making.drafts;
      longest_answered_ = std::max<std::size_t>(longest_answered_, text.size());
      if (text.size() <= kLongestParentBytes && parents_.size() < kMostParents)
        parents_.push_back(text);
      making.cases.push_back(std::move(text));
    }
  }
  if (!batch.name.empty() && clock.seconds() > kSecondsForABatch && making.wants_more(batch, 0)) {
    facts_.update([&](ProblemFacts& all) {
      all.unmade_inputs[batch.name] = batch.count - making.cases.size();
    });
  }
  Input cases = std::move(making.cases);
  std::ranges::sort(cases, [](const Case& one, const Case& other) {
    return one.size() != other.size() ? one.size() < other.size() : one < other;
  });
  return cases;
}

CaseMaker::Source CaseMaker::generated() const {
  return [this](std::size_t, bool, Random&) { return inputs_.next_generated(); };
}

CaseMaker::Source CaseMaker::growing(std::size_t count, std::int64_t top) const {
  return [=, this](std::size_t index, bool is_cautious, Random& random) {
    grammar::Scale scale = grammar::growing_scale(index, count, top, random);
    if (is_cautious) scale.magnitude = 2 * scale.count + 1;
    scale.has_least_rounds = index % kInputsToOneWithLeastRounds == 1;
    return inputs_.written(scale, random);
  };
}

CaseMaker::Source CaseMaker::of_scale(std::int64_t count) const {
  return [=, this](std::size_t index, bool is_cautious, Random& random) {
    grammar::Scale scale{count, std::nullopt, index % kInputsToOneWithLeastRounds == 1};
    if (is_cautious || random.percent(15)) scale.magnitude = random.one_of({2, 1000});
    return inputs_.written(scale, random);
  };
}

CaseMaker::Source CaseMaker::mixed() const {
  return [this](std::size_t, bool, Random& random) { return mixed_draft(nullptr, {}, random); };
}

std::optional<Draft> CaseMaker::mixed_draft(const Case* parent, std::span<const int> hints,
                                            Random& random) const {
  if (inputs_.has_generator() && (!inputs_.has_form() || random.percent(25)))
    return inputs_.next_generated();
  Case other;
  if (!parent || parent->size() > kLongestParentBytes || random.percent(15)) {
    const std::lock_guard lock(mutex_);
    // The given tests come first, and show what the problem is about.
    const std::size_t among =
        !given_.all().empty() && random.percent(30) ? given_.all().size() : kMostParents;
    if (!parents_.empty())
      other = parents_[static_cast<std::size_t>(random.below(std::min(among, parents_.size())))];
    parent = &other;
  }
  if (!parent->empty() && random.percent(60)) {
    if (std::optional<Draft> changed = inputs_.mutant(*parent, hints, random)) return changed;
  }
  const std::int64_t top = random.one_of({4, 4, 12, 12, 40});
  const auto index = static_cast<std::size_t>(random.between(1, kFreshInputs));
  return inputs_.written(grammar::growing_scale(index, kFreshInputs, top, random), random);
}

std::optional<Case> CaseMaker::mutant(const Case* parent, std::span<const int> hints,
                                      Random& random) const {
  std::optional<Draft> draft = mixed_draft(parent, hints, random);
  if (!draft || answers_.settle(*draft, kSecondsForASmallInput) != Answers::Outcome::Answered)
    return std::nullopt;
  return std::move(draft->text);
}

Input CaseMaker::fresh_cases(Random& random, bool asks_all) const {
  return make({kFreshInputs, mixed(), kSecondsForASmallInput, asks_all}, random);
}

Stage CaseMaker::stage(std::string name, StageKind kind, std::size_t if_slow_to_start,
                       std::size_t sanitized, Batch batch) const {
  batch.name = name;
  return {.name = std::move(name),
          .kind = kind,
          .cases_if_slow_to_start = if_slow_to_start,
          .sanitized_cases = sanitized,
          .is_extra = kind == StageKind::Screened,
          .make_cases = [this,
                         batch = std::move(batch)](Random& random) { return make(batch, random); },
          .has_answers = answers_.has_references(),
          .why_unanswered = Shortfall::NoReference};
}

void CaseMaker::add_written_stages(std::vector<Stage>& stages) const {
  using enum StageKind;
  constexpr std::size_t kSmallest = 15;
  const std::size_t small = 100 * effort_;
  const std::size_t medium = 25 * effort_;
  const double longer = seconds_for_a_large_input_;
  stages.push_back(stage("smallest inputs", Quick, SIZE_MAX, kSmallest,
                         {kSmallest, growing(kSmallest, 2), kSecondsForASmallInput, true}));
  stages.push_back(stage("small inputs", Quick, 60, 20, {small, growing(small, 12)}));
  stages.push_back(stage("changed inputs", Quick, 60, 20, {small, mixed()}));
  stages.push_back(stage("medium inputs", Costly, 25, 25, {medium, growing(medium, 300)}));
  stages.push_back(stage("large inputs", Costly, SIZE_MAX, 2,
                         {4, of_scale(3000), longer, false, kBytesOfALargeBatch}));
  stages.push_back(
      stage("largest inputs", Costly, SIZE_MAX, 8,
            {8, of_scale(grammar::kLargest.count), longer, false, kBytesOfALargeBatch}));
  // Where even the largest inputs are short, many more of them can be afforded.
  stages.push_back(stage("inputs at the limits", Costly, 20, 0,
                         {medium, of_scale(grammar::kLargest.count), longer, false, 100'000}));
}

std::vector<Stage> CaseMaker::stages() const {
  std::vector<Stage> stages;
  if (!given_.all().empty()) {
    stages.push_back(
        {.name = "given tests",
         .kind = StageKind::Given,
         .sanitized_cases = 20,
         .count_cases = [this] { return answered_tests().size(); },
         .load_case = [this](std::size_t index) { return answered_tests()[index]->input(); }});
  }
  if (!std::ranges::all_of(given_.all(), &GivenCase::has_answer)) {
    stages.push_back(
        {.name = "given tests without an answer",
         .kind = StageKind::Given,
         .has_answers = false,
         .why_unanswered =
             answers_.has_references() ? Shortfall::ReferenceTooSlow : Shortfall::NoReference,
         .count_cases =
             [this] {
               answered_tests();
               return unanswered_tests_.size();
             },
         .load_case = [this](std::size_t index) { return unanswered_tests_[index]->input(); }});
  }
  if (!makes_inputs()) return stages;
  if (inputs_.has_generator()) {
    const auto first = [this, next = std::make_shared<std::atomic<std::size_t>>()](std::size_t,
                                                                                   bool, Random&) {
      const std::vector<std::string>& all = inputs_.first_generated();
      return Draft{all[(*next)++ % all.size()], Draft::Origin::Generator};
    };
    const double longer = seconds_for_a_large_input_;
    stages.push_back(stage("first generated inputs", StageKind::Costly, SIZE_MAX, 10,
                           {10, first, longer, true}));
    stages.push_back(
        stage("generated inputs", StageKind::Costly, 100, 0, {190, generated(), longer}));
  }
  if (inputs_.has_form()) add_written_stages(stages);
  stages.push_back({.name = "inputs without an answer",
                    .kind = StageKind::Costly,
                    .sanitized_cases = 2,
                    .make_cases = [this](Random& random) { return unanswered_cases(random); },
                    .has_answers = false});
  if (effort_ == kEffortWithQuickTools) {
    const std::size_t screened = answers_.has_checker() ? kScreenedWithAChecker : kScreenedInputs;
    // Ahead of the large inputs, which cost far more for each fault that they show.
    const auto place = std::ranges::find(stages, "large inputs", &Stage::name);
    stages.insert(place, stage("further inputs", StageKind::Screened, kScreenedWithAChecker, 0,
                               {screened, mixed()}));
  }
  return stages;
}

}  // namespace tempter::custom
