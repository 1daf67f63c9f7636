#include "cli/report/junit.h"

#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "base/encoding.h"
#include "cli/report/explanation_text.h"
#include "cli/report/note_text.h"
#include "cli/report/report_words.h"

namespace tempter {
namespace {

using State = JunitCase::State;

constexpr std::size_t kMostDetailBytes = 8000;

void append_case_element(pugi::xml_node suite, const std::string& class_name,
                         const JunitCase& test) {
  constexpr std::array kElementNames{"system-out", "failure", "error", "skipped"};
  pugi::xml_node element = suite.append_child("testcase");
  element.append_attribute("classname") = class_name.c_str();
  element.append_attribute("name") = printable(test.name).c_str();
  pugi::xml_node outcome = element.append_child(kElementNames[static_cast<int>(test.state)]);
  if (test.state != State::Passed)
    outcome.append_attribute("message") = printable(test.message).c_str();
  if (test.state == State::Failure) outcome.append_attribute("type") = printable(test.type).c_str();
  outcome.text() =
      printable(abbreviated(test.message + "\n" + test.detail, kMostDetailBytes), LineBreaks::Keep)
          .c_str();
}

}  // namespace

JunitCase junit_case(const Finding& finding) {
  return {finding.signature, State::Failure, finding.kind, finding.message,
          fmt::format("{}\n{}\n{}", finding.folder, finding.input, finding.report)};
}

JunitCase junit_case(const SubmissionReport& report, bool strict) {
  const ProgramCheck& check = report.check;
  JunitCase test{report.path, check.is_rejected(strict) ? State::Failure : State::Passed,
                 std::string(name_of(check.verdict)),
                 fmt::format("{} {}", name_of(check.verdict), summary_of(report)),
                 report.compiler_message};
  if (check.verdict == Verdict::JE) test.state = State::Error;
  if (check.is_rejected_only_by(strict)) {
    const NoteText reason = note_text(*std::ranges::find_if(check.notes, &Note::fails_strict));
    test.type = reason.kind;
    test.message = fmt::format("rejected by --strict for {}: {}", reason.kind, reason.message);
  }
  if (const std::optional<CauseText> cause = explanation_text(report).cause) {
    test.detail += fmt::format("{}.\n{}\n", cause->headline, fmt::join(cause->sentences, " "));
  }
  if (report.explanation.repair) test.detail += report.explanation.repair->patch.readable_diff;
  for (const std::string& sentence : explanation_of(report)) test.detail += sentence + "\n";
  for (const Note& note : check.notes) {
    test.detail += fmt::format("{}: {}\n", name_of(note.kind()), note_text(note).joined());
  }
  if (const std::optional<Failure>& failure = check.failure) {
    test.detail += fmt::format("input:\n{}expected:\n{}actual:\n{}", failure->test.text,
                               failure->test.expected, output_excerpt(*failure));
  }
  return test;
}

std::vector<JunitCase> junit_cases(const std::vector<Finding>& findings, const std::string& run,
                                   bool finished) {
  if (findings.empty())
    return {{run, finished ? State::Passed : State::Error, "",
             finished ? "no finding" : "did not finish"}};
  std::vector<JunitCase> cases(findings.size());
  std::ranges::transform(findings, cases.begin(),
                         [](const Finding& finding) { return junit_case(finding); });
  return cases;
}

std::string junit_report(std::string_view suite, const std::vector<JunitCase>& cases,
                         double seconds) {
  const std::string name = fmt::format("tempter.{}", suite);
  pugi::xml_document document;
  const pugi::xml_node all = document.append_child("testsuites");
  const pugi::xml_node one = pugi::xml_node(all).append_child("testsuite");
  for (pugi::xml_node element : {all, one}) {
    element.append_attribute("name") = name.c_str();
    element.append_attribute("tests") = cases.size();
    element.append_attribute("failures") =
        std::ranges::count(cases, State::Failure, &JunitCase::state);
    element.append_attribute("errors") = std::ranges::count(cases, State::Error, &JunitCase::state);
    element.append_attribute("skipped") =
        std::ranges::count(cases, State::Skipped, &JunitCase::state);
    element.append_attribute("time") = fmt::format("{:.3f}", seconds).c_str();
  }
  for (const JunitCase& test : cases) append_case_element(one, name, test);
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace tempter
