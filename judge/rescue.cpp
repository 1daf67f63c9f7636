#include <fmt/core.h>

#include "judge/recipe.h"

namespace tempter {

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
      return fmt::format("saved as {}.java, though HDU needs the public class to be named Main",
                         detail);
    case Kind::EntryClassNotMain:
      return fmt::format("started from the class {}, though HDU needs it to be named Main", detail);
  }
  return detail;
}

}  // namespace tempter
