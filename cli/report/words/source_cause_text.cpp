#include "cli/report/words/source_cause_text.h"

#include <fmt/format.h>

#include "base/encoding.h"
#include "base/scan.h"
#include "cli/report/words/ending_text.h"

namespace tempter {
namespace {

/// As a program would write it: "YES\n".
std::string as_literal(std::string text) {
  replace_all(text, "\n", "\\n");
  replace_all(text, "\r", "\\r");
  replace_all(text, "\t", "\\t");
  return '"' + text + '"';
}

std::string values_text(const NamedValues& values) {
  std::string text;
  for (std::size_t at = 0; at < values.size(); ++at) {
    if (at > 0) text += at + 1 == values.size() ? " and " : ", ";
    text += fmt::format("{} = {}", values[at].first, values[at].second);
  }
  return text;
}

Sentence cure_text(std::string_view change, bool is_right) {
  return {fmt::format("{}, {}.", change,
                      is_right ? "the program passes this input"
                               : "the program runs to its end, but it still fails this input"),
          Hints::Fix};
}

CauseText text_of_cause(const OpenedFile& opened) {
  const OpenedFile::Use& first = opened.uses.front();
  CauseText text{
      .kind = "opened-file",
      .headline = fmt::format("line {} opens the file {}", first.line, as_literal(first.path))};
  for (const auto& [line, path, is_written] : opened.uses) {
    text.lines.push_back(line);
    text.sentences.emplace_back(fmt::format(
        fmt::runtime(is_written
                         ? "Line {} sends the answers to {}, where the judge does not look."
                         : "Line {} takes the input from {}, which the judge does not have."),
        line, as_literal(path)));
  }
  text.sentences.emplace_back("Read from standard input, and print to standard output.",
                              Hints::Fix);
  if (opened.is_otherwise_right) {
    text.sentences.emplace_back("Apart from that, the program passes this input.");
  }
  return text;
}

CauseText text_of_cause(const WrongLetterCase& spelled) {
  return {"letter-case",
          spelled.lines,
          fmt::format("line {} has {} in place of {}", spelled.lines.front(),
                      as_literal(spelled.written), as_literal(spelled.wanted)),
          {"The judge tells capital letters from small ones."}};
}

CauseText text_of_cause(const StrayText& stray) {
  CauseText text{.kind = "stray-text",
                 .headline = fmt::format("line {} prints text that is not an answer",
                                         stray.printed.front().line)};
  for (const auto& [line, printed] : stray.printed) {
    text.lines.push_back(line);
    text.sentences.emplace_back(fmt::format("Line {} prints {}.", line, as_literal(printed)));
  }
  text.sentences.emplace_back("The judge compares everything that is printed with the answers.");
  if (stray.is_otherwise_right) {
    text.sentences.emplace_back("Without that text, the answers to this input are right.");
  }
  return text;
}

CauseText text_of_cause(const WrongSpacing& spacing) {
  const auto& [line, printed] = spacing.printed;
  return {"spacing",
          {line},
          fmt::format(fmt::runtime(spacing.lacks_separator
                                       ? "line {} prints an answer with nothing after it"
                                       : "line {} prints the wrong blanks or line ends"),
                      line),
          {fmt::format("It prints {}.", as_literal(printed)),
           "The answers are right, but the judge also compares how they are set out in lines."}};
}

CauseText text_of_cause(const RepeatedAnswer& repeated) {
  const auto& [first, second] = repeated;
  CauseText text{
      "repeated-answer",
      {first.line, second.line},
      fmt::format("lines {} and {} both print an answer", first.line, second.line),
      {fmt::format("This input has one case. Line {} prints {}, and then line {} prints {}.",
                   first.line, as_literal(first.text), second.line, as_literal(second.text)),
       {"Check that each case is read to its end, and that it gets just one answer.", Hints::Fix}}};
  if (first.line == second.line) {
    text.lines.pop_back();
    text.headline = fmt::format("line {} prints more than one answer for one case", first.line);
  }
  return text;
}

CauseText text_of_cause(const UnflushedOutput& unflushed) {
  return {"unflushed-output",
          unflushed.lines,
          fmt::format("what line {} prints is never written out", unflushed.lines.front()),
          {fmt::format("The text is still inside {} when the program ends.", unflushed.stream),
           {fmt::format("It appears once {}.flush() is called.", unflushed.stream), Hints::Fix}}};
}

CauseText text_of_cause(const TerminatorAsCase& taken) {
  return {"terminator-as-case",
          taken.lines,
          fmt::format("the loop at line {} takes the closing {} for a case", taken.loop_line,
                      taken.terminator),
          {fmt::format("Given only {}, the program still prints an answer. That line ends the "
                       "input, and must get no answer.",
                       taken.terminator)}};
}

CauseText text_of_cause(const UnansweredCases& unanswered) {
  using Reason = UnansweredCases::Reason;
  const int line = unanswered.lines.front();
  CauseText text{"input-loop-ends", unanswered.lines,
                 fmt::format("line {} ends the loop over the cases too early", line)};
  if (!unanswered.values.empty()) {
    text.sentences.emplace_back(fmt::format("Here {}.", values_text(unanswered.values)));
  }
  text.sentences.emplace_back(fmt::format("The program prints {} for {}.",
                                          counted(unanswered.answers, "answer"),
                                          counted(unanswered.cases, "case")));
  if (unanswered.reason == Reason::NoLoop) {
    text.kind = "no-input-loop";
    text.headline = "it answers only the first case";
    text.sentences.emplace_back(
        fmt::format("Line {} prints that answer, and it is in no loop.", line));
    text.sentences.emplace_back("Go on reading cases until the input ends.", Hints::Fix);
  } else if (unanswered.reason == Reason::Skipped) {
    text.kind = "skipped-answer";
    text.headline = fmt::format("line {} goes on to the next case with no answer printed", line);
  } else if (unanswered.reason == Reason::FailedRead) {
    text.headline = fmt::format("the read at line {} ends the loop over the cases too early",
                                unanswered.lines.back());
    text.sentences.emplace_back(
        "Check that test, and that the program reads the whole of each case and no more.",
        Hints::Fix);
  }
  return text;
}

CauseText text_of_cause(const EndlessLoop& loop) {
  CauseText text{"endless-loop",
                 {loop.line},
                 fmt::format("the loop at line {} does not end", loop.line),
                 {fmt::format("On this input it had gone round {} times when Tempter stopped "
                              "following it.",
                              with_commas(loop.rounds))}};
  if (!loop.unchanged.empty()) {
    text.sentences.emplace_back(fmt::format("All that time, {}.", values_text(loop.unchanged)));
  }
  return text;
}

CauseText text_of_cause(const EndlessRecursion& recursion) {
  return {"endless-recursion",
          recursion.lines,
          fmt::format("the recursion at line {} {}", recursion.lines.front(),
                      recursion.fills_stack ? "goes on until the stack is full" : "does not end"),
          {fmt::format("On this input, the calls of {} go at least {} deep.",
                       recursion.function.empty() ? "that function" : recursion.function,
                       with_commas(recursion.depth)),
           {"Check what should stop it, and that it cannot come back to where it has been.",
            Hints::Fix}}};
}

CauseText text_of_cause(const Crash& crash) {
  CauseText text{"crash",
                 {crash.line},
                 fmt::format("it crashes at line {}", crash.line),
                 {fmt::format("While that line runs, the program {}.", ending_text(crash.ending))}};
  if (!crash.report.empty()) {
    text.sentences.emplace_back(fmt::format("A sanitizer reports there: {}.", crash.report));
  }
  return text;
}

CauseText text_of_cause(const UncaughtException& thrown) {
  CauseText text{"exception", thrown.lines,
                 fmt::format("line {} throws {}", thrown.lines.front(), thrown.type)};
  // A search's own frames add nothing to the line that threw and the call before it.
  text.lines.resize(std::min<std::size_t>(text.lines.size(), 2));
  if (!thrown.message.empty()) {
    text.sentences.emplace_back(fmt::format("The message is {}.", as_literal(thrown.message)));
  }
  if (text.lines.size() > 1) {
    text.sentences.emplace_back(fmt::format("The program got there from line {}.", text.lines[1]));
  }
  text.sentences.emplace_back("Nothing catches the exception, so the program stops.");
  return text;
}

CauseText text_of_cause(const NonZeroExit& exit) {
  return {"exit-status",
          {exit.line},
          fmt::format("line {} ends the program with status {}", exit.line, exit.status),
          {"The judge takes every exit status other than 0 for a runtime error."}};
}

CauseText text_of_cause(const MissingReturn& missing) {
  return {"missing-return",
          {missing.last_line, missing.first_line},
          fmt::format("{} ends at line {} without returning a value", missing.function,
                      missing.last_line),
          {fmt::format("Line {} says that it returns one. In C++ the program may then do anything, "
                       "even if the value is not used.",
                       missing.first_line),
           cure_text("With a return statement at that end", missing.is_otherwise_right)}};
}

CauseText text_of_cause(const OutOfBounds& outside) {
  return {"out-of-bounds",
          outside.lines,
          fmt::format("line {} {} outside the array {}", outside.lines.front(),
                      outside.is_write ? "writes" : "reads", outside.array),
          {fmt::format("Here {0} is {1}[{2}], and the array is declared as {1}[{3}].",
                       outside.access, outside.array, fmt::join(outside.subscripts, "]["),
                       fmt::join(outside.sizes, "][")),
           cure_text("When such accesses are kept away from other memory",
                     outside.is_otherwise_right)}};
}

CauseText text_of_cause(const ArrayTooSmall& small) {
  CauseText text{
      "array-too-small",
      {small.declaration_line},
      fmt::format("the array {} at line {} is too small", small.array, small.declaration_line),
      {fmt::format("At line {}, a sanitizer reports: {}.", small.line, small.report),
       cure_text("With a larger array", small.is_otherwise_right)}};
  if (small.line != small.declaration_line) text.lines.push_back(small.line);
  return text;
}

}  // namespace

CauseText cause_text(const SourceCause& cause) {
  return std::visit([](const auto& facts) { return text_of_cause(facts); }, cause);
}

}  // namespace tempter
