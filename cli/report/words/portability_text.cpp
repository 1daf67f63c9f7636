#include "cli/report/words/portability_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

namespace tempter {
namespace {

std::string rescue_text(const Rescue& rescue) {
  using Kind = Rescue::Kind;
  const std::string& detail = rescue.detail;
  switch (rescue.kind) {
    case Kind::Converted:
      return fmt::format("converted from {}", detail);
    case Kind::EntitiesUnescaped:
      return "HTML entities such as &lt; unescaped";
    case Kind::SpacesMadePlain:
      return "non-breaking spaces made plain";
    case Kind::HeaderReplaced:
      return fmt::format("a stand-in for {} supplied", detail);
    case Kind::HeaderIncluded:
      return fmt::format("<{}> included", detail);
    case Kind::VisualCppSupplied:
      return fmt::format("Visual C++'s {} supplied", detail);
    case Kind::GetsDeclared:
      return "gets declared, which C11 and C++14 removed";
    case Kind::Renamed:
      return fmt::format("{} renamed, to avoid a clash with the library", detail);
    case Kind::VoidMain:
      return "void main given an exit status";
    case Kind::Int64Format:
      return "%I64 read as %ll";
    case Kind::Permissive:
      return "built with -fpermissive";
    case Kind::OldC:
      return "built with -fpermissive, as old C that gcc 14 and later refuse";
    case Kind::BuiltAsCpp:
      return "built as C++";
    case Kind::OtherStandard:
      return fmt::format("built as {}", detail);
    case Kind::StandardWithoutClash:
      return fmt::format("built as {}, whose library lacks the name of a global", detail);
    case Kind::DelphiMode:
      return "compiled in Delphi mode";
    case Kind::PublicClassNotMain:
      return fmt::format("the public class is named {}, and HDU takes only the name Main", detail);
    case Kind::EntryClassNotMain:
      return fmt::format("the class that was run is named {}, and HDU takes only the name Main",
                         detail);
    case Kind::LanguageByContent:
      return fmt::format("read as {}, which its content shows it to be", detail);
    case Kind::LanguageByName:
      return fmt::format("read as {}, by the extension inside its name", detail);
    case Kind::TakenFromText:
      return fmt::format("the program is lines {} of the file", detail);
    case Kind::LineNumbersRemoved:
      return "pasted line numbers removed";
    case Kind::BuiltWithParts:
      return fmt::format("built together with {}; check names no line in a project", detail);
  }
  return detail;
}

bool changes_the_copy(const Rescue& rescue) {
  using Kind = Rescue::Kind;
  return std::ranges::count(
             std::array{Kind::PublicClassNotMain, Kind::EntryClassNotMain, Kind::LanguageByContent,
                        Kind::LanguageByName, Kind::TakenFromText, Kind::BuiltWithParts},
             rescue.kind) == 0;
}

}  // namespace

std::string portability_text(std::span<const Rescue> rescues) {
  std::vector<std::string> changes;
  std::vector<std::string> parts;
  for (const Rescue& rescue : rescues) {
    (changes_the_copy(rescue) ? changes : parts).push_back(rescue_text(rescue));
  }
  if (!changes.empty())
    parts.push_back(fmt::format("built from a copy: {}", fmt::join(changes, "; ")));
  return fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace tempter
