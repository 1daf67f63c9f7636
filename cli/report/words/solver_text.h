// Reports on the solvers, for a terminal.
#pragma once

#include "fuzz/campaign.h"
#include "fuzz/merge.h"
#include "fuzz/sweep.h"

namespace tempter {

/// The YES/NO split, and what each solver answered and skipped.
std::string tally_text(const Tally& tally, const Fault* fault);

std::string answers_text(const AnsweredInput& answers, const Fault* fault);

/// With the command that replays it.
std::string finding_text(const SolverFinding& found, const Fault* fault);

std::vector<std::string> warning_texts(const std::vector<Warning>& warnings);
void complain_of_each(const std::vector<Warning>& warnings);

std::string campaign_text(const CampaignResult& result, const CampaignOptions& options);
std::string sweep_text(const SweepResult& result, const SweepOptions& options);
/// For a sweep of a submission, whose own failure is reported apart.
std::string guest_sweep_text(const SweepResult& result, const SweepOptions& options);
std::string merge_text(const MergeResult& result, const fs::path& out);

}  // namespace tempter
