#include "judge/custom/given_tests.h"

#include "base/errors.h"
#include "judge/custom/outputs.h"

namespace tempter::custom {

std::string GivenCase::input() const {
  return with_plain_line_ends(read_file(files.input, limits::kMaxTestMb));
}

std::string GivenCase::answer() const {
  return with_plain_line_ends(read_file(files.answer, limits::kMaxTestMb));
}

GivenTests::GivenTests(const Description& problem) {
  for (const GivenTest& test : problem.tests) {
    GivenCase added{test};
    const std::string input = added.input();
    added.input_bytes = input.size();
    if (added.has_answer()) open_for_reading(test.answer);
    const auto [known, is_new] = by_hash_.try_emplace(content_hash(input), cases_.size());
    hashes_ += known->first;
    if (is_new) {
      cases_.push_back(std::move(added));
      continue;
    }
    GivenCase& first = cases_[known->second];
    if (!first.has_answer()) std::swap(first, added);
    if (!added.has_answer()) continue;
    const std::string one = first.answer();
    const std::string other = added.answer();
    if (problem.checker.empty() &&
        compare_tokens(one, other, first.files.rules).flaw != OutputFlaw::None &&
        compare_tokens(other, one, test.rules).flaw != OutputFlaw::None) {
      throw InputError("{}: differs from {}, although their inputs are the same",
                       test.answer.string(), first.files.answer.string());
    }
    if (one != other || first.files.rules != test.rules)
      repeats_.emplace(known->second, std::move(added));
  }
}

const GivenCase* GivenTests::find(std::string_view input) const {
  if (cases_.empty()) return nullptr;
  const auto found = by_hash_.find(content_hash(input));
  return found == by_hash_.end() ? nullptr : &cases_[found->second];
}

std::vector<GivenCase> GivenTests::repeats_of(const GivenCase& first) const {
  std::vector<GivenCase> repeats;
  const auto [begin, end] = repeats_.equal_range(static_cast<std::size_t>(&first - cases_.data()));
  for (auto each = begin; each != end; ++each) repeats.push_back(each->second);
  return repeats;
}

std::vector<std::string> GivenTests::inputs_up_to(std::size_t bytes) const {
  constexpr std::size_t kMostBytesInAll = 8 << 20;
  std::vector<std::string> inputs;
  std::size_t total = 0;
  for (const GivenCase& each : cases_) {
    // The short ones show the form best, so they are never crowded out.
    const std::size_t most = total > kMostBytesInAll ? std::min<std::size_t>(bytes, 20'000) : bytes;
    if (each.input_bytes > most) continue;
    inputs.push_back(each.input());
    total += each.input_bytes;
  }
  return inputs;
}

}  // namespace tempter::custom
