#include "judge/search/hunt/guided_search.h"

#include "base/switches.h"
#include "judge/search/plan.h"

namespace tempter {
namespace {

/// About a millisecond. One costly case would otherwise take as long as thousands of runs.
constexpr std::uint64_t kUsualWork = 200'000;
constexpr std::uint64_t kOvertimeFactor = 100;
/// What a fork costs, in blocks.
constexpr std::uint64_t kWorkOfAFork = 50'000;
constexpr std::ptrdiff_t kMostWaiting = 20'000;
constexpr int kPercentOfNeighbours = 80;

}  // namespace

GuidedSearch::GuidedSearch(const Program& coverage_build, const Problem& problem, Random random,
                           std::vector<Input> resumed)
    : problem_(problem), server_(coverage_build), random_(random), resumed_(std::move(resumed)) {
  // Tables that are built at the start are free.
  server_.run(sample_of(problem_).text, kUsualWork * kOvertimeFactor * kOvertimeFactor);
  usual_limit_ = kUsualWork + 2 * server_.trace().work;
}

Input GuidedSearch::next_input() {
  Input input;
  if (!resumed_.empty()) {
    input = std::move(resumed_.back());
    resumed_.pop_back();
  } else if (!waiting_.empty() && random_.percent(kPercentOfNeighbours)) {
    input = {std::move(waiting_.back())};
    waiting_.pop_back();
  } else {
    // The later of two draws, as later inputs have got further.
    const int first = random_.below(corpus_.size());
    const int chosen = std::max(first, random_.below(corpus_.size()));
    input =
        problem_.mutant(corpus_.empty() ? Input() : corpus_[chosen], feedback_.hints(), random_);
  }
  return input;
}

/// Runs that need more than the usual work get it while they have had under half of the time.
ForkServer::Ending GuidedSearch::run_within_means(const std::string& text) {
  ForkServer::Ending ending = server_.run(text, usual_limit_);
  usual_spent_ += kWorkOfAFork + server_.trace().work;
  if (ending == ForkServer::Ending::OutOfWork && overtime_spent_ < usual_spent_) {
    ending = server_.run(text, usual_limit_ * kOvertimeFactor);
    overtime_spent_ += 2 * server_.trace().work;
  }
  return ending;
}

GuidedSearch::Step GuidedSearch::step() {
  Step step{next_input()};
  const ForkServer::Ending ending = run_within_means(problem_.text_of(step.input));
  step.answered = ending == ForkServer::Ending::Finished;
  step.is_suspect =
      step.answered ? problem_.compare(problem_.test_of(step.input), server_.output()).verdict() ==
                          Verdict::WA
                    : ending == ForkServer::Ending::Crashed;
  step.is_suspect =
      step.is_suspect && problem_.stands_by(problem_.test_of(step.input), Verdict::WA);
  step.is_stuck = ending == ForkServer::Ending::Stopped;
  if (step.is_suspect) {
    count_proposals(true);
    return step;
  }

  const HuntFeedback::Gain gain = feedback_.absorb(server_.trace(), step.answered);
  step.is_new = gain.is_new;
  count_proposals(gain.is_new);
  if (gain.is_new) corpus_.push_back(step.input);
  if (gain.got_further) {
    // The newest go first: after one condition of a chain is met, the next is one change away.
    for (Case& next : problem_.neighbours(step.input.back(), random_)) {
      waiting_.push_back(std::move(next));
    }
    if (std::ssize(waiting_) > kMostWaiting) {
      waiting_.erase(waiting_.begin(), waiting_.end() - kMostWaiting);
    }
  }
  return step;
}

}  // namespace tempter
