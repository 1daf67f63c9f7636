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

/// How another build of a program differs from it. The rescues and their flags stay.
struct Variation {
  /// In place of the recipe's.
  std::optional<std::string> source;
  /// For the compiler. A file among `files` is compiled only if it is named here.
  std::vector<std::string> flags;
  /// Pairs of name and content, written beside the source.
  std::vector<std::pair<std::string, std::string_view>> files;
  /// The class or the file to run in place of the program's own.
  std::optional<std::string> entry;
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

/// The number after each `marker`, in order.
std::vector<int> numbers_after(std::string_view text, const std::string& marker);

/// Sets the source to the text of `file`.
void decode_source(Recipe& recipe, const SourceFile& file);

}  // namespace tempter
