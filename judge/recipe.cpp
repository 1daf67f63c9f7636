// Decoding, and the repairs for Java and Pascal. Those for C and C++ are in c_family.cpp.
#include "judge/recipe.h"

#include <fmt/core.h>

#include "base/encoding.h"
#include "base/scan.h"

namespace tempter {
namespace {

/// Python would obey a comment that names the encoding which the copy no longer has.
void drop_encoding_comment(std::string& source) {
  const std::size_t end = std::min(source.find('\n', source.find('\n') + 1), source.size());
  for (const char* declaration : {"coding:", "coding="}) {
    const std::size_t at = source.find(declaration);
    if (at < end && source.rfind('#', at) != std::string::npos) source[at + 6] = ' ';
  }
}

}  // namespace

void decode_source(Recipe& recipe, std::string_view bytes) {
  recipe.source = bytes;
  const char* utf16 = utf16_flavour(bytes);
  if (utf16 != nullptr || !is_utf8(bytes)) {
    // GBK must be converted even where it compiles: a comment can end in a byte that reads as a
    // backslash, and swallow the next line.
    for (const char* encoding : {utf16 != nullptr ? utf16 : "GBK", "BIG5", "LATIN1"}) {
      const std::optional<std::string> converted = to_utf8(bytes, encoding);
      if (!converted) continue;
      recipe.source = *converted;
      recipe.rescues.push_back(fmt::format("converted from {}", encoding));
      drop_encoding_comment(recipe.source);
      break;
    }
  }
  if (recipe.source.starts_with("\uFEFF")) recipe.source.erase(0, 3);
  if (recipe.source.ends_with('\x1A')) recipe.source.pop_back();
  replace_all(recipe.source, "\r\n", "\n");
  replace_all(recipe.source, "\r", "\n");
}

std::vector<Recipe> java_repairs(const Recipe& failed, std::string_view message) {
  std::string_view rest = after(message, "should be declared in a file named ");
  const std::string_view wanted = take_until(rest, "\n");
  if (!wanted.ends_with(".java") || has_text(wanted, "/") || failed.file_name != "Main.java") {
    return {};
  }
  Recipe renamed = failed;
  renamed.file_name = wanted;
  return {renamed};
}

std::vector<Recipe> pascal_repairs(const Recipe& failed, std::string_view /*message*/) {
  if (!failed.flags.empty()) return {};
  Recipe delphi = failed;
  delphi.flags = {"-Mdelphi"};
  delphi.rescues.emplace_back("compiled in Delphi mode");
  return {delphi};
}

}  // namespace tempter
