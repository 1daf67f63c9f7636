#include "judge/maze/proof/compiler_dependence.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <span>

#include "base/files.h"
#include "base/sandbox/sandbox.h"
#include "base/scan.h"
#include "judge/intake/source_code.h"
#include "judge/maze/proof/front_end.h"

namespace tempter {
namespace {

/// Reserved names that mean the same to both compilers.
constexpr auto kSharedNames = std::to_array<std::string_view>(
    {"__int64", "__typeof", "__typeof__", "__gcd", "__VA_ARGS__", "__gnu_cxx", "__gnu_pbds",
     "__builtin_popcount", "__builtin_popcountll", "_Bool", "_TCHAR", "_CRT_SECURE_NO_WARNINGS",
     "_CRT_SECURE_NO_DEPRECATE", "_USE_MATH_DEFINES"});
constexpr auto kConditions = std::to_array<std::string_view>(
    {"if", "ifdef", "ifndef", "elif", "elifdef", "elifndef", "else"});
constexpr auto kPlainDirectives =
    std::to_array<std::string_view>({"define", "undef", "include", "endif", "error"});
/// By their first word, or their second after "GCC". None changes what a defined program does.
constexpr auto kPlainPragmas = std::to_array<std::string_view>(
    {"comment", "warning", "once", "region", "endregion", "diagnostic"});

/// Other options of this pragma can change the size of a type.
constexpr auto kPlainOptimisations = std::to_array<std::string_view>(
    {"pragma", "GCC", "optimize", "2", "3", "O2", "O3", "Ofast", "unroll", "loops", "inline"});
/// Each makes a promise to gcc that the prover does not check.
constexpr auto kPromises = std::to_array<std::string_view>(
    {"asm", "restrict", "const_cast", "reinterpret_cast", "is_constant_evaluated"});

struct LogicalLine {
  int number = 0;
  /// With its continuations, as it is written.
  std::string text;
  /// Without comments and literals.
  std::string code;
};

std::vector<LogicalLine> logical_lines(const std::string& source) {
  const std::string bare = bare_code_with_includes(source);
  std::vector<LogicalLine> lines;
  bool is_continued = false;
  int number = 0;
  for (std::size_t begin = 0, end = 0; begin < source.size(); begin = end + 1) {
    end = std::min(source.find('\n', begin), source.size());
    ++number;
    if (!is_continued) lines.push_back({number});
    const std::string_view text = std::string_view(source).substr(begin, end - begin);
    is_continued = trimmed(text).ends_with('\\');
    lines.back().text.append(text).append("\n");
    lines.back().code += bare.substr(begin, is_continued ? text.rfind('\\') : text.size());
  }
  return lines;
}

std::vector<std::string_view> code_words_in(std::string_view code) {
  std::vector<std::string_view> words;
  for (const auto* at = code.begin();
       (at = std::find_if(at, code.end(), is_word_character)) != code.end();) {
    const auto* end = std::find_if_not(at, code.end(), is_word_character);
    words.emplace_back(at, end);
    at = end;
  }
  return words;
}

bool is_among(std::span<const std::string_view> names, std::string_view word) {
  return std::ranges::count(names, word) > 0;
}

bool belongs_to_a_compiler(std::string_view word) {
  const bool is_reserved =
      word.size() > 2 && word[0] == '_' &&
      (word[1] == '_' || std::isupper(static_cast<unsigned char>(word[1])) != 0);
  return (is_reserved && !is_among(kSharedNames, word)) || is_among(kPromises, word);
}

bool is_condition(const LogicalLine& line) {
  const std::vector<std::string_view> words = code_words_in(line.code);
  return trimmed(line.code).starts_with('#') && !words.empty() && is_among(kConditions, words[0]);
}

/// Empty if there is nothing on the line. Conditions are left to the preprocessors themselves.
std::string suspect_text(const LogicalLine& line) {
  const std::vector<std::string_view> words = code_words_in(line.code);
  // A pasted name could be any name, and an attribute is the compiler's to ignore.
  for (const char* token : {"##", "%:", "[[", "??"}) {
    if (has_text(line.code, token)) return token;
  }
  // A raw string could hide code from this reading.
  if (has_text(line.text, "R\"") && std::ranges::any_of(words, [](std::string_view word) {
        return word.size() <= 3 && word.ends_with('R');
      }))
    return "R\"";
  // A comment that runs on from a directive would carry the directive with it.
  const bool is_directive = trimmed(line.code).starts_with('#');
  const std::size_t comment = line.text.rfind("/*");
  if (is_directive && comment != std::string::npos &&
      line.text.find("*/", comment + 2) == std::string::npos)
    return "/*";
  if (is_condition(line) || words.empty()) return "";
  if (is_directive && !is_among(kPlainDirectives, words[0])) {
    if (words[0] != "pragma") return std::string(trimmed(line.code));
    const std::size_t kind = words.size() > 2 && words[1] == "GCC" ? 2 : 1;
    const bool is_plain = kind < words.size() && is_among(kPlainPragmas, words[kind]);
    const auto is_plain_option = [](std::string_view word) {
      return is_among(kPlainOptimisations, word);
    };
    return is_plain || std::ranges::all_of(code_words_in(line.text), is_plain_option)
               ? ""
               : std::string(trimmed(line.code));
  }
  // A source that includes itself could take other branches the second time.
  if (is_directive && has_text(line.text, "main.c")) return std::string(trimmed(line.text));
  const auto found = std::ranges::find_if(words, belongs_to_a_compiler);
  return found != words.end() ? std::string(*found) : "";
}

std::string marker_of(const LogicalLine& line) {
  return fmt::format("tempter_branch_{}_", line.number);
}

/// Each branch gets a marker, and both preprocessors must keep the same ones.
const LogicalLine* disputed_condition(const Program& program,
                                      const std::vector<LogicalLine>& lines) {
  const auto first = std::ranges::find_if(lines, is_condition);
  if (first == lines.end()) return nullptr;
  std::string marked;
  for (const LogicalLine& line : lines) {
    marked += is_condition(line) ? line.text + marker_of(line) + "\n" : line.text;
  }
  const ScratchFolder scratch(plain_temporary_root());
  const RunResult by_clang = run_clang(program, marked, scratch.path(), {"-E", "-P"});
  const std::string by_gcc = program.preprocessed(marked);
  if (!by_clang.succeeded() || by_gcc.empty()) return &*first;
  const auto disputed = std::find_if(first, lines.end(), [&](const LogicalLine& line) {
    return is_condition(line) &&
           has_text(by_clang.output, marker_of(line)) != has_text(by_gcc, marker_of(line));
  });
  return disputed != lines.end() ? &*disputed : nullptr;
}

/// clang's code does not tell `long` from `long long`, and gcc may assume that they never overlap.
bool changes_a_pointers_type(const Node& node) {
  if (!node.is(NodeKind::Cast) || node.type.kind != TypeKind::Array || node.children.empty())
    return false;
  const Node& operand = node.child(0);
  const bool is_fresh = operand.callee == nullptr && (operand.is(NodeKind::Call, "malloc") ||
                                                      operand.is(NodeKind::Call, "calloc"));
  return !is_fresh && operand.type.kind == TypeKind::Array && node.type.element != TypeKind::Char;
}

}  // namespace

std::optional<prover::Reason> compiler_dependence(const Program& program, const Outline& outline) {
  const auto cast = std::ranges::find_if(outline.nodes(), changes_a_pointers_type);
  if (cast != outline.nodes().end())
    return prover::Reason{prover::ReasonKind::CompilerMacro, std::string(outline.text_of(*cast)),
                          cast->line};
  const std::vector<LogicalLine> lines = logical_lines(program.recipe().source);
  for (const LogicalLine& line : lines) {
    if (std::string text = suspect_text(line); !text.empty())
      return prover::Reason{prover::ReasonKind::CompilerMacro, std::move(text), line.number};
  }
  const LogicalLine* disputed = disputed_condition(program, lines);
  if (disputed == nullptr) return std::nullopt;
  return prover::Reason{prover::ReasonKind::CompilerMacro, std::string(trimmed(disputed->code)),
                        disputed->number};
}

}  // namespace tempter
