#include "cli/report/junit.h"

#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "base/encoding.h"
#include "oracle/text/printer.h"
#include "problems/bone/output_check.h"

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
  JunitCase test{report.path, report.rejected(strict) ? State::Failure : State::Passed,
                 std::string(name_of(report.verdict)),
                 fmt::format("{} {}", name_of(report.verdict), report.summary),
                 report.compiler_message};
  if (report.verdict == Verdict::JE) test.state = State::Error;
  for (const std::string& sentence : report.explanation) test.detail += sentence + "\n";
  for (const Note& note : report.notes)
    test.detail += fmt::format("{}: {}\n", note.kind, note.message);
  if (const auto& example = report.counterexample) {
    test.detail += fmt::format("input:\n{}expected:\n{}actual:\n{}", print_cases(example->cases),
                               print_answers(example->expected), example->actual);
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
