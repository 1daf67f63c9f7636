#include "cli/report/basis.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

#include "cli/report/words/account_text.h"

namespace tempter {
namespace {

bool has_proof_status(const WordedReport& report, std::string_view status) {
  return report.proof && report.proof->status == status;
}

bool has_proviso(const WordedReport& report) {
  return has_proof_status(report, "proved-with-proviso");
}

bool has_proved_answers(const WordedReport& report) {
  return has_proof_status(report, "proved") || has_proviso(report);
}

}  // namespace

bool is_proved_ac(const WordedReport& report) {
  return report.verdict == Verdict::AC && has_proved_answers(report);
}

bool is_partly_checked(const WordedReport& report) {
  return !shortfall_label(report.account).empty();
}

bool is_plain_ac(const WordedReport& report) {
  return report.verdict == Verdict::AC && report.notes.empty() && !is_partly_checked(report) &&
         !has_proviso(report);
}

std::string basis_label(const WordedReport& report) {
  std::vector<std::string> parts;
  if (has_proved_answers(report)) {
    parts = {has_proviso(report) ? "answers proved with a proviso" : "answers proved",
             "time and memory tested"};
  } else if (report.verdict == Verdict::AC) {
    parts = {"tested"};
  }
  if (is_partly_checked(report)) parts.push_back(shortfall_label(report.account));
  return fmt::format("{}", fmt::join(parts, "; "));
}

std::vector<std::string> basis_texts(const WordedReport& report) {
  std::vector<std::string> texts = omission_texts(report.account);
  if (report.proof) std::ranges::copy(report.proof->sentences, std::back_inserter(texts));
  return texts;
}

std::string meaning_of_ac(const std::vector<WordedReport>& programs) {
  const auto accepted = std::ranges::count(programs, Verdict::AC, &WordedReport::verdict);
  const auto proved = std::ranges::count_if(programs, is_proved_ac);
  if (accepted == 0) return "";
  if (proved == 0) return "AC means right on the cases tried. This is testing, not proof.";
  const std::string of_proof =
      "Proved means that no legal input gets a wrong answer. Time and memory are always tested, "
      "and never proved.";
  return proved == accepted ? of_proof : of_proof + " Any other AC means right on the cases tried.";
}

}  // namespace tempter
