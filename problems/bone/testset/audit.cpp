#include "problems/bone/testset/audit.h"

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
#include "oracle/text/case_reader.h"
#include "oracle/text/printer.h"
#include "oracle/text/validator.h"
#include "problems/bone/cases.h"

namespace tempter {
namespace {

/// Nodes that a fault may spend on the hard cases of a whole set: about two seconds.
constexpr std::uint64_t kNodesForHardCases = 100'000'000;

struct SolvedFile {
  Cases cases;
  std::vector<bool> answers;
};

/// Throws InputError at the first line that is wrong.
void check_answers(const fs::path& file, const SolvedFile& solved) {
  const std::string text = read_file(file);
  LineReader lines(bytes_of_text(text), file.string());
  std::size_t index = 0;
  for (std::string_view line; lines.next(line);) {
    if (trimmed(line).empty()) continue;
    if (index == solved.cases.size())
      lines.fail(fmt::format("more answers than the {}", counted(index, "case")));
    if (trimmed(line) != yes_or_no(solved.answers[index])) {
      lines.fail(fmt::format("wrong answer '{}': case {} ({}) is {}",
                             printable(abbreviated(trimmed(line), 20)), index + 1,
                             one_line(solved.cases[index]), yes_or_no(solved.answers[index])));
    }
    ++index;
  }
  if (index < solved.cases.size()) {
    lines.fail_at(lines.line_number() + 1, fmt::format("missing answers: {} for {}", index,
                                                       counted(solved.cases.size(), "case")));
  }
}

class Auditor {
 public:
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
      if (const std::optional<Survivor>& survivor = survivors[index]) {
        audit_.survived.push_back(*survivor);
      } else {
        (faults[index].symptom == Symptom::Silent ? audit_.not_applicable : audit_.caught)
            .push_back(&faults[index]);
      }
    }
    return audit_;
  }

 private:
  template <class Check>
  void noting_problems(Check check) {
    try {
      check();
    } catch (const InputError& error) {
      audit_.problems.emplace_back(error.what());
    }
  }

  void read_folder(const fs::path& folder) {
    std::vector<fs::path> inputs;
    std::map<fs::path, std::vector<fs::path>> answer_files;
    for (const fs::path& file : files_below(folder)) {
      const std::string extension = extension_of(file);
      if (fs::is_other(file)) continue;
      if (extension == ".in") inputs.push_back(file);
      if (extension == ".ans" || extension == ".out")
        answer_files[fs::path(file).replace_extension()].push_back(file);
    }
    if (inputs.empty()) throw InputError("{}: holds no .in file to audit", folder.string());
    audit_.files = inputs.size();
    for (const fs::path& input : inputs) {
      auto paired = answer_files.extract(fs::path(input).replace_extension());
      if (!paired)
        audit_.problems.push_back(input.string() + ": missing answers: no .ans or .out beside it");
      noting_problems(
          [&] { read_test(input, paired ? paired.mapped() : std::vector<fs::path>()); });
    }
    for (const auto& [stem, files] : answer_files)
      audit_.problems.push_back(files[0].string() + ": no .in beside it");
  }

  void read_test(const fs::path& input, const std::vector<fs::path>& answer_files) {
    const std::string text = read_file(input);
    const Validation validation = validate_input(bytes_of_text(text), input.string());
    if (validation.violation) audit_.problems.push_back(*validation.violation + " (illegal input)");
    const std::optional<Cases> cases = try_parse_cases(text);
    if (!cases) return;
    if (cases->empty()) throw InputError("{}: holds no case", input.string());
    SolvedFile solved{*cases, confirmed_answers(*cases)};
    for (const fs::path& file : answer_files) noting_problems([&] { check_answers(file, solved); });
    // A case past the limits may not be held against a program, so it catches nothing.
    if (!std::ranges::all_of(*cases, is_legal)) return;
    for (const bool yes : solved.answers) ++(yes ? audit_.yes : audit_.no);
    files_.push_back(std::move(solved));
  }

  void check_limits() {
    const auto require_reached = [&](char name, int (Maze::*value_of)() const, int limit) {
      for (const SolvedFile& file : files_) {
        if (std::ranges::count(file.cases, limit, value_of) > 0) return;
      }
      audit_.problems.push_back(
          fmt::format("limit never reached: no case has {} = {}", name, limit));
    };
    for (const int side : {limits::kMinLegalSide, limits::kMaxLegalSide}) {
      require_reached('N', &Maze::rows, side);
      require_reached('M', &Maze::cols, side);
    }
    for (const int steps : {limits::kMinLegalSteps, limits::kMaxLegalSteps})
      require_reached('T', &Maze::steps, steps);
    if (audit_.yes == 0) audit_.problems.emplace_back("no case is YES");
    if (audit_.no == 0) audit_.problems.emplace_back("no case is NO");
  }

  /// `spare_nodes` are shared by the cases that need more than the usual budget.
  std::optional<Survivor> survives(const Fault& fault, std::uint64_t spare_nodes) const {
    Survivor survivor{&fault, regression_of(fault)};
    for (const SolvedFile& file : files_) {
      const std::unique_ptr<BlogSearch> program = fault.make();
      for (std::size_t index = 0; index < file.cases.size(); ++index) {
        throw_if_interrupted();
        WorkBudget budget(kFaultBudget + spare_nodes);
        const Answer reply = program->answer(file.cases[index], budget);
        if (budget.spent() > kFaultBudget) spare_nodes -= std::min(spare_nodes, budget.spent());
        if (reply == Answer::Unknown) ++survivor.unsettled;
        if (judge_reply(fault.name, reply, answer_of(file.answers[index]))) return std::nullopt;
      }
    }
    return survivor;
  }

  Audit audit_;
  std::vector<SolvedFile> files_;
};

}  // namespace

Audit audit_test_set(const fs::path& folder, int jobs, const Progress& progress) {
  return Auditor().run_all(folder, jobs, progress);
}

}  // namespace tempter
