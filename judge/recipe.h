#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tempter {

/// How to build one submission. Repairs change this copy, never the user's file, and keep its line
/// numbers.
struct Recipe {
  std::string compiler;
  std::string file_name;
  std::string source;
  std::vector<std::string> flags;
  /// What was needed, for the portability note.
  std::vector<std::string> rescues;
};

/// Given a recipe that failed and the compiler's message, the recipes to try next, best first.
using Repairs = std::vector<Recipe> (*)(const Recipe& failed, std::string_view message);

/// Sets the source to `bytes` as UTF-8 without a BOM, from UTF-16, GBK or Latin-1 if need be.
void decode_source(Recipe& recipe, std::string_view bytes);

/// What the compiler accepts but would get wrong: `void main` and Visual C++'s %I64d.
void prepare_c_family(Recipe& recipe);

std::vector<Recipe> c_family_repairs(const Recipe& failed, std::string_view message);
std::vector<Recipe> java_repairs(const Recipe& failed, std::string_view message);
std::vector<Recipe> pascal_repairs(const Recipe& failed, std::string_view message);

}  // namespace tempter
