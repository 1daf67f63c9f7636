#include "cli/report/json.h"

#include "base/encoding.h"
#include "cli/report/terminal.h"
#include "oracle/text/printer.h"
#include "problems/bone/output_check.h"

namespace tempter {
namespace {

Json string_or_null(std::string_view text) { return text.empty() ? Json() : json_string(text); }

Json counterexample_json(const std::optional<Counterexample>& example) {
  if (!example) return nullptr;
  return {{"input", print_cases(example->cases)},
          {"expected", print_answers(example->expected)},
          {"actual", json_string(example->actual)}};
}

}  // namespace

void print_json(const Json& fields) {
  Json object{{"format", kFormatVersion}};
  object.update(fields);
  print(object.dump(2, ' ', true, Json::error_handler_t::replace) + "\n");
}

Json json_string(std::string_view text) {
  return is_utf8(text) ? std::string(text) : printable(text, LineBreaks::Keep);
}

Json json_strings(const std::vector<std::string>& texts) {
  Json list = Json::array();
  for (const std::string& text : texts) list.push_back(json_string(text));
  return list;
}

Json tally_json(const Tally& tally, const Fault* fault) {
  Json solvers = Json::array();
  for (std::size_t slot = 0; slot < kSolvers.size() + (fault != nullptr ? 1 : 0); ++slot) {
    solvers.push_back({{"name", slot < kSolvers.size() ? kSolvers[slot].name : fault->name},
                       {"answered", tally.answered[slot]},
                       {"skipped", tally.skipped[slot]}});
  }
  return {{"cases", tally.cases},
          {"yes", tally.yes},
          {"no", tally.no},
          {"unconfirmed", tally.unconfirmed()},
          {"solvers", solvers}};
}

Json findings_json(const std::vector<Finding>& findings) {
  Json list = Json::array();
  for (const Finding& finding : findings) {
    list.push_back({{"kind", finding.kind},
                    {"signature", finding.signature},
                    {"input", json_string(finding.input)},
                    {"message", json_string(finding.message)},
                    {"target", finding.target},
                    {"fault", string_or_null(finding.fault)},
                    {"report", string_or_null(finding.report)},
                    {"path", string_or_null(finding.folder)}});
  }
  return list;
}

Json submission_json(const SubmissionReport& report) {
  Json notes = Json::array();
  for (const Note& note : report.notes) {
    notes.push_back({{"kind", note.kind},
                     {"message", json_string(note.message)},
                     {"input", or_null(note.input)}});
  }
  return {{"path", json_string(report.path)},
          {"language", string_or_null(report.language)},
          {"verdict", name_of(report.verdict)},
          {"summary", json_string(report.summary)},
          {"cases", report.cases},
          {"seconds", or_null(report.seconds)},
          {"peak_bytes", or_null(report.peak_bytes)},
          {"diagnosis", report.diagnosis != nullptr ? Json(report.diagnosis->name) : Json()},
          {"explanation", json_strings(report.explanation)},
          {"counterexample", counterexample_json(report.counterexample)},
          {"compiler_message", string_or_null(report.compiler_message)},
          {"notes", notes},
          {"finding", string_or_null(report.finding ? report.finding->folder : "")}};
}

Json slowest_json(const Slowest& slowest) {
  return {{"input", print_cases({&slowest.maze, 1})},
          {"seconds", slowest.seconds},
          {"unfinished", slowest.unfinished},
          {"work", or_null(slowest.work)}};
}

Json submission_campaign_json(const SubmissionCampaign& campaign) {
  const SubmissionReport& report = campaign.report;
  Json object{{"cases", report.cases},
              {"findings", findings_json(report.finding ? std::vector{*report.finding}
                                                        : std::vector<Finding>())},
              {"submission", submission_json(report)},
              {"without_coverage", string_or_null(campaign.blind_because)},
              {"unreached_lines", nullptr}};
  if (campaign.slowest) object["slowest"] = slowest_json(*campaign.slowest);
  if (campaign.lines && campaign.lines->lines_of_code > 0) {
    Json& lines = object["unreached_lines"] = Json::array();
    for (const auto& [number, text] : campaign.lines->unreached)
      lines.push_back({{"line", number}, {"text", json_string(text)}});
  }
  return object;
}

}  // namespace tempter
