#include "judge/custom/description.h"

#include "base/encoding.h"
#include "base/errors.h"
#include "base/scan.h"

namespace tempter::custom {

std::string with_plain_line_ends(std::string text) {
  if (const char* utf16 = utf16_flavour(text)) text = to_utf8(text, utf16).value_or(text);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (text.ends_with('\x1A')) text.pop_back();
  if (has_text(text, "\r\n")) replace_all(text, "\r\n", "\n");
  return text;
}

void require_sensible_tolerance(const OutputRules& rules, const std::string& place) {
  constexpr double kWidestAbsolute = 1000;
  if (rules.relative_tolerance >= 1 || rules.absolute_tolerance >= kWidestAbsolute) {
    throw InputError("{}: such a tolerance accepts nearly any number; a usual one is 1e-6", place);
  }
}

}  // namespace tempter::custom
