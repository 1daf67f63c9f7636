#pragma once

#include <cstdint>
#include <string>

namespace tempter {

/// Something that a submission needed before it would build and run here, and that another judge
/// may not do for it.
struct Rescue {
  /// The comments say what `detail` holds.
  enum class Kind : std::uint8_t {
    Converted,  // the encoding
    EntitiesUnescaped,
    SpacesMadePlain,
    HeaderReplaced,     // the header that only other compilers have
    HeaderIncluded,     // the header
    VisualCppSupplied,  // the name that was missing
    GetsDeclared,
    Renamed,  // the program's name, which the library has too
    VoidMain,
    Int64Format,
    Permissive,
    OldC,
    BuiltAsCpp,
    OtherStandard,         // the standard
    StandardWithoutClash,  // the standard
    DelphiMode,
    PublicClassNotMain,  // the class
    EntryClassNotMain,   // the class that is run
    // What was done to get at the code.
    LanguageByContent,  // the language
    LanguageByName,     // the language
    TakenFromText,      // the lines, as "12-40"
    LineNumbersRemoved,
    BuiltWithParts,  // the other files
  };

  Kind kind = Kind::Converted;
  std::string detail;

  bool operator==(const Rescue&) const = default;
};

}  // namespace tempter
