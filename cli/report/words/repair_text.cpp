#include "cli/report/words/repair_text.h"

#include <fmt/format.h>

#include <set>

#include "base/encoding.h"
#include "base/scan.h"
#include "judge/maze/repair/maze_edits.h"

namespace tempter {
namespace {

constexpr std::size_t kLongestQuotedCode = 70;

struct EditWords {
  const char* kind;
  /// Follows the line's number.
  std::string fault;
  std::string sentence;
};

/// On one line, and not too long.
std::string code_words(std::string_view code) {
  std::vector<std::string_view> words = split(code, " \t\n");
  std::erase(words, "");
  return "`" + abbreviated(fmt::format("{}", fmt::join(words, " ")), kLongestQuotedCode) + "`";
}

std::string lines_words(const std::vector<int>& lines) {
  if (lines.size() == 1) return fmt::format("line {}", lines[0]);
  return fmt::format("lines {} and {}", fmt::join(lines.begin(), lines.end() - 1, ", "),
                     lines.back());
}

std::string place_words(const MadeEdit& edit) {
  const char* side = edit.action == Action::InsertBefore  ? "before"
                     : edit.action == Action::InsertAfter ? "after"
                                                          : "on";
  return fmt::format("{} line {}", side, edit.line);
}

EditWords template_words(const MadeEdit& edit) {
  const auto adding = [&](const char* kind, const char* fault, std::string_view what) {
    return EditWords{
        kind, fault,
        fmt::format("The repair adds {} {}. {}", code_words(edit.after), place_words(edit), what)};
  };
  switch (static_cast<MazeTemplate>(edit.pattern)) {
    case MazeTemplate::BoundsCheck:
      return adding("missing-bounds-check", "needs a test for the edge of the maze",
                    "This keeps the search inside the maze.");
    case MazeTemplate::WallCheck:
      return adding("missing-wall-check", "needs a test for a blocked cell",
                    "This keeps the search out of a cell that holds an X.");
    case MazeTemplate::MarkCheck:
      return adding("missing-mark-check", "needs a test for a marked cell",
                    "This keeps the search out of a marked cell.");
    case MazeTemplate::DoorGuard:
      return adding("missing-door-test", "needs a test for the door",
                    "A walk must end at the door, and may not pass through it.");
    case MazeTemplate::TimeCheck:
      return adding("missing-time-test", "needs a test of the time",
                    "The door is open only after exactly T steps.");
    case MazeTemplate::Mark:
      return adding("cell-not-marked", "needs the cell to be marked",
                    "A walk may not enter a cell twice.");
    case MazeTemplate::MarkStart:
      return adding("start-not-marked", "needs the start to be marked first",
                    "A walk may not come back to the start.");
    case MazeTemplate::Unmark:
      return adding("cell-not-unmarked", "needs the mark to be taken back",
                    "When the search leaves a cell, other walks must be free to use it.");
    case MazeTemplate::MarkAndUnmark:
      return adding("cell-not-marked", "needs the cell to be marked",
                    "It takes the mark back afterwards. A walk may not enter a cell twice.");
    case MazeTemplate::ClearMarks:
      return adding("not-reset", "needs the marks to be cleared for each case",
                    "Each case then starts with no cell marked.");
    case MazeTemplate::ParityCut:
      return adding("missing-parity-cut", "needs a parity cut",
                    "Each step changes the colour of the cell, as on a chessboard. So if T and the "
                    "distance to the door differ in parity, the answer is NO without a search.");
    case MazeTemplate::DepthCut:
      return adding("missing-depth-cut", "needs to stop when the time is up",
                    "A walk that has used up its T steps need not go on.");
    case MazeTemplate::DistanceCut:
      return adding(
          "missing-distance-cut", "needs a distance cut",
          "A walk that is too far from the door for the time that is left need not go on.");
    case MazeTemplate::CountCut:
      return adding("missing-count-cut", "needs a count cut",
                    "A walk of T steps needs T + 1 open cells.");
  }
  return {};
}

EditWords edit_words(const MadeEdit& edit) {
  const std::string before = code_words(edit.before);
  const std::string after = code_words(edit.after);
  const auto changing = [&](const char* kind, const char* fault) {
    return EditWords{
        kind, fault,
        fmt::format("On line {}, the repair changes {} to {}.", edit.line, before, after)};
  };
  const auto adding = [&](const char* kind, const char* fault, std::string_view more = "") {
    return EditWords{kind, fault,
                     fmt::format("The repair adds {} {}{}.", after, place_words(edit), more)};
  };
  switch (edit.kind) {
    case EditKind::Operator:
      return changing("wrong-operator", "needs another operator");
    case EditKind::Brackets:
      return changing("wrong-brackets", "needs other brackets");
    case EditKind::Constant:
      return changing("wrong-constant", "needs another value");
    case EditKind::OutputText:
      return changing("wrong-text", "prints the wrong text");
    case EditKind::Variable:
      return changing("wrong-variable", "needs another variable");
    case EditKind::Swap:
      return {"swapped", "has two things the wrong way round",
              fmt::format("On line {}, the repair swaps {} and {}.", edit.line, before, after)};
    case EditKind::SiblingCall:
      return changing("wrong-call", "needs another function");
    case EditKind::OffByOne:
      return changing("off-by-one", "is off by one");
    case EditKind::DropTerm:
      return changing("extra-term", "has a term too many");
    case EditKind::AddTerm:
      return adding("missing-term", "lacks a term");
    case EditKind::Negate:
      return changing("reversed-test", "has a test the wrong way round");
    case EditKind::Rewrite:
      return changing("wrong-code", "needs a small change");
    case EditKind::Delete:
      return {"extra-statement", "has a statement that must go",
              fmt::format("The repair deletes {} from line {}.", before, edit.line)};
    case EditKind::Move:
      return {"misplaced-statement", "is in the wrong place",
              fmt::format("The repair moves {} from line {} to just {} line {}.", before, edit.line,
                          edit.goes_after ? "after" : "before", edit.to_line)};
    case EditKind::AddJump:
    case EditKind::AddStatement:
      return adding("missing-statement", "needs a statement beside it");
    case EditKind::EndOfInput:
      return adding("missing-end-of-input", "needs a test for the end of the input");
    case EditKind::Reset:
      return {"not-reset", fmt::format("needs {} to be set anew for each case", edit.before),
              fmt::format("The repair adds {} {}, so that {} starts afresh.", after,
                          place_words(edit), before)};
    case EditKind::FirstValue:
      return {"no-first-value", fmt::format("gives {} no first value", edit.before),
              fmt::format("The repair adds {} {}.", after, place_words(edit))};
    case EditKind::ArraySize:
      return {"array-too-small", "makes an array too small",
              fmt::format("On line {}, the repair raises the size {} to {}.", edit.line,
                          edit.before, edit.after)};
    case EditKind::Template:
      return template_words(edit);
  }
  return {};
}

}  // namespace

CauseText repair_cause(const Repair& repair, Verdict verdict) {
  CauseText cause;
  std::set<int> lines;
  for (const MadeEdit& edit : repair.edits) {
    EditWords words = edit_words(edit);
    cause.kind = words.kind;
    cause.headline = fmt::format("line {} {}", edit.line, words.fault);
    if (!edit.more_lines.empty()) {
      words.sentence += fmt::format(" It does the same on {}.", lines_words(edit.more_lines));
    }
    cause.sentences.emplace_back(std::move(words.sentence), Hints::Fix);
    lines.insert(edit.line);
    lines.insert(edit.more_lines.begin(), edit.more_lines.end());
  }
  cause.lines.assign(lines.begin(), lines.end());
  if (repair.edits.size() > 1) cause.kind = "several-faults";
  if (cause.lines.size() > 1) {
    cause.headline = fmt::format("{} need changes{}", lines_words(cause.lines),
                                 verdict == Verdict::TLE ? " for it to finish in time" : "");
  } else if (repair.edits.size() > 1) {
    cause.headline =
        fmt::format("line {} needs {}", cause.lines[0], counted(repair.edits.size(), "change"));
  }
  if (repair.remaining_report) {
    cause.sentences.emplace_back(
        fmt::format("The repair leaves some undefined behaviour as it was, on line {}: {}.",
                    repair.remaining_report->line, repair.remaining_report->what),
        Hints::Fix);
  }
  return cause;
}

CauseText withheld_repair_cause(const Repair& withheld, Verdict verdict) {
  CauseText cause = repair_cause(withheld, verdict);
  const SanitizerReport report = withheld.remaining_report.value_or(SanitizerReport());
  cause.sentences = {fmt::format(
      "A small change to {} makes every answer of the check right. But the program then runs into "
      "undefined behaviour{}: {}. So that change is not offered as a repair. Mend both faults.",
      lines_words(cause.lines), report.line > 0 ? fmt::format(" on line {}", report.line) : "",
      report.what)};
  return cause;
}

std::string repair_testing_text(const Repair& repair) {
  const char* changes = repair.edits.size() == 1 ? "this change" : "these changes";
  if (repair.has_only_seen_cases) {
    return fmt::format(
        "With {} it passes the {}. The search for the repair saw the same tests, so the program "
        "may still be wrong on others.",
        changes, counted(repair.cases, "given test"));
  }
  std::string text = fmt::format(
      "With {} it passes the check: {}, from a seed that the search for the repair never saw. {}",
      changes, counted(repair.cases, "case"),
      repair.is_proved ? "Its answers are then proved right for every legal input."
                       : "That is testing, and no proof.");
  if (repair.skipped_cases == 0) return text;
  return fmt::format("{} It is slow enough that the check had no time for {} more.", text,
                     with_commas(repair.skipped_cases));
}

}  // namespace tempter
