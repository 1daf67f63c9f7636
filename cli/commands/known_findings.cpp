#include "cli/commands/known_findings.h"

#include "base/encoding.h"
#include "base/errors.h"
#include "base/store/findings.h"
#include "cli/report/formats/json.h"
#include "cli/report/formats/terminal.h"

namespace tempter {

KnownFindings::KnownFindings(const fs::path& folder) : folder_(folder) {
  std::error_code ignored;
  // Git keeps no empty folder, and knowing nothing can only make the campaign stricter.
  if (!fs::exists(folder, ignored)) return;
  if (!fs::is_directory(folder, ignored)) {
    throw InputError("--known {}: is no folder of findings", folder.string());
  }
  std::vector<fs::path> candidates{folder};
  for (const fs::path& parent : {folder, folder / "findings"}) {
    for (const fs::path& entry : fs::directory_iterator(parent, ignored))
      candidates.push_back(entry);
  }
  for (const fs::path& candidate : candidates) {
    try {
      if (is_finding_folder(candidate))
        known_.emplace(load_finding(candidate).signature, candidate.string());
    } catch (const InputError& error) {
      complain(error.what());
    }
  }
}

void KnownFindings::excuse(FuzzOutcome& outcome) const {
  std::vector<std::string> fresh;
  std::vector<std::string> known;
  bool all_are_stored = true;
  for (std::size_t index = 0; index < outcome.findings.size(); ++index) {
    const Finding& finding = outcome.findings[index];
    all_are_stored = all_are_stored && !finding.folder.empty();
    const auto found = known_.find(finding.signature);
    (found == known_.end() ? fresh : known).push_back(finding.folder);
    if (found == known_.end() || index >= outcome.junit.size()) continue;
    outcome.junit[index].state = JunitCase::State::Skipped;
    outcome.junit[index].message =
        fmt::format("known from {}: {}", found->second, outcome.junit[index].message);
  }
  outcome.json.update(
      {{"new_findings", json_strings(fresh)}, {"known_findings", json_strings(known)}});
  outcome.text +=
      fmt::format("{}, and {} already known from {}.\n", counted(fresh.size(), "new finding"),
                  known.size(), printable(folder_.string()));
  for (const std::string& folder : fresh) {
    if (!folder.empty()) outcome.text += fmt::format("  new: {}\n", printable(folder));
  }
  if (outcome.status == ExitStatus::Finding && fresh.empty() && !known.empty()) {
    outcome.status = all_are_stored ? ExitStatus::Clean : ExitStatus::HarnessFailed;
  }
}

}  // namespace tempter
