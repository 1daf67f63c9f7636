#include "cli/report/formats/junit.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <pugixml.hpp>
#include <sstream>

#include "base/encoding.h"
#include "cli/report/basis.h"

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

JunitCase junit_case(const WordedReport& report, bool strict) {
  JunitCase test{report.path, report.is_rejected(strict) ? State::Failure : State::Passed,
                 std::string(name_of(report.verdict)),
                 fmt::format("{} {}", name_of(report.verdict), report.summary)};
  // Ahead of the rest, which may be cut short.
  for (const std::string& sentence : basis_texts(report)) test.detail += sentence + "\n";
  test.detail += report.compiler_message;
  if (report.verdict == Verdict::JE) test.state = State::Error;
  if (report.is_rejected_only_by(strict)) {
    const WordedNote& reason = *std::ranges::find_if(report.notes, &WordedNote::fails_strict);
    test.type = reason.kind;
    test.message = fmt::format("rejected by --strict for {}: {}", reason.kind, reason.message);
  }
  if (const std::string label = basis_label(report); !label.empty())
    test.message += fmt::format(" ({})", label);
  if (const std::optional<CauseText>& cause = report.cause) {
    test.detail += fmt::format("{}.\n{}\n", cause->headline, cause->prose());
  }
  if (report.repair) test.detail += report.repair->diff;
  for (const Sentence& remark : report.remarks) test.detail += remark.text + "\n";
  for (const WordedNote& note : report.notes) {
    test.detail += fmt::format("{}: {}\n", note.kind, note.joined());
  }
  if (const std::optional<WordedFailure>& failure = report.failure) {
    test.detail += fmt::format("input:\n{}expected:\n{}actual:\n{}", failure->input,
                               failure->expected, failure->actual);
  }
  return test;
}

std::vector<JunitCase> junit_cases(const ClassReport& report) {
  std::string warnings;
  for (const std::string& warning : report.warnings) warnings += warning + "\n";
  std::vector<JunitCase> cases;
  for (const ClassRow& row : report.rows()) {
    if (row.program != nullptr) {
      cases.emplace_back(junit_case(*row.program, report.strict)).detail.insert(0, warnings);
    } else {
      const bool is_skipped = row.state == ClassRow::State::Skipped;
      cases.push_back({row.path, is_skipped ? State::Skipped : State::Error, "", row.reason});
    }
  }
  return cases;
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
