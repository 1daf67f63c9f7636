// The statement that spoils the form of the output: its letter case, spacing or extra text.
#include <algorithm>
#include <array>

#include "base/encoding.h"
#include "base/scan.h"
#include "judge/explain/causes/answer_words.h"
#include "judge/explain/causes/explainers.h"
#include "judge/explain/causes/library_calls.h"

namespace tempter {
namespace {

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

std::string shown_text(const PrintedPiece& piece) {
  constexpr std::size_t kShownBytes = 60;
  return abbreviated(piece.text, kShownBytes);
}

OutputFlaw flaw_in(const FailingRun& failing) {
  return failing.result().succeeded()
             ? failing.problem().compare(failing.test(), failing.result().output).flaw
             : OutputFlaw::None;
}

bool is_spacing(OutputFlaw flaw) {
  return flaw == OutputFlaw::Spacing || flaw == OutputFlaw::WrongSpacing;
}

bool has_extra_words(const FailingRun& failing) {
  return failing.result().succeeded() &&
         words_in(failing.result().output).size() > words_in(failing.test().expected).size();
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

}  // namespace

std::optional<Evidence> find_wrong_letter_case(const FailingRun& failing) {
  if (!failing.result().succeeded()) return std::nullopt;
  const AnswerWords known(failing);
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
  return Evidence{"letter-case",
                  lines_of(literals),
                  Strength::Confirmed,
                  {{"written", *first}, {"wanted", *wanted}}};
}

std::optional<Evidence> find_wrong_spacing(const FailingRun& failing) {
  if (!is_spacing(flaw_in(failing))) return std::nullopt;
  const std::string& output = failing.result().output;
  std::size_t at = first_departure(output, failing.test().expected);
  if (at == output.size()) return std::nullopt;
  const bool lacks_separator = !trimmed(output.substr(at, 1)).empty();
  // A separator is missing after the text before it.
  if (lacks_separator && at > 0) --at;
  for (const PrintedPiece& piece : failing.pieces()) {
    if (at >= piece.text.size()) {
      at -= piece.text.size();
    } else if (piece.statement != nullptr) {
      return Evidence{"spacing",
                      {piece.statement->line},
                      Strength::Confirmed,
                      {{"text", shown_text(piece)}, {"lacks_separator", lacks_separator}}};
    } else {
      break;
    }
  }
  return std::nullopt;
}

std::optional<Evidence> find_stray_text(const FailingRun& failing) {
  const OutputFlaw flaw = flaw_in(failing);
  const AnswerWords known(failing);
  if (is_spacing(flaw) || (!has_extra_words(failing) && !is_no_answer(flaw)) ||
      known.make_up(failing.result().output))
    return std::nullopt;
  Evidence stray{.kind = "stray-text", .strength = Strength::Confirmed};
  std::set<const Node*> statements;
  const auto is_other_text = [&](const PrintedPiece& piece) {
    return !known.make_up(piece.text) && !known.respelled(trimmed(piece.text));
  };
  // Beside such text, wrong capitals are a fault of their own.
  const bool has_other_text = std::ranges::any_of(failing.pieces(), is_other_text);
  for (const PrintedPiece& piece : failing.pieces()) {
    if (has_other_text ? !is_other_text(piece) : known.make_up(piece.text)) continue;
    if (piece.statement == nullptr) return std::nullopt;
    if (!statements.insert(piece.statement).second) continue;
    stray.lines.push_back(piece.statement->line);
    stray.parts.push_back({.kind = "printed-text",
                           .lines = {piece.statement->line},
                           .values = {{"text", shown_text(piece)}}});
  }
  if (statements.empty()) return std::nullopt;

  std::string rest;
  for (const PrintedPiece& piece : failing.pieces()) {
    if (!statements.contains(piece.statement)) rest += piece.text;
  }
  const bool is_otherwise_right =
      has_right_answers(failing.problem().compare(failing.test(), rest).verdict());
  stray.values["is_otherwise_right"] = is_otherwise_right;
  stray.values["leaves_every_answer"] =
      words_in(rest).size() == words_in(failing.test().expected).size();
  // Where answers are numbers, an unknown word may be just a wrong answer.
  const bool is_surely_stray = is_no_answer(flaw) && !failing.problem().has_one_case_to_a_file();
  return is_otherwise_right || is_surely_stray ? std::optional(stray) : std::nullopt;
}

std::optional<Evidence> find_repeated_answer(const FailingRun& failing) {
  const Test& test = failing.test();
  if (failing.problem().has_one_case_to_a_file() || test.cases.size() != 1 ||
      words_in(test.expected).size() != 1 || !has_extra_words(failing) ||
      !AnswerWords(failing).make_up(failing.result().output))
    return std::nullopt;
  std::vector<PrintedPiece> pieces = failing.pieces();
  std::erase_if(pieces, [](const PrintedPiece& piece) { return trimmed(piece.text).empty(); });
  if (pieces.size() < 2 || pieces[0].statement == nullptr || pieces[1].statement == nullptr)
    return std::nullopt;
  return Evidence{"repeated-answer",
                  lines_of({pieces[0].statement, pieces[1].statement}),
                  Strength::Symptom,
                  {{"text", shown_text(pieces[0])}, {"next_text", shown_text(pieces[1])}}};
}

std::optional<Evidence> find_unflushed_output(const FailingRun& failing) {
  if (!failing.outline().rules().is_managed || !failing.result().succeeded() ||
      !trimmed(failing.result().output).empty())
    return std::nullopt;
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
  return Evidence{
      "unflushed-output", lines_of(statements), Strength::Confirmed, {{"stream", buffered}}};
}

}  // namespace tempter
