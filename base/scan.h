// Small helpers for picking text apart.
#pragma once

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>
#include <vector>

namespace tempter {

/// A letter, a digit or an underscore.
inline bool is_word_character(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

inline bool has_text(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// What follows the first `marker`; empty if there is none.
inline std::string_view after(std::string_view text, std::string_view marker) {
  const std::size_t at = text.find(marker);
  return at == std::string_view::npos ? std::string_view() : text.substr(at + marker.size());
}

/// What follows the last `marker`, or all of `text`.
inline std::string_view after_last(std::string_view text, std::string_view marker) {
  const std::size_t at = text.rfind(marker);
  return at == std::string_view::npos ? text : text.substr(at + marker.size());
}

/// Returns what precedes the first of `separators`, and leaves in `text` what follows it.
inline std::string_view take_until(std::string_view& text, std::string_view separators) {
  const std::string_view taken = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(text.size(), taken.size() + 1));
  return taken;
}

inline std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  while (!text.empty()) parts.push_back(take_until(text, separators));
  return parts;
}

inline std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kBlanks)));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

inline void replace_all(std::string& text, std::string_view from, std::string_view to) {
  std::string replaced;
  std::string_view rest = text;
  for (std::size_t at = 0; (at = rest.find(from)) != std::string_view::npos;) {
    replaced.append(rest.substr(0, at)).append(to);
    rest.remove_prefix(at + from.size());
  }
  text = replaced.append(rest);
}

}  // namespace tempter
