#include "judge/maze/testset/audit.h"

#include <algorithm>
#include <atomic>
#include <map>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/interrupt.h"
#include "base/parallel.h"
#include "base/scan.h"
#include "fuzz/store/corpus.h"
#include "oracle/cross_check.h"
#include "oracle/geometry.h"
#include "oracle/reference.h"
#include "oracle/text/case_reader.h"
#include "oracle/text/printer.h"
#include "oracle/text/validator.h"

namespace tempter {
namespace {

/// Nodes that a fault may spend on the hard cases of a whole set: about two seconds.
constexpr std::uint64_t kNodesForHardCases = 100'000'000;

using ProblemKind = AuditProblem::Kind;

struct SolvedFile {
  Cases cases;
  std::vector<Answer> answers;
};

bool is_acceptable(std::string_view given, Answer right) {
  return (given == yes_or_no(true) && right != Answer::No) ||
         (given == yes_or_no(false) && right != Answer::Yes);
}

std::optional<AuditProblem> first_bad_answer(const fs::path& file, const SolvedFile& solved) {
  const std::string text = read_file(file);
  LineReader lines(bytes_of_text(text), file.string());
  std::size_t index = 0;
  const auto problem = [&](ProblemKind kind, std::uint64_t line) {
    return AuditProblem{kind, "", file, line, index, solved.cases.size()};
  };
  for (std::string_view line; lines.next(line);) {
    if (trimmed(line).empty()) continue;
    if (index == solved.cases.size()) return problem(ProblemKind::ExtraAnswer, lines.line_number());
    if (!is_acceptable(trimmed(line), solved.answers[index])) {
      AuditProblem wrong = problem(ProblemKind::WrongAnswer, lines.line_number());
      wrong.text = trimmed(line);
      wrong.maze = solved.cases[index];
      wrong.right = solved.answers[index];
      return wrong;
    }
    ++index;
  }
  if (index == solved.cases.size()) return std::nullopt;
  return problem(ProblemKind::MissingAnswers, lines.line_number() + 1);
}

/// A 2025-09 package keeps files that are wrong on purpose, and no submission is run on them.
bool tests_a_validator(const fs::path& file) {
  return std::ranges::any_of(file, [](const fs::path& part) {
    return part == "invalid_input" || part == "invalid_output" || part == "valid_output";
  });
}

class Auditor {
 public:
  explicit Auditor(int max_side) : max_side_(max_side) {}

  Audit run_all(const fs::path& folder, int jobs, const Progress& progress) {
    read_folder(folder);
    check_limits();
    const std::vector<Fault>& faults = fault_catalogue();
    std::vector<std::optional<Survivor>> survivors(faults.size());
    std::atomic<std::size_t> finished{0};
    parallel_for(faults.size(), jobs, [&](std::size_t index) {
      const Fault& fault = faults[index];
      if (fault.symptom != Symptom::Silent && survives(fault, 0))
        survivors[index] = survives(fault, kNodesForHardCases);
      const std::size_t count = ++finished;
      progress(static_cast<double>(count) / static_cast<double>(faults.size()),
               counted(count, "fault"));
    });
    for (std::size_t index = 0; index < faults.size(); ++index) {
      const std::optional<Survivor>& survivor = survivors[index];
      if (survivor && all_within(survivor->to_add, max_side_)) {
        audit_.survived.push_back(*survivor);
      } else if (survivor || faults[index].symptom == Symptom::Silent) {
        audit_.not_applicable.push_back(&faults[index]);
      } else {
        audit_.caught.push_back(&faults[index]);
      }
    }
    return audit_;
  }

 private:
  template <class Check>
  void noting_unreadable(Check check) {
    try {
      check();
    } catch (const InputError& error) {
      audit_.problems.push_back({ProblemKind::Unreadable, error.what()});
    }
  }

