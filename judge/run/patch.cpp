#include "judge/run/patch.h"

#include <algorithm>
#include <ranges>
#include <span>

#include "base/scan.h"
#include "judge/intake/source_code.h"

namespace tempter {
namespace {

/// Undoes the rescues that gave a name of the user's another spelling.
std::string with_users_names(std::string source, const Recipe& recipe) {
  for (const Rescue& rescue : recipe.rescues) {
    const std::optional<Respelling> name = respelled_name(rescue);
    if (!name) continue;
    const std::vector<std::size_t> offsets = find_word(bare_code(source), name->rescued);
    for (const std::size_t at : std::views::reverse(offsets)) {
      source.replace(at, name->rescued.size(), name->written);
    }
  }
  return source;
}

/// `line` in pieces: each is one character, or a text that a rescue respells.
std::vector<Respelling> pieces_of_line(std::string_view line,
                                       const std::vector<Respelling>& respellings) {
  std::vector<Respelling> pieces;
  for (; !line.empty(); line.remove_prefix(pieces.back().written.size())) {
    const auto found = std::ranges::find_if(
        respellings, [&](const Respelling& known) { return line.starts_with(known.written); });
    const std::string letter(1, line[0]);
    pieces.push_back(found != respellings.end() ? *found : Respelling{letter, letter});
  }
  return pieces;
}

/// Spells `line` as the user would. Where it begins or ends as `model` does, it takes that text.
std::string with_users_spelling(std::string_view line, std::string_view model,
                                const std::vector<Respelling>& respellings) {
  const std::vector<Respelling> pieces = pieces_of_line(model, respellings);
  std::string head;
  std::string tail;
  auto first = pieces.begin();
  for (; first != pieces.end() && line.starts_with(first->rescued); ++first) {
    head += first->written;
    line.remove_prefix(first->rescued.size());
  }
  for (const Respelling& last : std::views::reverse(std::span(first, pieces.end()))) {
    if (!line.ends_with(last.rescued)) break;
    tail.insert(0, last.written);
    line.remove_suffix(last.rescued.size());
  }
  while (!line.empty()) {
    // New blanks stay plain: nobody means to write a non-breaking space.
    const auto found = std::ranges::find_if(respellings, [&](const Respelling& known) {
      return known.rescued != " " && line.starts_with(known.rescued);
    });
    head += found != respellings.end() ? found->written : std::string(1, line[0]);
    line.remove_prefix(found != respellings.end() ? found->rescued.size() : 1);
  }
  return head + tail;
}

/// Those of the recipe that the file really uses.
std::vector<Respelling> respellings_in(const std::string& text, const Recipe& recipe) {
  std::vector<Respelling> used;
  for (const Rescue& rescue : recipe.rescues) {
    for (const Respelling& respelling : respelled_texts(rescue.kind)) {
      if (has_text(text, respelling.written)) used.push_back(respelling);
    }
  }
  return used;
}

std::optional<std::string> patched_bytes(const SourceFile& original,
                                         const std::vector<LineChange>& changes) {
  const std::vector<SourceFile::Line>& old_lines = original.lines();
  std::vector<SourceFile::Line> lines;
  auto next = old_lines.begin();
  for (const LineChange& change : changes) {
    const auto first = old_lines.begin() + (change.first - 1);
    lines.insert(lines.end(), next, first);
    next = first + change.removed;
    for (const std::string& text : change.added) {
      std::optional<std::string> bytes = original.encoded(text);
      if (!bytes) return std::nullopt;
      lines.push_back({text, first != old_lines.end() ? first->end : "", std::move(*bytes)});
    }
  }
  lines.insert(lines.end(), next, old_lines.end());

  std::string end = old_lines.empty() || old_lines[0].end.empty() ? "\n" : old_lines[0].end;
  for (SourceFile::Line& line : lines) {
    if (line.end.empty()) line.end = end;
    end = line.end;
  }
  if (!lines.empty() && !old_lines.empty() && old_lines.back().end.empty()) lines.back().end = "";
  return original.bytes_with(lines);
}

std::optional<Patch> patch_with(std::string_view name, const SourceFile& original,
                                std::vector<LineChange> changes) {
  std::optional<std::string> bytes = patched_bytes(original, changes);
  if (!bytes) return std::nullopt;
  Patch patch{.bytes = *bytes, .code = std::move(*bytes), .changes = std::move(changes)};
  if (!original.is_utf16()) patch.diff = unified_diff(name, original.bytes(), patch.bytes);
  const std::string text = original.text();
  std::string changed_text = with_changes(text, patch.changes);
  if (!text.ends_with('\n') && changed_text.ends_with('\n')) changed_text.pop_back();
  patch.readable_diff = unified_diff(name, text, changed_text);
  return patch;
}

/// An empty line may have only a part of the margin, so it is that of the nearest line with code.
std::string margin_near(const SourceFile& whole, const Excerpt& excerpt, int line) {
  for (int distance = 0; distance <= std::ssize(excerpt.margins); ++distance) {
    for (const int near : {line + distance, line - distance}) {
      if (near < excerpt.first_line || near > excerpt.last_line()) continue;
      const std::string& margin =
          excerpt.margins[static_cast<std::size_t>(near - excerpt.first_line)];
      if (whole.line(near).size() > margin.size()) return margin;
    }
  }
  return "";
}

}  // namespace

std::optional<Patch> patch_for(std::string_view name, const SourceFile& original,
                               const Recipe& recipe, std::string_view changed_source) {
  const std::string text = original.text();
  const std::vector<Respelling> respellings = respellings_in(text, recipe);
  Patch patch;
  patch.changes = changed_lines(with_users_names(recipe.source, recipe),
                                with_users_names(std::string(changed_source), recipe));
  for (LineChange& change : patch.changes) {
    if (change.first + change.removed - 1 > std::ssize(original.lines())) return std::nullopt;
    int offset = 0;
    for (std::string& line : change.added) {
      const int model = change.first + std::min(offset++, std::max(change.removed - 1, 0));
      line = with_users_spelling(line, original.line(model), respellings);
    }
  }
  return patch_with(name, original, std::move(patch.changes));
}

std::optional<Patch> patch_in_whole_file(std::string_view name, const Origin& origin,
                                         const Patch& patch) {
  if (!origin.excerpt) return patch;
  const Excerpt& excerpt = *origin.excerpt;
  std::vector<LineChange> in_code = patch.changes;
  for (LineChange& change : in_code) {
    // The empty lines above the code stand for prose, so a new first line must go below them.
    const int above = std::max(excerpt.first_line - change.first, 0);
    change.first += above;
    change.removed = std::max(change.removed - above, 0);
  }
  std::vector<LineChange> in_file = in_code;
  for (LineChange& change : in_file) {
    int offset = 0;
    for (std::string& line : change.added) {
      const int model = change.first + std::min(offset++, std::max(change.removed - 1, 0));
      line.insert(0, margin_near(origin.whole, excerpt, model));
    }
  }
  std::optional<Patch> carried = patch_with(name, origin.whole, std::move(in_file));
  if (!carried) return std::nullopt;
  carried->code = patch.code;
  carried->changes = std::move(in_code);
  return carried;
}

std::optional<Patch> patch_for(const Program& program, std::string_view changed_source) {
  const std::optional<Patch> patch =
      patch_for(program.file_name(), program.original(), program.recipe(), changed_source);
  return patch ? patch_in_whole_file(program.file_name(), program.origin(), *patch) : std::nullopt;
}

}  // namespace tempter
