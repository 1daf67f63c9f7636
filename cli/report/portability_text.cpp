#include "cli/report/portability_text.h"

#include <fmt/format.h>

#include <vector>

#include "judge/recipe.h"

namespace tempter {

std::string portability_text(std::span<const Rescue> rescues) {
  std::vector<std::string> parts;
  for (const Rescue& rescue : rescues) parts.push_back(rescue_text(rescue));
  return fmt::format("built from a copy: {}", fmt::join(parts, "; "));
}

}  // namespace tempter
