#include "problems/bone/diagnosis.h"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/encoding.h"
#include "base/scan.h"
#include "fuzz/generate/cost.h"
#include "fuzz/generate/fixed_inputs.h"
#include "fuzz/generate/mutator.h"
#include "judge/source_code.h"
#include "oracle/geometry.h"
#include "problems/bone/output_check.h"

namespace tempter {
namespace {

/// More than the blog-style search needs for any legal maze.
constexpr std::uint64_t kProbeBudget = 200'000'000;
/// "Only when N differs from M" could be chance if it rested on fewer wrong answers.
constexpr int kEnoughForAPattern = 20;

/// One run in which the program gave an answer for each case.
struct Transcript {
  Cases cases;
  std::vector<bool> expected;
  std::vector<bool> given;
};

std::optional<Transcript> transcript_of(std::span<const Maze> cases, const Trial& trial) {
  std::vector<bool> given = answers_in(trial.run.output);
  if (!trial.run.succeeded() || given.size() != cases.size() ||
      compare_output(trial.run.output, given) == Verdict::WA) {
    return std::nullopt;
  }
  return Transcript{Cases(cases.begin(), cases.end()), trial.expected, std::move(given)};
}

/// Sound cuts that a program may make ahead of a faulty search, where they hide some of its YESes.
struct Guards {
  bool count;
  bool parity;
  std::string_view description;

