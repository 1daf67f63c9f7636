// Rescues C and C++ that an older compiler, or Visual C++, would have taken. Each repair is chosen
// by the compiler's message, so that a plain mistake is soon CE.
#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "base/scan.h"
#include "judge/intake/source_code.h"
#include "judge/languages/c_family/c_family.h"
#include "judge/languages/c_family/precompiled.h"
#include "judge/languages/recipe.h"

namespace tempter {
namespace {

using RescueKind = Rescue::Kind;
using Words = std::vector<std::string_view>;

bool has_any(std::string_view text, const Words& parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return has_text(text, part); });
}

bool has_flag(const Recipe& recipe, std::string_view prefix) {
  return std::ranges::any_of(recipe.flags,
                             [&](const std::string& flag) { return flag.starts_with(prefix); });
}

bool is_cpp(const Recipe& recipe) { return recipe.compiler == "g++"; }

/// Only the lines that state an error, without the source that they quote.
std::string errors_in(std::string_view message) {
  std::string errors;
  for (const std::string_view line : split(message, "\n")) {
    if (has_any(line, {"error: ", "undefined reference"})) errors.append(line).append("\n");
  }
  return errors;
}

void add_flag(Recipe& recipe, const std::string& flag, Rescue rescue) {
  if (has_flag(recipe, flag)) return;
  recipe.flags.push_back(flag);
  recipe.rescues.push_back(std::move(rescue));
}

void respell(Recipe& recipe, RescueKind kind) {
  const std::string before = recipe.source;
  for (const auto& [written, rescued] : respelled_texts(kind)) {
    replace_all(recipe.source, written, rescued);
  }
  if (recipe.source != before) recipe.rescues.push_back({kind});
}

void undo_web_paste(Recipe& recipe, std::string_view errors) {
  // In a string or a comment, an entity is no sign of a paste.
  if (has_any(bare_code_with_includes(recipe.source), {"&lt;", "&gt;", "&amp;&amp;"})) {
    respell(recipe, RescueKind::EntitiesUnescaped);
  } else if (has_any(errors, {"stray", "extended character"})) {
    respell(recipe, RescueKind::SpacesMadePlain);
  }
}

void supply_what_is_missing(Recipe& recipe, std::string_view errors) {
  if (has_text(errors, "No such file")) {
    for (const char* header : {"iostream.h", "iomanip.h", "fstream.h", "stdafx.h", "StdAfx.h",
                               "pch.h", "conio.h", "windows.h", "Windows.h", "tchar.h"}) {
      if (!has_text(errors, fmt::format(" {}: No such file", header))) continue;
      add_flag(recipe, "-idiraftershims", {RescueKind::HeaderReplaced, header});
    }
    return;
  }
  for (const char* name : {"scanf_s", "printf_s", "gets_s", "freopen_s", "__int64", "_int64",
                           "_tmain", "_TCHAR", "getch"}) {
    if (!has_text(errors, name)) continue;
    add_flag(recipe, "-includeshims/visual_cpp.h", {RescueKind::VisualCppSupplied, name});
    return;
  }
  if (has_text(errors, "'gets'")) {
    add_flag(recipe, "-includeshims/gets.h", {RescueKind::GetsDeclared});
  }
  // The smallest header that will do: each one more brings names that a global may clash with.
  const std::vector<std::pair<std::string_view, Words>> headers{
      {"cstring", {"'memset'", "'strlen'", "'memcpy'", "'strcpy'", "'strcmp'", "'strchr'"}},
      {"cstdio", {"'scanf'", "'printf'", "'puts'", "'getchar'", "'EOF'", "'stdin'", "'putchar'"}},
      {"cstdlib", {"'abs'", "'exit'", "'system'", "'malloc'"}},
      {"cmath", {"'fabs'", "'sqrt'", "'pow'"}},
      {"climits", {"'INT_MAX'", "'INT_MIN'"}},
      {"algorithm", {"'sort'", "'reverse'"}}};
  for (const auto& [header, names] : headers) {
    if (!is_cpp(recipe) || !has_text(errors, "not declared") || !has_any(errors, names)) continue;
    add_flag(recipe, fmt::format("-include{}", header),
             {RescueKind::HeaderIncluded, std::string(header)});
  }
}

