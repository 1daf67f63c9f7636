#include "problems/bone/hunt.h"

#include <atomic>
#include <mutex>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/interrupt.h"
#include "base/parallel.h"
#include "base/stopwatch.h"
#include "fuzz/generate/cost.h"
#include "fuzz/generate/families.h"
#include "fuzz/generate/fixed_inputs.h"
#include "fuzz/generate/mutator.h"
#include "fuzz/store/corpus.h"
#include "oracle/text/printer.h"
#include "problems/bone/guided_run.h"

namespace tempter {
namespace {

/// A coverage build that fails this often where the real one does not is no guide.
constexpr int kMostFalseAlarms = 10;
constexpr std::size_t kCasesInABlindFile = 2000;
constexpr std::size_t kCasesInACorpusFile = 50;
constexpr double kSecondsForTheCorpus = 3;

Cases easy_cases(Random& random, int max_side) {
  Mutator mutator(random, max_side);
  Cases cases = generate(nullptr, kCasesInABlindFile, random, max_side);
  for (Maze& maze : cases) {
    if (random.percent(30)) maze = mutator.mutate(maze);
  }
  std::erase_if(cases, [](const Maze& maze) { return !is_easy(maze); });
  return cases;
}

class Hunt {
 public:
  Hunt(const Program& program, const HuntOptions& options, const Progress& progress)
      : program_(program),
        options_(options),
        progress_(progress),
        corpus_(options.corpus.empty() ? scratch_.path() : options.corpus) {}

  HuntResult run_all() {
    // Most wrong programs fail here, with no need for a second build.
    Random random(options_.seed);
    try_on_real_build(sample_cases());
    if (!must_stop_) try_on_real_build(easy_cases(random, options_.max_side));
    if (must_stop_) return finished();

    build_ = build_for_coverage(program_, Quarry::WrongAnswer);
    result_.blind_because = build_.blind_because;
    if (build_.program) add_to_corpus(corpus_, print_cases(Cases(1)));
    clock_ = Stopwatch();
    parallel_for(options_.jobs, options_.jobs, [&](std::size_t job) {
      try {
        if (build_.program) hunt_guided(job);
        hunt_blind(job);
      } catch (...) {
        must_stop_ = true;
        throw;
      }
    });
    if (build_.program) try_the_corpus();
    return finished();
  }

 private:
  HuntResult finished() {
    result_.cases = cases_;
    if (result_.cases == 0 && !result_.failure) {
      throw HarnessError("the program answered no case, so the hunt shows nothing");
    }
    return std::move(result_);
  }

  bool is_over() {
    progress_(clock_.seconds() / options_.seconds, counted(cases_, "case"));
    return must_stop_ || clock_.seconds() > options_.seconds;
  }

  /// True if it fails. A PE is kept, but the hunt goes on for something worse.
  bool try_on_real_build(const Cases& cases) {
    Failure outcome = judge_cases(program_, cases);
    cases_ += outcome.cases.size();
    const Verdict verdict = outcome.trial.verdict;
    const std::lock_guard lock(mutex_);
    if (verdict < (result_.failure ? result_.failure->trial.verdict : Verdict::AC)) {
      result_.failure = std::move(outcome);
    }
    if (verdict < Verdict::PE) must_stop_ = true;
    return verdict < Verdict::PE;
  }

  void hunt_guided(std::size_t job) {
    for (std::uint64_t round = 0; !is_over() && false_alarms_ < kMostFalseAlarms; ++round) {
      std::uint64_t counted_so_far = 0;
      const auto should_stop = [&](const Tally& tally) {
        const std::uint64_t now = tally.cases;
        cases_ += now - std::exchange(counted_so_far, now);
        return is_over();
      };
      const GuidedResult ended = run_guided(*build_.program, Quarry::WrongAnswer, options_,
                                            (round << 16) + job, corpus_, should_stop);
      should_stop(ended.tally);
      if (!ended.suspect || try_on_real_build(*ended.suspect)) continue;
      const std::lock_guard lock(mutex_);
      if (!result_.differs_between_builds) result_.differs_between_builds = ended.suspect;
      if (++false_alarms_ == kMostFalseAlarms) {
        result_.blind_because = "its coverage build fails where the real one does not";
      }
    }
  }

  void hunt_blind(std::size_t job) {
    Random random(options_.seed, ((job + 1) << 20) + options_.shard.number);
    while (!is_over()) try_on_real_build(easy_cases(random, options_.max_side));
  }

  /// Shows what only the optimiser breaks, and endless loops, which the work limit cuts short.
  void try_the_corpus() {
    Cases all;
    for (const Cases& input : inputs_in(corpus_, options_.max_side)) {
      all.insert(all.end(), input.begin(), input.end());
    }
    const Stopwatch spent;
    for (std::span<const Maze> rest = all;
         !rest.empty() && !must_stop_ && spent.seconds() < kSecondsForTheCorpus;) {
      const auto file = rest.first(std::min(rest.size(), kCasesInACorpusFile));
      try_on_real_build(Cases(file.begin(), file.end()));
      rest = rest.subspan(file.size());
    }
  }

  const Program& program_;
  const HuntOptions& options_;
  const Progress& progress_;
  ScratchFolder scratch_;
  fs::path corpus_;
  CoverageBuild build_;
  Stopwatch clock_;
  HuntResult result_;
  std::atomic<std::uint64_t> cases_{0};
  std::atomic<int> false_alarms_{0};
  std::atomic<bool> must_stop_{false};
  std::mutex mutex_;
};

}  // namespace

HuntResult hunt(const Program& program, const HuntOptions& options, const Progress& progress) {
  return Hunt(program, options, progress).run_all();
}

}  // namespace tempter
