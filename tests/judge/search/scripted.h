// A problem and a program that need no compiler and no clock. The problem is to repeat numbers.
#pragma once

#include "judge/search/search.h"
#include "tests/support/support.h"

namespace tempter {

Input numbers(int first, int last);

class EchoProblem : public Problem {
 public:
  /// The sample is the number 1, and `later` follow it.
  explicit EchoProblem(std::vector<Stage> later = {});

  std::span<const Stage> stages() const override { return stages_; }
  std::vector<InputForm> input_forms() const override {
    return {{InputFormKind::CrLf, "\n", "\r\n"}};
  }
  bool has_independent_stages() const override { return true; }
  std::string text_of(std::span<const Case> cases) const override;
  Input cases_in(std::string_view /*text*/, const std::string& /*name*/) const override {
    return {};
  }
  bool is_legal(const Case& /*question*/) const override { return true; }
  std::string answer(const Case& question) const override { return question; }
  Comparison compare(const Test& test, std::string_view output) const override;

  Input smaller_forms(const Case& failing) const override;
  Input smallest_cases(const Case* bound, bool thorough) const override;
  Input extreme_cases() const override { return {}; }

  Input fresh_cases(Random& /*random*/) const override { return {}; }
  Input mutant(const Input& parent, std::span<const int> /*hints*/,
               Random& /*random*/) const override {
    return parent;
  }
  Input neighbours(const Case& /*centre*/, Random& /*random*/) const override { return {}; }

 private:
  std::vector<Stage> stages_;
};

Stage stage_of(Input cases, std::size_t cases_per_file, StageKind kind = StageKind::Quick);

/// One process of a scripted program, which the script is handed for each case.
struct ScriptedProcess {
  const Test& test;
  /// Counts the processes of one tester, from 0.
  int serial = 0;
  int number = 0;
  int previous = 0;
  /// The script may change these.
  std::string answer;
  double seconds = 0;
  std::uint64_t peak_bytes = 0;
  bool crashes = false;
};

Tester scripted(const Problem& problem, std::function<void(ScriptedProcess&)> script,
                const Allowance& allowance = {}, Tester::WarmRun warm = {});

}  // namespace tempter
