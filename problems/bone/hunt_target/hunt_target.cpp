// libFuzzer target: one submission, behind its fork server, against the oracle. `tempter` starts
// both, and confirms on the real build whatever this target suspects.

#include <cstdlib>

#include "base/store/finding.h"
#include "fuzz/generate/families.h"
#include "fuzz/generate/mutator.h"
#include "fuzz/generate/slow_search.h"
#include "fuzz/targets/target_support.h"
#include "oracle/text/case_reader.h"
#include "oracle/text/printer.h"
#include "problems/bone/hunt_target/fork_client.h"
#include "problems/bone/hunt_target/hunt_feedback.h"
#include "problems/bone/output_check.h"
#include "problems/bone/trial.h"

namespace tempter {
namespace {

/// About a millisecond. One nearly open maze would otherwise cost as much as thousands of runs.
constexpr std::uint64_t kUsualWork = 200'000;
constexpr std::uint64_t kOvertimeFactor = 100;
/// What a fork costs, in blocks.
constexpr std::uint64_t kWorkOfAFork = 50'000;
constexpr unsigned kWallSeconds = 2;
constexpr std::size_t kMostWaiting = 20'000;

class Hunter {
 public:
  /// False for an input that must not join the corpus.
  bool test(std::string_view text) {
    const Cases cases = try_parse_cases(text).value_or(Cases());
    if (cases.empty() || !all_within(cases, max_side_setting())) return false;
    if (seeks_slowest_) {
      weigh(cases[0]);
    } else {
      judge(cases);
    }
    return true;
  }

  Cases next_input(const Cases& from_corpus, Random& random) {
    if (seeks_slowest_) return {slow_search_.propose(random, from_corpus)};
    if (!waiting_.empty() && random.percent(80)) {
      const Maze next = waiting_.back();
      waiting_.pop_back();
      return {next};
    }
    if (random.percent(20)) return generate(nullptr, 1, random, max_side_setting());
    Mutator mutator(random, max_side_setting(), feedback_.hints());
    if (from_corpus.empty() || !is_within(from_corpus.back(), max_side_setting()) ||
        random.percent(15)) {
      return mutator.mutate(from_corpus);
    }
    return {mutator.mutate(from_corpus.back())};
  }

 private:
  void weigh(const Maze& maze) {
    if (slow_search_.has_tried(maze)) return;
    const std::string input = print_cases({&maze, 1});
    begin_input(input);
    server_.run(input, UINT64_MAX, 0);
    slow_search_.record(maze, server_.trace().work);
    HuntFeedback::absorb_work(server_.trace().work);
    TargetStatus& status = target_status();
    ++status.tally.cases;
    status.slowest = slow_search_.slowest();
  }

  /// Runs that need more than the usual work get it while they have had under half of the time.
  ForkClient::Ending run_within_means(const std::string& input) {
    if (usual_limit_ == 0) {
      const Maze smallest;
      server_.run(print_cases({&smallest, 1}), kUsualWork * kOvertimeFactor, kWallSeconds);
      usual_limit_ = kUsualWork + 2 * server_.trace().work;  // tables built at the start are free
    }
    ForkClient::Ending ending = server_.run(input, usual_limit_, kWallSeconds);
    usual_spent_ += kWorkOfAFork + server_.trace().work;
    if (ending == ForkClient::Ending::OutOfWork && overtime_spent_ < usual_spent_) {
      ending = server_.run(input, usual_limit_ * kOvertimeFactor, kWallSeconds);
      overtime_spent_ += 2 * server_.trace().work;
    }
    return ending;
  }

  void judge(const Cases& cases) {
    const std::string input = print_cases(cases);
    begin_input(input);
    const ForkClient::Ending ending = run_within_means(input);
    if (ending == ForkClient::Ending::Failed) report_failure(kCrash, "-", "it crashes");
    const bool finished = ending == ForkClient::Ending::Finished;
    if (finished) {
      const std::vector<bool> expected = confirmed_answers(cases);
      Tally& tally = target_status().tally;
      tally.cases += cases.size();
      for (const bool yes : expected) ++(yes ? tally.yes : tally.no);
      if (compare_output(server_.output(), expected) == Verdict::WA) {
        report_failure(kMismatch, "-", "it answers wrongly");
      }
    }
    if (feedback_.absorb(server_.trace(), finished)) queue_neighbours(cases.back());
  }

  /// The newest go first: after one condition of a chain is met, the next is one change away.
  void queue_neighbours(const Maze& maze) {
    Random random(target_status().tally.inputs);
    const Cases neighbours = Mutator(random, max_side_setting()).one_change_away(maze);
    waiting_.insert(waiting_.end(), neighbours.begin(), neighbours.end());
    if (waiting_.size() > kMostWaiting) {
      waiting_.erase(waiting_.begin(), waiting_.end() - kMostWaiting);
    }
  }

  bool seeks_slowest_ = std::getenv(kSlowVariable) != nullptr;
  ForkClient server_;
  HuntFeedback feedback_;
  SlowSearch slow_search_{max_side_setting()};
  Cases waiting_;
  std::uint64_t usual_limit_ = 0;
  std::uint64_t usual_spent_ = 0;
  std::uint64_t overtime_spent_ = 0;
};

Hunter& hunter() {
  static Hunter instance;
  return instance;
}

}  // namespace
}  // namespace tempter

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tempter;
  return hunter().test(as_text(data, size)) ? 0 : kRejectInput;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  using namespace tempter;
  Random random(seed);
  const Cases parent = try_parse_cases(as_text(data, size)).value_or(Cases());
  return print_into(hunter().next_input(parent, random), data, max_size);
}
