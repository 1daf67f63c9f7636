#include "base/file_names.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string_view>

#include "base/encoding.h"
#include "base/scan.h"

namespace tempter {
namespace {

/// A tie goes to the earlier one.
constexpr std::array<std::string_view, 5> kNameEncodings{"UTF-8", "GBK", "BIG5", "CP850", "CP1252"};
/// What a name costs in an encoding that cannot hold it: more than any name that is only odd.
constexpr int kOddnessOfInvalid = 1000;

enum class Script : std::uint8_t { None, Ascii, Accented, Greek, Cyrillic, Other, Wide, Symbol };

Script script_of(utf8proc_int32_t code) {
  const utf8proc_category_t category = utf8proc_category(code);
  const bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
  if (code < 0x80) return is_letter ? Script::Ascii : Script::None;
  if (code >= 0x300 && code < 0x370) return Script::Accented;  // macOS writes accents apart
  if (code >= 0x2500 && code < 0x2600) return Script::Symbol;  // DOS's boxes
  if (code >= 0x800) return is_letter ? Script::Wide : Script::None;
  if (!is_letter || code < 0xC0) return Script::Symbol;
  if (code < 0x250) return Script::Accented;
  if (code >= 0x370 && code < 0x400) return Script::Greek;
  return code >= 0x400 && code < 0x530 ? Script::Cyrillic : Script::Other;
}

std::vector<utf8proc_int32_t> code_points(std::string_view text) {
  std::vector<utf8proc_int32_t> codes(text.size());
  const utf8proc_ssize_t count =
      utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                         codes.data(), std::ssize(codes), {});
  codes.resize(static_cast<std::size_t>(std::max<utf8proc_ssize_t>(count, 0)));
  return codes;
}

bool is_alphabet(Script script) { return script >= Script::Ascii && script <= Script::Other; }
bool is_latin(Script script) { return script == Script::Ascii || script == Script::Accented; }

/// Counts what people do not put in names: symbols, two alphabets in one word, a capital after a
/// small letter, and accents with no plain letter beside them.
int oddness_of_text(std::string_view text) {
  std::vector<utf8proc_int32_t> codes = code_points(text);
  codes.insert(codes.begin(), ' ');
  codes.push_back(' ');
  int oddness = 0;
  for (std::size_t at = 1; at + 1 < codes.size(); ++at) {
    const Script before = script_of(codes[at - 1]);
    const Script script = script_of(codes[at]);
    const Script next = script_of(codes[at + 1]);
    const bool follows_small = utf8proc_islower(codes[at - 1]) != 0;
    if (script == Script::Symbol) ++oddness;
    if (script == Script::Accented && before != Script::Ascii && next != Script::Ascii) ++oddness;
    if (script == Script::Wide && before == Script::Ascii && next == Script::Ascii &&
        utf8proc_islower(codes[at + 1]) != 0) {
      ++oddness;
    }
    if (!is_alphabet(before) || !is_alphabet(script)) continue;
    if (before != script && (!is_latin(before) || !is_latin(script))) ++oddness;
    if (script != Script::Ascii && follows_small && utf8proc_isupper(codes[at]) != 0) ++oddness;
  }
  return oddness;
}

/// The characters outside the rows of GBK or Big5 that hold punctuation and everyday characters.
int rare_chinese_characters(std::string_view bytes, bool is_gbk) {
  int rare = 0;
  for (std::size_t at = 0; at + 1 < bytes.size(); ++at) {
    const auto row = static_cast<unsigned char>(bytes[at]);
    if (row < 0x80) continue;
    const auto column = static_cast<unsigned char>(bytes[++at]);
    const bool is_common =
        is_gbk ? column >= 0xA1 && (row == 0xA1 || row == 0xA3 || (row >= 0xB0 && row <= 0xF7))
               : row >= 0xA1 && row <= 0xC6;
    if (!is_common) ++rare;
  }
  return rare;
}

std::optional<std::string> read_as(std::string_view part, std::string_view encoding) {
  return to_utf8(part, std::string(encoding).c_str());
}

int oddness_in(std::string_view part, std::string_view encoding) {
  const std::optional<std::string> text = read_as(part, encoding);
  if (!text || !is_utf8(*text)) return kOddnessOfInvalid;
  const bool is_chinese = encoding == "GBK" || encoding == "BIG5";
  return oddness_of_text(*text) +
         (is_chinese ? rare_chinese_characters(part, encoding == "GBK") : 0);
}

std::string_view likeliest_encoding(const std::set<std::string_view>& parts) {
  return std::ranges::min(kNameEncodings, {}, [&](std::string_view encoding) {
    std::int64_t total = 0;
    for (const std::string_view part : parts) total += oddness_in(part, encoding);
    return total;
  });
}

}  // namespace

/// Two or three Chinese characters in GBK can be valid UTF-8 by chance. They then read as letters
/// of two bytes, and never as an accent in a Latin word.
bool is_plainly_utf8(std::string_view part) {
  if (!is_utf8(part)) return false;
  const std::vector<utf8proc_int32_t> codes = code_points(part);
  const auto is_wide = [](utf8proc_int32_t code) { return code >= 0x800; };
  const auto is_foreign = [](utf8proc_int32_t code) {
    return code >= 0x80 && script_of(code) != Script::Accented;
  };
  return std::ranges::any_of(codes, is_wide) ||
         (std::ranges::none_of(codes, is_foreign) && oddness_of_text(part) == 0);
}

std::vector<std::string> decoded_paths(const std::vector<std::string>& paths) {
  // No character of these encodings has a slash as its second byte. Some have a backslash.
  std::set<std::string_view> doubtful;
  for (const std::string& path : paths) {
    for (const std::string_view part : split(path, "/")) {
      if (!is_plainly_utf8(part)) doubtful.insert(part);
    }
  }
  // Code page 850 has a character for every byte, so it must not win for one stray name.
  std::set<std::string_view> voters = doubtful;
  const auto is_chinese = [](std::string_view part) { return read_as(part, "GBK").has_value(); };
  if (2 * std::ranges::count_if(doubtful, is_chinese) > std::ssize(doubtful)) {
    std::erase_if(voters, [&](std::string_view part) { return !is_chinese(part); });
  }
  const std::string_view shared = likeliest_encoding(voters);

  std::vector<std::string> decoded;
  decoded.reserve(paths.size());
  for (const std::string& path : paths) {
    std::string whole;
    for (const std::string_view part : split(path, "/")) {
      std::optional<std::string> text =
          doubtful.contains(part) ? read_as(part, shared) : std::string(part);
      if (!text) text = read_as(part, likeliest_encoding({part}));
      whole += text.value_or("?") + "/";
    }
    if (!path.ends_with('/') && !whole.empty()) whole.pop_back();
    decoded.push_back(std::move(whole));
  }
  return decoded;
}

}  // namespace tempter
