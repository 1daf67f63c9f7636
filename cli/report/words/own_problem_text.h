// What is said of a problem of the user's own: where its inputs came from, and what is wrong in it.
#pragma once

#include "base/store/json_file.h"
#include "judge/tasks/own_campaigns.h"

namespace tempter {

/// Why the input called `name` is illegal. It is raw.
std::string refusal_text(const std::string& name, const custom::Refusal& refusal);

/// Why a legal input cannot be used. It is raw.
std::string unanswered_text(const std::string& name, custom::Answers::Outcome outcome);

/// Raw sentences on what made the run weaker than it could be.
std::vector<std::string> problem_warnings(const custom::ProblemFacts& facts);

Finding finding_of(const custom::Dispute& dispute);

/// `finding` is that of the facts' dispute. `flags` are those for a `replay`.
std::string problem_text(const custom::ProblemFacts& facts, const std::optional<Finding>& finding,
                         std::string_view flags);
Json problem_json(const custom::ProblemFacts& facts, const std::optional<Finding>& finding);

std::string agreement_text(std::size_t references, std::uint64_t inputs, bool is_disputed);

inline constexpr std::string_view kSlowestInputPasses =
    "answers its slowest input correctly and in time";

std::string slowest_input_text(const SubmissionReport& report, const custom::SlowestInput& slowest,
                               std::string_view flags);

}  // namespace tempter
