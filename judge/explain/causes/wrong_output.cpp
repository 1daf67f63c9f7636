#include "judge/explain/causes/wrong_output.h"

#include <algorithm>
#include <array>

#include "base/encoding.h"
#include "base/scan.h"
#include "judge/explain/causes/answer_words.h"
#include "judge/explain/causes/library_calls.h"
#include "judge/explain/causes/printed_pieces.h"

namespace tempter {
namespace {

using Pieces = std::vector<PrintedPiece>;

bool is_no_answer(OutputFlaw flaw) {
  return flaw == OutputFlaw::TextInPlaceOfAnswer || flaw == OutputFlaw::TextAfterAnswers ||
         flaw == OutputFlaw::LetterCase;
}

/// Many judges take "Yes" for "YES".
bool judge_refuses(const FailingRun& failing, std::string_view written, const std::string& wanted) {
  return std::ranges::any_of(std::array{failing.test(), failing.sample()}, [&](const Test& test) {
    std::string output = test.expected;
    replace_all(output, wanted, written);
    return failing.problem().compare(test, output).flaw != OutputFlaw::None;
  });
}

std::optional<SourceCause> wrong_letter_case(const FailingRun& failing, const AnswerWords& known) {
  const std::vector<std::string_view> printed = words_in(failing.result().output);
  const auto first =
      std::ranges::find_if_not(printed, [&](auto word) { return known.make_up(word); });
  const auto wanted = first == printed.end() ? std::nullopt : known.respelled(*first);
  if (!wanted || !judge_refuses(failing, *first, *wanted)) return std::nullopt;

  std::vector<const Node*> literals;
  std::vector<Rewrite> rewrites;
  for (const Node& node : failing.outline().nodes()) {
    if (!node.is(NodeKind::Text) || !node.has_own_text) continue;
    const std::vector<std::string_view> words = words_in(node.text);
    const auto respelled = words.size() == 1 ? known.respelled(words[0]) : std::nullopt;
    if (!respelled) continue;
    literals.insert(words[0] == *first ? literals.begin() : literals.end(), &node);
    rewrites.push_back({node.range, std::string(failing.outline().text_of(node))});
    replace_all(rewrites.back().text, words[0], *respelled);
  }
  const auto changed = literals.empty() ? nullptr : failing.rewritten(std::move(rewrites));
  if (!changed) return std::nullopt;
  const std::string output = failing.run(*changed, failing.test()).output;
  const std::vector<std::string_view> now = words_in(output);
  const auto place = static_cast<std::size_t>(first - printed.begin());
  if (place >= now.size() || now[place] != *wanted) return std::nullopt;
  return WrongLetterCase{lines_of(literals), std::string(*first), *wanted};
}

PrintedText printed_text_of(const PrintedPiece& piece) {
  constexpr std::size_t kShownBytes = 60;
  return {piece.statement->line, abbreviated(piece.text, kShownBytes)};
}

/// Where `output` first departs from `expected`, with blanks at the ends of its lines left aside.
std::size_t first_departure(std::string_view output, std::string_view expected) {
  std::size_t at = 0;
  for (const char wanted : expected) {
    const std::size_t after_blanks = output.find_first_not_of(" \t\r", at);
    if (wanted == '\n' && after_blanks < output.size() && output[after_blanks] == '\n') {
      at = after_blanks;
    }
    if (at == output.size() || output[at] != wanted) break;
    ++at;
  }
  return at;
}

std::optional<SourceCause> wrong_spacing(const FailingRun& failing, const Pieces& pieces) {
  const std::string& output = failing.result().output;
  std::size_t at = first_departure(output, failing.test().expected);
  if (at == output.size()) return std::nullopt;
  const bool lacks_separator = !trimmed(output.substr(at, 1)).empty();
  // A separator is missing after the text before it.
  if (lacks_separator && at > 0) --at;
  for (const PrintedPiece& piece : pieces) {
    if (at >= piece.text.size()) {
      at -= piece.text.size();
    } else if (piece.statement != nullptr) {
      return WrongSpacing{printed_text_of(piece), lacks_separator};
    } else {
      break;
    }
  }
  return std::nullopt;
}

std::optional<SourceCause> stray_text(const FailingRun& failing, const Pieces& pieces,
                                      const AnswerWords& known, OutputFlaw flaw) {
  StrayText stray;
  std::set<const Node*> statements;
  for (const PrintedPiece& piece : pieces) {
    if (known.make_up(piece.text)) continue;
    if (piece.statement == nullptr) return std::nullopt;
    if (statements.insert(piece.statement).second) stray.printed.push_back(printed_text_of(piece));
  }
  if (statements.empty()) return std::nullopt;
  std::string rest;
  for (const PrintedPiece& piece : pieces) {
    if (!statements.contains(piece.statement)) rest += piece.text;
  }
  const Verdict without = failing.problem().compare(failing.test(), rest).verdict();
  stray.is_otherwise_right = without == Verdict::AC || without == Verdict::PE;
  // Where answers are numbers, an unknown word may be just a wrong answer.
  const bool is_surely_stray = is_no_answer(flaw) && !failing.problem().has_one_case_to_a_file();
  if (!stray.is_otherwise_right && !is_surely_stray) return std::nullopt;
  return stray;
}

std::optional<SourceCause> repeated_answer(const FailingRun& failing, Pieces pieces) {
  const Test& test = failing.test();
  if (failing.problem().has_one_case_to_a_file()) return std::nullopt;
  if (test.cases.size() != 1 || words_in(test.expected).size() != 1) return std::nullopt;
  std::erase_if(pieces, [](const PrintedPiece& piece) { return trimmed(piece.text).empty(); });
  if (pieces.size() < 2 || pieces[0].statement == nullptr || pieces[1].statement == nullptr) {
    return std::nullopt;
  }
  return RepeatedAnswer{printed_text_of(pieces[0]), printed_text_of(pieces[1])};
}

std::optional<SourceCause> unflushed_output(const FailingRun& failing) {
  if (failing.outline().syntax() != Syntax::Java) return std::nullopt;
  std::vector<const Node*> statements;
  std::vector<Rewrite> rewrites;
  std::string buffered;
  for (const Node& node : failing.outline().nodes()) {
    const std::optional<std::string> stream = printed_stream(failing.outline(), node);
    if (!stream || stream->starts_with("System.")) continue;
    if (!buffered.empty() && buffered != *stream) continue;
    buffered = *stream;
    statements.push_back(&node);
    rewrites.push_back(text_before(node, "{"));
    rewrites.push_back(text_after(node, buffered + ".flush();}"));
  }
  const auto flushing = statements.empty() ? nullptr : failing.rewritten(std::move(rewrites));
  if (!flushing || trimmed(failing.run(*flushing, failing.test()).output).empty()) {
    return std::nullopt;
  }
  return UnflushedOutput{lines_of(statements), buffered};
}

}  // namespace

std::optional<SourceCause> find_wrong_output(const FailingRun& failing) {
  const std::string& output = failing.result().output;
  if (trimmed(output).empty()) return unflushed_output(failing);
  const OutputFlaw flaw = failing.problem().compare(failing.test(), output).flaw;
  const AnswerWords known(failing);
  if (auto cause = wrong_letter_case(failing, known)) return cause;

  const bool has_extra_words = words_in(output).size() > words_in(failing.test().expected).size();
  const bool is_spacing = flaw == OutputFlaw::Spacing || flaw == OutputFlaw::WrongSpacing;
  if (!is_spacing && !has_extra_words && !is_no_answer(flaw)) return std::nullopt;
  const std::optional<Pieces> pieces = printed_pieces(failing);
  if (!pieces) return std::nullopt;
  if (is_spacing) return wrong_spacing(failing, *pieces);
  if (!known.make_up(output)) return stray_text(failing, *pieces, known, flaw);
  return repeated_answer(failing, *pieces);
}

}  // namespace tempter
