// The slips that setters fear, which only large inputs show.
#include <fmt/format.h>

#include <regex>

#include "judge/explain/mutants/mutants.h"
#include "judge/explain/repair/edits/edit_list.h"
#include "judge/intake/source_code.h"

namespace tempter {
namespace {

constexpr std::size_t kMostNarrowingsOfAKind = 3;

/// With the formats that read and print it, or the program would fail on any input.
void add_narrower_integers(const Outline& outline, std::vector<Edit>& edits) {
  static const std::regex wide(R"(\blong\s+long(\s+int)?\b|\bint64_t\b|\blong\b(?!\s+double))");
  static const std::regex wide_format(R"(%(ll|l)(?=[diu]))");
  Edit edit{.kind = EditKind::Rewrite, .after = "int"};
  const auto replace_each = [&](const std::string& text, const std::regex& pattern,
                                const char* code) {
    for (auto match = std::sregex_iterator(text.begin(), text.end(), pattern);
         match != std::sregex_iterator(); ++match) {
      const auto begin = static_cast<std::size_t>(match->position());
      edit.changes.push_back({Action::Replace,
                              nullptr,
                              {begin, begin + static_cast<std::size_t>(match->length())},
                              code});
      if (edit.before.empty()) edit.before = match->str();
    }
  };
  replace_each(bare_code(outline.source()), wide, "int");
  if (edit.changes.empty()) return;
  replace_each(outline.source(), wide_format, "%");
  edits.push_back(std::move(edit));
}

}  // namespace

std::vector<Edit> narrowing_edits(const Outline& outline) {
  constexpr std::int64_t kShortestArrayThatFollowsALimit = 20;
  if (!outline.rules().declares_types) return {};
  std::vector<Edit> edits;
  add_narrower_integers(outline, edits);
  for (const Node& array : outline.nodes()) {
    if (!array.is(NodeKind::Declarator) || array.children.size() < 2 ||
        edits.size() > kMostNarrowingsOfAKind)
      continue;
    const Node& size = array.child(1);
    if (!size.has_own_text || size.value < kShortestArrayThatFollowsALimit) continue;
    const std::string smaller = std::to_string(size.value.value_or(0) / 2);
    const auto declared = [&](std::string_view length) {
      return fmt::format("{}[{}]", array.variable->name, length);
    };
    edits.push_back({.kind = EditKind::ArraySize,
                     .changes = {replacing(size, smaller)},
                     .before = declared(outline.text_of(size)),
                     .after = declared(smaller)});
  }
  return edits;
}

}  // namespace tempter
