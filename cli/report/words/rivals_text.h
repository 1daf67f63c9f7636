// What is said of programs that are run against each other. It never says which of them is right.
#pragma once

#include "base/store/finding.h"
#include "base/store/json_file.h"
#include "judge/search/rivals/contest.h"

namespace tempter {

/// `names` are those of the members of camps.
Finding finding_of(const Disagreement& found, const std::vector<std::string>& names);
std::string disagreement_text(const Disagreement& found, const std::vector<std::string>& names);
Json outputs_json(const Disagreement& found, const std::vector<std::string>& names);

/// Raw sentences on what made the campaign weaker than it could be.
std::vector<std::string> contest_warnings(const ContestResult& result,
                                          const std::vector<std::string>& names);

}  // namespace tempter
