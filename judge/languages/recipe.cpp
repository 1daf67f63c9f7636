// Decoding, and the repairs for Java and Pascal. Those for C and C++ are in c_family.cpp.
#include "judge/languages/recipe.h"

#include <algorithm>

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

void decode_source(Recipe& recipe, const SourceFile& file) {
  recipe.source = file.text();
  if (file.encoding() == "UTF-8") return;
  recipe.rescues.push_back({Rescue::Kind::Converted, file.encoding()});
  drop_encoding_comment(recipe.source);
}

std::vector<Respelling> respelled_texts(Rescue::Kind kind) {
  switch (kind) {
    case Rescue::Kind::EntitiesUnescaped:
      return {{"&lt;", "<"},   {"&gt;", ">"},   {"&quot;", "\""}, {"&#39;", "'"},
              {"&apos;", "'"}, {"&nbsp;", " "}, {"&amp;", "&"}};
    case Rescue::Kind::SpacesMadePlain:
      return {{"\u00A0", " "}, {"\u3000", " "}};
    case Rescue::Kind::Int64Format:
      return {{"%I64", "%ll"}};
    default:
      return {};
  }
}

std::optional<Respelling> respelled_name(const Rescue& rescue) {
  if (rescue.kind == Rescue::Kind::Renamed) return Respelling{rescue.detail, rescue.detail + "_"};
  if (rescue.kind == Rescue::Kind::VoidMain) return Respelling{"main", "void_main"};
  return std::nullopt;
}

std::vector<Recipe> java_repairs(const Recipe& failed, std::string_view message) {
  std::string_view rest = after(message, "should be declared in a file named ");
  const std::string_view wanted = take_until(rest, "\n");
  if (!wanted.ends_with(".java") || has_text(wanted, "/") || failed.file_name != "Main.java") {
    return {};
  }
  Recipe renamed = failed;
  renamed.file_name = wanted;
  renamed.rescues.push_back(
      {Rescue::Kind::PublicClassNotMain, std::string(wanted.substr(0, wanted.rfind('.')))});
  return {renamed};
}

std::vector<Recipe> pascal_repairs(const Recipe& failed, std::string_view /*message*/) {
  if (!failed.flags.empty()) return {};
  Recipe delphi = failed;
  delphi.flags = {"-Mdelphi"};
  delphi.rescues.push_back({Rescue::Kind::DelphiMode});
  return {delphi};
}

}  // namespace tempter
