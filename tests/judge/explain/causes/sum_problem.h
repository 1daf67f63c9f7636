// A problem with no maze in it. A case is a count and that many numbers, a count of 0 ends the
// input, and the answer is whether the sum is EVEN or ODD.
#pragma once

#include <algorithm>
#include <sstream>

#include "base/encoding.h"
#include "judge/explain/causes/failing_run.h"
#include "judge/search/problem.h"

namespace tempter {

class SumProblem : public Problem {
 public:
  std::span<const Stage> stages() const override { return stages_; }
  std::vector<InputForm> input_forms() const override {
    return {{InputFormKind::NoTerminator, "\n0\n", "\n"}};
  }

  std::string text_of(std::span<const Case> cases) const override {
    std::string text;
    for (const Case& one : cases) text += one + "\n";
    return text + "0\n";
  }

  std::string answer(const Case& question) const override {
    std::istringstream numbers(question.substr(question.find(' ')));
    int sum = 0;
    for (int number = 0; numbers >> number;) sum += number;
    return sum % 2 == 0 ? "EVEN\n" : "ODD\n";
  }

  Comparison compare(const Test& test, std::string_view output) const override {
    if (output == test.expected) return {};
    if (ignores_case && lower_case(output) == lower_case(test.expected)) return {};
    const std::vector<std::string_view> got = words_in(output);
    const std::vector<std::string_view> wanted = words_in(test.expected);
    if (packed(output) == packed(test.expected)) return {OutputFlaw::Spacing};
    if (!std::ranges::all_of(got, [](auto word) { return word == "EVEN" || word == "ODD"; })) {
      return {OutputFlaw::TextInPlaceOfAnswer};
    }
    if (got.size() != wanted.size()) return {OutputFlaw::WrongNumberOfAnswers};
    Comparison wrong{OutputFlaw::WrongAnswer};
    for (std::size_t at = 0; at < got.size(); ++at) {
      if (got[at] != wanted[at]) wrong.wrong_cases.push_back(at);
    }
    return wrong;
  }

  Input smallest_cases(const Case* /*bound*/, bool /*thorough*/) const override {
    return {"1 1", "1 2"};
  }
  Input fresh_cases(Random& /*random*/) const override {
    return {"1 1", "1 2", "2 1 1", "2 2 1", "3 1 1 1", "3 2 1 1"};
  }

  // The causes have no use for these.
  bool is_legal(const Case& /*question*/) const override { return true; }
  Input cases_in(std::string_view /*text*/, const std::string& /*name*/) const override {
    return {};
  }
  Input smaller_forms(const Case& /*failing*/) const override { return {}; }
  Input extreme_cases() const override { return {}; }
  Input mutant(const Input& parent, std::span<const int> /*hints*/,
               Random& /*random*/) const override {
    return parent;
  }
  Input neighbours(const Case& /*centre*/, Random& /*random*/) const override { return {}; }

  bool ignores_case = false;

 private:
  static std::string packed(std::string_view text) {
    std::string letters;
    for (const std::string_view word : words_in(text)) letters += word;
    return letters;
  }

  std::vector<Stage> stages_{
      {.name = "sample cases", .make_cases = [](Random&) { return Input{"2 1 2", "2 3 3"}; }}};
};

}  // namespace tempter