/// The program's own names that the standard library has too.
std::set<std::string> clashing_names(std::string_view errors) {
  std::set<std::string> names;
  for (const std::string_view line : split(errors, "\n")) {
    if (!has_any(line, {"' is ambiguous", "redeclared as different kind"})) continue;
    std::string_view rest = after(line, "'");
    const std::string_view declared = take_until(rest, "'[(");
    const std::string_view name = word_before(declared, declared.size());
    if (!name.empty() && !has_text(line, "call of overloaded")) names.emplace(name);
  }
  return names;
}

/// `members_too` is for a program whose own struct has a field of that name as well.
Recipe with_renamed(Recipe recipe, const std::set<std::string>& names, bool members_too) {
  for (const std::string& name : names) {
    const std::string code = bare_code(recipe.source);
    const std::vector<std::size_t> offsets = find_word(code, name);
    for (const std::size_t at : std::views::reverse(offsets)) {
      const std::string_view before = trimmed(std::string_view(code).substr(0, at));
      const bool is_member = before.ends_with('.') || before.ends_with("->");
      if (before.ends_with("std::") || (is_member && !members_too)) continue;
      recipe.source.insert(at + name.size(), "_");
    }
    recipe.rescues.push_back({RescueKind::Renamed, name});
  }
  return recipe;
}

Recipe with_standard(Recipe recipe, const std::string& standard, RescueKind reason) {
  add_flag(recipe, "-std=" + standard, {reason, standard});
  return recipe;
}

}  // namespace

void prepare_c_family(Recipe& recipe) {
  const std::string code = bare_code(recipe.source);
  for (const std::size_t at : find_word(code, "main")) {
    if (word_before(code, at) != "void") continue;
    // Such a main leaves a stray exit status, which would pass for a crash.
    const bool has_arguments = has_text(code.substr(at, code.find(')', at) - at), ",");
    recipe.source.insert(at, "void_");
    recipe.source += fmt::format("\nint main(int c, char** v) {{ void_main({}); return 0; }}\n",
                                 has_arguments ? "c, v" : "");
    recipe.rescues.push_back({RescueKind::VoidMain});
    break;
  }
  respell(recipe, RescueKind::Int64Format);
}

std::vector<Recipe> c_family_repairs(const Recipe& failed, std::string_view message) {
  const std::string errors = errors_in(message);
  Recipe repaired = failed;
  undo_web_paste(repaired, errors);
  if (repaired.source == failed.source) supply_what_is_missing(repaired, errors);
  const std::set<std::string> clashes = clashing_names(errors);
  if (is_cpp(failed) && clashes.empty() && has_text(errors, "[-fpermissive]")) {
    add_flag(repaired, "-fpermissive", {RescueKind::Permissive});
  }
  // gcc 14 made errors of these, which were warnings.
  if (!is_cpp(failed) && has_any(errors, {"[-Wimplicit-", "[-Wint-conversion]",
                                          "[-Wreturn-mismatch]", "[-Wincompatible-pointer-types]",
                                          "[-Wdeclaration-missing-parameter-type]"})) {
    add_flag(repaired, "-fpermissive", {RescueKind::OldC});
  }
  if (repaired.rescues != failed.rescues) return {repaired};

  std::vector<Recipe> next;

  if (!clashes.empty()) {
    next = {with_renamed(failed, clashes, false), with_renamed(failed, clashes, true)};
  }
  if (!is_cpp(failed)) {
    if (has_any(errors, {"No such file", "'bool'", "'true'", "'false'", "'using'", "'struct'"})) {
      repaired.compiler = "g++";
      repaired.file_name = "main.cpp";
      repaired.rescues.push_back({RescueKind::BuiltAsCpp});
      next.push_back(repaired);
    }
  } else if (!has_flag(failed, "-std=")) {
    if (!clashes.empty() || has_any(errors, {"ambiguous", "ISO C++17", "narrowing", "'auto'"})) {
      const RescueKind reason =
          clashes.empty() ? RescueKind::OtherStandard : RescueKind::StandardWithoutClash;
      for (const char* older : {"gnu++14", "gnu++98"}) {
        next.push_back(with_standard(failed, older, reason));
      }
    }
    // Any error may be new syntax or a new name. It is no rescue, as today's judges build so.
    next.push_back(failed);
    next.back().flags.emplace_back(kNewestStandard);
  }
  return next;
}

}  // namespace tempter
