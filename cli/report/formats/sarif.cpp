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
  if (line > 0) place["region"] = {{"startLine", line}};
  return {{"physicalLocation", place}};
}

const char* sarif_level(CiRemark::Level level) {
  if (level == CiRemark::Level::Error) return "error";
  return level == CiRemark::Level::Warning ? "warning" : "note";
}

Json sarif_result(const CiRemark& remark) {
  Json result{{"ruleId", remark.rule},
              {"level", sarif_level(remark.level)},
              {"message", sarif_message(remark.message)},
              {"locations",
               Json::array({sarif_location(remark, remark.lines.empty() ? 0 : remark.lines[0])})}};
  for (std::size_t index = 1; index < remark.lines.size(); ++index) {
    Json related = sarif_location(remark, remark.lines[index]);
    related["id"] = index;
    result["relatedLocations"].push_back(std::move(related));
  }
  return result;
}

/// A program that was not judged is no result, and must not look like one that passed.
Json sarif_invocation(const ClassReport& report) {
  Json notifications = Json::array();
  const auto notify = [&](const char* level, const std::string& path, const std::string& text) {
    notifications.push_back(
        {{"level", level}, {"message", sarif_message(printable(path + ": " + text))}});
  };
  for (const WordedReport& program : report.programs) {
    if (program.verdict == Verdict::JE) notify("error", program.path, program.summary);
  }
  for (const std::string& path : report.unjudged) notify("error", path, kNotJudged);
  const bool is_complete = notifications.empty();
  for (const SkippedFile& file : report.skipped)
    notify("note", file.name, "skipped: " + file.reason);
  return {{"executionSuccessful", is_complete}, {"toolExecutionNotifications", notifications}};
}

}  // namespace

std::string sarif_report(const ClassReport& report, const fs::path& root) {
  Json results = Json::array();
  std::map<std::string, std::string> meanings;
  for (const CiRemark& remark : ci_remarks(report, root)) {
    if (remark.rule == lower_case(name_of(Verdict::JE))) continue;
    meanings.emplace(remark.rule, remark.rule_meaning);
    results.push_back(sarif_result(remark));
  }
  Json rules = Json::array();
  for (const auto& [rule, meaning] : meanings) {
    rules.push_back({{"id", rule}, {"shortDescription", sarif_message(meaning)}});
  }
  const Json driver{{"name", "Tempter"}, {"version", TEMPTER_VERSION}, {"rules", rules}};
  const Json run{{"tool", {{"driver", driver}}},
                 {"invocations", Json::array({sarif_invocation(report)})},
                 {"newlineSequences", Json::array({"\r\n", "\n", "\r"})},
                 {"results", results}};
  return json_text({{"$schema", kSarifSchema}, {"version", "2.1.0"}, {"runs", Json::array({run})}});
}

}  // namespace tempter
