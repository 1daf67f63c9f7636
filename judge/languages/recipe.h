#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/intake/rescue.h"
#include "judge/intake/source_file.h"

namespace tempter {

struct HeaderSet;

/// How to build one submission. Repairs change this copy, never the user's file, and keep its line
/// numbers.
struct Recipe {
  std::string compiler;
  std::string file_name;
  std::string source;
  std::vector<std::string> flags;
  /// What was needed, for the portability note.
  std::vector<Rescue> rescues;
  /// The class whose main is run, in Java.
  std::string entry;
  /// What may be read from a precompiled header.
  const HeaderSet* headers = nullptr;
};

/// What the user wrote, and what stands for it in the rescued source.
struct Respelling {
  std::string written;
  std::string rescued;
};

/// What a rescue of this kind replaces wherever it stands, in order.
std::vector<Respelling> respelled_texts(Rescue::Kind kind);
/// The name that a rescue replaces where it stands as a word of code.
std::optional<Respelling> respelled_name(const Rescue& rescue);

/// Given a recipe that failed and the compiler's message, the recipes to try next, best first.
using Repairs = std::vector<Recipe> (*)(const Recipe& failed, std::string_view message);

/// Sets the source to the text of `file`.
void decode_source(Recipe& recipe, const SourceFile& file);

}  // namespace tempter
