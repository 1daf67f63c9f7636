#include "fuzz/score.h"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "base/parallel.h"
#include "fuzz/generate/families.h"
#include "fuzz/rapidcheck_inputs.h"
#include "fuzz/store/corpus.h"
#include "fuzz/target_runner.h"
#include "oracle/input_check.h"
#include "oracle/reference.h"
#include "oracle/text/case_reader.h"

namespace tempter {
namespace {

/// As in a shell loop that puts 100 mazes in a file.
constexpr std::size_t kUniformCasesPerInput = 100;

/// Gives the next input, and an empty one when it has no more.
using InputStream = std::function<Cases()>;

InputStream stream_of(Strategy strategy, std::uint64_t seed, int max_side) {
  Random random(seed);
  switch (strategy) {
    case kUniform:
      return [random, max_side]() mutable {
        return generate(&family_named("uniform"), kUniformCasesPerInput, random, max_side);
      };
    case kGenerators:
      return [random, max_side]() mutable { return generate_input(random, max_side); };
    case kRapidCheck:
      return [seed, run = std::uint64_t{0}]() mutable { return rapidcheck_input(seed, run++); };
    default: {
      std::vector<Resource> corpus = shipped_corpus();
      random.shuffle(corpus);
      return [corpus, next = std::size_t{0}]() mutable {
        return next < corpus.size() ? parse_cases(corpus[next++].content) : Cases();
      };
    }
  }
}

/// All faults share one stream, so that each case is made and solved once.
std::vector<CasesToCatch> catch_from_stream(const ScoreOptions& options, const InputStream& next) {
  std::vector<CasesToCatch> caught(options.faults.size());
  for (std::uint64_t used = 0;
       used < options.max_cases && std::ranges::count(caught, CasesToCatch()) > 0;) {
    Cases input = next();
    if (input.empty()) break;
    input.resize(std::min<std::uint64_t>(input.size(), options.max_cases - used));
    std::vector<bool> answers;
    for (const Maze& maze : input) answers.push_back(reference().solve(maze));
    for (std::size_t index = 0; index < caught.size(); ++index) {
      if (caught[index]) continue;
      if (const auto failure = first_failure(*options.faults[index], input, answers)) {
        caught[index] = used + *failure + 1;
      }
    }
    used += input.size();
  }
  return caught;
}

CasesToCatch catch_with_libfuzzer(const Fault& fault, std::uint64_t seed,
                                  const ScoreOptions& options) {
  const std::uint64_t max_cases = options.max_cases;
  const ScratchFolder scratch;
  make_folders(scratch.path() / "corpus");
  TargetRunner runner(kSolversTarget, &fault);
  Command command = runner.fuzzing_command(scratch.path() / "corpus", scratch.path() / "artifact",
                                           options.max_side);
  command.arguments.push_back(libfuzzer_seed_flag(seed, 0));
  const Tally& tally = runner.status().tally;
  const auto finding = runner.failure_in(run(command, [&] { return tally.cases > max_cases; }));
  if (finding && !finding->failure.is_injected_fault) {
    throw HarnessError("found {}; run `tempter fuzz` to store and shrink this",
                       finding->record.signature);
  }
  return finding && tally.cases <= max_cases ? CasesToCatch(tally.cases) : std::nullopt;
}

CasesToCatch median_of(std::vector<CasesToCatch> runs) {
  std::ranges::sort(runs, {}, [](CasesToCatch run) { return run.value_or(UINT64_MAX); });
  return runs[runs.size() / 2];
}

}  // namespace

std::vector<FaultScore> score_faults(const ScoreOptions& options, const Progress& progress) {
  const std::size_t faults = options.faults.size();
  using BySeed = std::vector<CasesToCatch>;
  std::array<std::vector<BySeed>, kStrategyNames.size()> runs;
  runs.fill(std::vector<BySeed>(faults, BySeed(options.seeds)));

  std::vector<std::function<void()>> tasks;
  for (int round = 0; round < options.seeds; ++round) {
    const std::uint64_t seed = Random(options.seed, round).next();
    for (const Strategy strategy : {kUniform, kGenerators, kRapidCheck, kCorpus}) {
      tasks.emplace_back([&, strategy, round, seed] {
        const auto caught = catch_from_stream(options, stream_of(strategy, seed, options.max_side));
        for (std::size_t fault = 0; fault < faults; ++fault) {
          runs[strategy][fault][round] = caught[fault];
        }
      });
    }
    for (std::size_t fault = 0; fault < faults; ++fault) {
      tasks.emplace_back([&, fault, round, seed] {
        runs[kLibFuzzer][fault][round] =
            catch_with_libfuzzer(*options.faults[fault], seed, options);
      });
    }
  }
  std::atomic<std::size_t> finished{0};
  parallel_for(tasks.size(), options.jobs, [&](std::size_t task) {
    tasks[task]();
    const std::size_t count = ++finished;
    progress(static_cast<double>(count) / static_cast<double>(tasks.size()),
             fmt::format("{} of {} runs", count, tasks.size()));
  });

  std::vector<FaultScore> scores(faults);
  for (std::size_t fault = 0; fault < faults; ++fault) {
    scores[fault].fault = options.faults[fault];
    for (std::size_t strategy = 0; strategy < runs.size(); ++strategy) {
      scores[fault].medians[strategy] = median_of(runs[strategy][fault]);
    }
  }
  return scores;
}

std::optional<double> gain_over_uniform(const std::vector<FaultScore>& scores, Strategy strategy,
                                        std::uint64_t max_cases) {
  double log_sum = 0;
  int hard_faults = 0;
  for (const FaultScore& score : scores) {
    const auto cases = [&](Strategy of) {
      return static_cast<double>(score.medians[of].value_or(max_cases));
    };
    if (cases(kUniform) <= 1000) continue;
    log_sum += std::log(cases(kUniform) / cases(strategy));
    ++hard_faults;
  }
  if (hard_faults == 0) return std::nullopt;
  return std::exp(log_sum / hard_faults);
}

}  // namespace tempter
