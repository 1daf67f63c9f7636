#include "cli/report/formats/sarif.h"

#include <algorithm>
#include <cctype>
#include <map>

#include "base/encoding.h"
#include "base/scan.h"
#include "base/store/json_file.h"
#include "cli/report/formats/ci_remarks.h"

namespace tempter {
namespace {

constexpr const char* kSarifSchema =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

std::string uri_of(const fs::path& path) {
  std::string uri = path.is_absolute() ? "file://" : "";
  for (const char letter : path.string()) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain = std::isalnum(byte) != 0 || has_text("-._~/", {&letter, 1});
    uri += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

/// SARIF reads "{0}" as a placeholder and "[a](b)" as a link, and source code has both.
Json sarif_message(std::string text) {
  replace_all(text, "{", "{{");
  replace_all(text, "}", "}}");
  replace_all(text, "](", "] (");
  return {{"text", text}};
}

Json sarif_location(const CiRemark& remark, int line) {
  Json place{{"artifactLocation",
              {{"uri", uri_of(remark.file.empty() ? fs::path(remark.program) : remark.file)}}}};
  // GitHub wants a region, so a remark on the whole file stands at its top.
  place["region"] = {{"startLine", std::max(line, 1)}};
  return {{"physicalLocation", place}};
}

const char* sarif_level(CiRemark::Level level) {
  if (level == CiRemark::Level::Error) return "error";
  return level == CiRemark::Level::Warning ? "warning" : "note";
}

Json sarif_rule(const std::string& rule, const std::string& meaning) {
  return {
      {"id", rule},
      {"shortDescription", sarif_message(meaning)},
      {"fullDescription",
       sarif_message(fmt::format("Tempter ran the program, and reports: {}.", meaning))},
      {"help",
       sarif_message("The message of the alert has what was seen, with the input if there is one. "
                     "Run `tempter check` on the file for the whole report.")}};
}

/// `seen` counts the earlier remarks that look the same.
Json sarif_result(const CiRemark& remark, std::map<std::string, int>& seen) {
  const std::string hash =
      content_hash(fmt::format("{} {} {}", remark.program, remark.rule, remark.code));
  Json result{{"ruleId", remark.rule},
              {"level", sarif_level(remark.level)},
              {"message", sarif_message(remark.message)},
              {"partialFingerprints",
               {{"primaryLocationLineHash", fmt::format("{}:{}", hash, ++seen[hash])}}},
              {"locations",
               Json::array({sarif_location(remark, remark.lines.empty() ? 0 : remark.lines[0])})}};
  for (std::size_t index = 1; index < remark.lines.size(); ++index) {
    Json related = sarif_location(remark, remark.lines[index]);
    related["id"] = index;
    result["relatedLocations"].push_back(std::move(related));
  }
  return result;
}

Json sarif_notification(const char* level, const std::string& path, const std::string& text) {
  return {{"level", level},
          {"message", sarif_message(path.empty() ? text : printable(path) + ": " + text)}};
}

}  // namespace

std::string sarif_report(const ClassReport& report, const fs::path& root) {
  // A program that was not judged is no result, and must not look like one that passed.
  bool is_complete = report.unjudged.empty();
  Json notifications = Json::array();
  Json results = Json::array();
  std::map<std::string, std::string> meanings;
  std::map<std::string, int> seen;
  for (const CiRemark& remark : ci_remarks(report, root)) {
    const bool is_judge_error = remark.rule == lower_case(name_of(Verdict::JE));
    is_complete = is_complete && !is_judge_error;
    if (is_judge_error || remark.rule.empty()) {
      notifications.push_back(
          sarif_notification(sarif_level(remark.level), remark.program, remark.message));
    } else {
      meanings.emplace(remark.rule, remark.rule_meaning);
      results.push_back(sarif_result(remark, seen));
    }
  }
  for (const ClassRow& row : report.rows()) {
    if (row.state == ClassRow::State::Interrupted)
      notifications.push_back(sarif_notification("error", row.path, row.reason));
    if (row.state == ClassRow::State::Skipped)
      notifications.push_back(
          sarif_notification("note", row.path, "skipped: " + printable(row.reason)));
  }
  const Json invocation{{"executionSuccessful", is_complete},
                        {"toolExecutionNotifications", notifications}};
  Json rules = Json::array();
  for (const auto& [rule, meaning] : meanings) {
    rules.push_back(sarif_rule(rule, meaning));
  }
  const Json driver{{"name", "Tempter"}, {"version", TEMPTER_VERSION}, {"rules", rules}};
  const Json run{{"tool", {{"driver", driver}}},
                 {"invocations", Json::array({invocation})},
                 {"newlineSequences", Json::array({"\r\n", "\n", "\r"})},
                 {"results", results}};
  return json_text({{"$schema", kSarifSchema}, {"version", "2.1.0"}, {"runs", Json::array({run})}});
}

bool is_sarif_report(std::string_view beginning) {
  return has_text(beginning, kSarifSchema) && has_text(beginning, R"("name": "Tempter")");
}

}  // namespace tempter
