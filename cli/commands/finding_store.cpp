#include "cli/commands/finding_store.h"

#include "base/errors.h"
#include "base/store/findings.h"
#include "cli/report/words/report_words.h"

namespace tempter {

void FindingStore::store(SubmissionReport& report) {
  report.finding = finding_of(report, problem_, strict_);
  if (!report.finding) return;
  report.finding->seed = seed_;
  try {
    store_finding(out_, *report.finding);
  } catch (const HarnessError& error) {
    errors_.emplace_back(error.what());
  }
  std::string().swap(report.finding->original);  // or memory would grow with the class
}

}  // namespace tempter