  void read_folder(const fs::path& folder) {
    std::vector<fs::path> inputs;
    std::map<fs::path, std::vector<fs::path>> answer_files;
    for (const fs::path& file : files_below(folder)) {
      const std::string extension = extension_of(file);
      if (fs::is_other(file) || tests_a_validator(file.lexically_relative(folder))) continue;
      if (extension == ".in") inputs.push_back(file);
      if (extension == ".ans" || extension == ".out")
        answer_files[fs::path(file).replace_extension()].push_back(file);
    }
    if (inputs.empty()) throw InputError("{}: holds no .in file to audit", folder.string());
    audit_.files = inputs.size();
    for (const fs::path& input : inputs) {
      auto paired = answer_files.extract(fs::path(input).replace_extension());
      if (!paired) audit_.problems.push_back({ProblemKind::NoAnswerFile, "", input});
      noting_unreadable(
          [&] { read_test(input, paired ? paired.mapped() : std::vector<fs::path>()); });
    }
    for (const auto& [stem, files] : answer_files)
      audit_.problems.push_back({ProblemKind::NoInputFile, "", files[0]});
  }

  void read_test(const fs::path& input, const std::vector<fs::path>& answer_files) {
    const std::string text = read_file(input);
    const Validation validation = validate_input(bytes_of_text(text), input.string(), max_side_);
    if (validation.violation)
      audit_.problems.push_back({ProblemKind::IllegalInput, *validation.violation});
    const std::optional<Cases> cases = try_parse_cases(text);
    if (!cases) return;
    if (cases->empty()) {
      audit_.problems.push_back({ProblemKind::NoCase, "", input});
      return;
    }
    SolvedFile solved{*cases, {}};
    for (const Maze& maze : *cases) solved.answers.push_back(reference().settle(maze));
    audit_.unconfirmed += std::ranges::count(solved.answers, Answer::Unknown);
    for (const fs::path& file : answer_files) {
      noting_unreadable([&] {
        if (const auto problem = first_bad_answer(file, solved))
          audit_.problems.push_back(*problem);
      });
    }
    // A case past the limits may not be held against a program, so it catches nothing.
    if (!all_within(*cases, max_side_)) return;
    audit_.yes += std::ranges::count(solved.answers, Answer::Yes);
    audit_.no += std::ranges::count(solved.answers, Answer::No);
    audit_.legal_files.push_back({input.string(), "", solved.cases});
    files_.push_back(std::move(solved));
  }

  void check_limits() {
    const auto require_reached = [&](const char* name, int (Maze::*value_of)() const, int limit) {
      for (const SolvedFile& file : files_) {
        if (std::ranges::count(file.cases, limit, value_of) > 0) return;
      }
      audit_.problems.push_back(
          {.kind = ProblemKind::LimitNotReached, .text = name, .limit = limit});
    };
    for (const int side : {limits::kMinLegalSide, max_side_}) {
      require_reached("N", &Maze::rows, side);
      require_reached("M", &Maze::cols, side);
    }
    for (const int steps : {limits::kMinLegalSteps, max_steps_for(max_side_)})
      require_reached("T", &Maze::steps, steps);
    if (audit_.yes == 0) audit_.problems.push_back({ProblemKind::NoYes});
    if (audit_.no == 0) audit_.problems.push_back({ProblemKind::NoNo});
  }

  /// `spare_nodes` are shared by the cases that need more than the usual budget.
  std::optional<Survivor> survives(const Fault& fault, std::uint64_t spare_nodes) const {
    Survivor survivor{&fault, regression_of(fault)};
    for (const SolvedFile& file : files_) {
      const std::unique_ptr<ClassicSearch> program = fault.make();
      for (std::size_t index = 0; index < file.cases.size(); ++index) {
        throw_if_interrupted();
        WorkBudget budget(kFaultBudget + spare_nodes);
        const Answer reply = program->answer(file.cases[index], budget);
        if (budget.spent() > kFaultBudget) spare_nodes -= std::min(spare_nodes, budget.spent());
        if (reply == Answer::Unknown) ++survivor.unsettled;
        if (mistake_in(reply, file.answers[index])) return std::nullopt;
      }
    }
    return survivor;
  }

  int max_side_;
  Audit audit_;
  std::vector<SolvedFile> files_;
};

}  // namespace

Audit audit_test_set(const fs::path& folder, int max_side, int jobs, const Progress& progress) {
  return Auditor(max_side).run_all(folder, jobs, progress);
}

}  // namespace tempter