  bool refuse(const Maze& maze) const {
    return (count && maze.open_cells() <= maze.steps()) || (parity && !has_right_parity(maze));
  }
};
constexpr std::array<Guards, 4> kGuardsToTry{
    {{false, false, ""},
     {true, false, " behind a correct count cut"},
     {false, true, " behind a correct parity cut"},
     {true, true, " behind correct count and parity cuts"}}};

bool behaves_alike(const Fault& fault, const Guards& guards, const Transcript& transcript) {
  const std::unique_ptr<BlogSearch> program = fault.make();
  for (std::size_t index = 0; index < transcript.cases.size(); ++index) {
    const Maze& maze = transcript.cases[index];
    // Without any work it still reads the maze, which a later case may see.
    WorkBudget budget(guards.refuse(maze) ? 0 : kProbeBudget);
    const Reply reply = program->answer(maze, budget);
    if ((guards.refuse(maze) ? Reply::No : reply) !=
        (transcript.given[index] ? Reply::Yes : Reply::No))
      return false;
  }
  return true;
}

/// A fault that is only like the program's parts from it close to where both go wrong.
Cases mazes_near(const Maze& maze, const Plan& plan) {
  Random random(plan.seed());
  Mutator mutator(random, std::max({plan.max_side(), maze.rows(), maze.cols()}));
  Cases near;
  int hard_left = 8;
  for (int draws = 0; draws < 400 && is_within(maze, limits::kMaxSide); ++draws) {
    const Maze mutant = mutator.mutate(maze);
    if (is_easy(mutant) || hard_left-- > 0) near.push_back(mutant);
  }
  return near;
}

struct Interview {
  std::vector<Transcript> transcripts;
  /// False if some run gave no answer to compare.
  bool complete = true;
};

Interview interview(const Program& program, const Plan& plan, const Failure& failure) {
  Interview result;
  const auto record = [&](std::span<const Maze> cases, const Trial& trial) {
    std::optional<Transcript> transcript = transcript_of(cases, trial);
    result.complete = transcript.has_value();
    if (transcript) result.transcripts.push_back(std::move(*transcript));
  };
  record(failure.cases, failure.trial);
  const double seconds = 3 * std::max(1.0, program.time_limit());
  const Stage& probes = plan.stage(StageId::Probes);
  const std::size_t total = probes.cases().size();
  // Several files, as state that sticks would hide the rest of a single one.
  for (std::size_t first = 0; first < total && result.complete;) {
    const std::size_t count = std::min(cases_per_file(StageId::Probes), total - first);
    record(std::span(probes.cases()).subspan(first, count),
           try_input(program, probes.input(first, count), probes.answers(first, count), seconds));
    first += count;
  }
  if (result.complete) {
    const Cases near = mazes_near(failure.cases.back(), plan);
    record(near, try_cases(program, near, seconds));
  }
  return result;
}

std::vector<const Fault*> matching_faults(const Interview& answers, const Guards& guards) {
  std::vector<const Fault*> matches;
  for (const Fault& fault : fault_catalogue()) {
    const auto alike = [&](const Transcript& run) { return behaves_alike(fault, guards, run); };
    if (fault.symptom == Symptom::WrongAnswer && std::ranges::all_of(answers.transcripts, alike))
      matches.push_back(&fault);
  }
  return matches;
}

void describe_pattern(const Interview& answers, std::vector<std::string>& sentences) {
  std::uint64_t cases = 0;
  std::uint64_t false_no = 0;
  std::uint64_t false_yes = 0;
  std::uint64_t square = 0;
  for (const Transcript& run : answers.transcripts) {
    cases += run.cases.size();
    for (std::size_t index = 0; index < run.cases.size(); ++index) {
      if (run.given[index] == run.expected[index]) continue;
      ++(run.expected[index] ? false_no : false_yes);
      if (run.cases[index].rows() == run.cases[index].cols()) ++square;
    }
  }
  if (answers.transcripts.size() < 2) return;
  std::string sentence = fmt::format("No one catalogued fault matches. Of {} it gets {} wrong: ",
                                     counted(cases, "probe"), with_commas(false_no + false_yes));
  if (false_yes == 0) {
    sentence += "only false NOs";
  } else if (false_no == 0) {
    sentence += "only false YESes";
  } else {
    sentence +=
        fmt::format("{} false NO and {} false YES", with_commas(false_no), with_commas(false_yes));
  }
  if (square == 0 && false_no + false_yes >= kEnoughForAPattern) {
    sentence += ", and only when N differs from M";
  }
  sentences.push_back(sentence + ".");
}

void describe_sequence(const Failure& failure, std::vector<std::string>& sentences) {
  const Cases& cases = failure.cases;
  if (cases.size() == 1) return;
  if (failure.trial.verdict == Verdict::TLE || failure.trial.verdict == Verdict::MLE) {
    if (cases != timing_cases()) return;
    sentences.emplace_back(failure.trial.verdict == Verdict::MLE
                               ? "This is the timing file, of 250 cases."
                               : "This is the timing file. 150 of its 250 mazes are nearly open, "
                                 "with a T of the wrong "
                                 "parity: the parity cut answers them at once, and a search "
                                 "without it tries every walk.");
  } else if (cases.size() > Mutator::kMaxSequence) {
    sentences.push_back(fmt::format(
        "It fails only on a long file: this one has {}, and one case fewer passes. The number of "
        "cases has no limit.",
        counted(cases.size(), "case")));
  } else if (failure.trial.verdict == Verdict::WA &&
             answers_in(failure.trial.run.output).size() != cases.size()) {
    sentences.emplace_back(
        "It passes each of these alone, but does not give one answer for each. The input has any "
        "number of cases, up to the line 0 0 0.");
  } else if (failure.trial.verdict == Verdict::WA &&
             answers_in(failure.trial.run.output)[0] != failure.trial.expected[0]) {
    sentences.emplace_back(
        "It passes each of these alone, and its first answer changes when another case follows. "
        "Check the order of its output.");
  } else if (failure.trial.verdict != Verdict::PE) {
    const Maze& last = cases.back();
    const bool after_larger = cases[0].rows() > last.rows() || cases[0].cols() > last.cols();
    sentences.push_back(
        fmt::format("It needs this sequence of {}, and passes each alone: the last fails only "
                    "after the {} case "
                    "before it, so something is left over from that one.",
                    counted(cases.size(), "case"), after_larger ? "larger" : "other"));
  }
}

/// Whether it would print answers if freopen did nothing. A call may well be switched off.
bool answers_without_freopen(const Program& program) {
  constexpr std::string_view kStub =
      "#ifdef __cplusplus\nextern \"C\"\n#endif\n"
      "void* __wrap_freopen(const char* name, const char* mode, void* stream) { return stream; }\n";
  const auto answers = [](const Program& built) {
    const Trial trial = try_cases(built, sample_cases(), 0.25);
    return trial.run.succeeded() && !trimmed(trial.run.output).empty();
  };
  try {
    return !answers(program) &&
           answers(*program.variant({"stub.c", "-Wl,--wrap=freopen"}, {{"stub.c", kStub}}));
  } catch (const CompileError&) {
    return false;
  }
}

void describe_reopening(const Program& program, std::vector<std::string>& sentences) {
  if (!program.language().instrumentable) return;
  const std::string_view source = program.recipe().source;
  std::vector<std::ptrdiff_t> lines;
  for (const std::size_t at : find_word(bare_code(source), "freopen"))
    lines.push_back(std::ranges::count(source.substr(0, at), '\n') + 1);
  if (lines.empty() || !answers_without_freopen(program)) return;
  sentences.push_back(
      fmt::format("It reopens its input or output with freopen on line {}, so the judge gets no "
                  "answer. Remove that, or put it inside #ifndef ONLINE_JUDGE.",
                  fmt::join(lines, " or ")));
}

}  // namespace

Diagnosis diagnose(const Program& program, const Plan& plan, const Failure& failure) {
  Diagnosis diagnosis;
  describe_reopening(program, diagnosis.sentences);
  describe_sequence(failure, diagnosis.sentences);
  if (failure.trial.verdict != Verdict::WA) return diagnosis;
  const Interview answers = interview(program, plan, failure);
  for (const Guards& guards : kGuardsToTry) {
    const std::vector<const Fault*> matches =
        answers.complete ? matching_faults(answers, guards) : std::vector<const Fault*>();
    if (matches.size() > 1) break;
    if (matches.empty()) continue;
    diagnosis.fault = matches[0];
    diagnosis.sentences.push_back(fmt::format(
        "Behaves like {}{} on all {}. {}", matches[0]->name, guards.description,
        counted(plan.stage(StageId::Probes).cases().size(), "probe"), matches[0]->description));
    return diagnosis;
  }
  describe_pattern(answers, diagnosis.sentences);
  return diagnosis;
}

}  // namespace tempter
