// The account of a check, in words.
#pragma once

#include <string_view>

#include "judge/search/account.h"

namespace tempter {

/// For JSON.
std::string_view name_of(Shortfall shortfall);

/// A sentence for each reason why something was left out. The text is raw.
std::vector<std::string> omission_texts(const Account& account);

/// For a cell beside the verdict, such as "partly checked: the reference is too slow". It is empty
/// if the check is complete.
std::string shortfall_label(const Account& account);

}  // namespace tempter
