#include "judge/explain/causes/printed_pieces.h"

#include <fmt/format.h>

#include <charconv>

#include "base/scan.h"
#include "judge/explain/causes/library_calls.h"

namespace tempter {
namespace {

// A statement's text is written as: kPieceBegins, its id, kIdEnds, the text, kPieceEnds.
constexpr char kPieceBegins = 1;
constexpr char kIdEnds = 2;
constexpr char kPieceEnds = 3;

/// All four languages have octal escapes.
std::string octal_escape(char mark) { return fmt::format("\\{:03o}", static_cast<int>(mark)); }

std::string printing_of(const Spelling& spelling, const std::string& stream,
                        const std::string& text) {
  return fmt::format(fmt::runtime(stream.empty() ? spelling.print_plainly : spelling.print), stream,
                     text);
}

std::vector<Rewrite> marks_around_printing(const Outline& outline) {
  std::vector<Rewrite> marks;
  const bool is_indented = !outline.rules().has_braces;
  for (const Node& node : outline.nodes()) {
    const std::optional<std::string> stream = printed_stream(outline, node);
    // The start and the step of a `for` have no room for a block.
    const bool in_loop_head = node.parent != nullptr && node.parent->is(NodeKind::Loop) &&
                              node.parent->children.back() != &node;
    if (!stream || !node.has_own_text || in_loop_head) continue;
    const std::string first =
        printing_of(outline.spelling(), *stream,
                    octal_escape(kPieceBegins) + std::to_string(node.id) + octal_escape(kIdEnds));
    const std::string last = printing_of(outline.spelling(), *stream, octal_escape(kPieceEnds));
    marks.push_back(text_before(node, is_indented ? first + "; " : "{" + first));
    marks.push_back(text_after(node, is_indented ? "; " + last : last + "}"));
  }
  return marks;
}

std::optional<std::vector<PrintedPiece>> split_at_marks(const Outline& outline,
                                                        std::string_view output) {
  const std::string marks{kPieceBegins, kPieceEnds};
  std::vector<PrintedPiece> pieces;
  // A printing statement may call a function that prints too.
  std::vector<const Node*> open{nullptr};
  while (!output.empty()) {
    const std::size_t length = std::min(output.size(), output.find_first_of(marks));
    if (length > 0) pieces.push_back({open.back(), std::string(output.substr(0, length))});
    if (length == output.size()) break;
    const bool ends = output[length] == kPieceEnds;
    output.remove_prefix(length + 1);
    if (ends) {
      if (open.size() == 1) return std::nullopt;
      open.pop_back();
      continue;
    }
    const std::string_view digits = take_until(output, {&kIdEnds, 1});
    std::size_t id = outline.nodes().size();
    std::from_chars(digits.data(), digits.data() + digits.size(), id);
    if (id >= outline.nodes().size()) return std::nullopt;
    open.push_back(&outline.nodes()[id]);
  }
  return pieces;
}

}  // namespace

std::optional<std::vector<PrintedPiece>> printed_pieces(const FailingRun& failing) {
  const auto marked = failing.rewritten(marks_around_printing(failing.outline()));
  if (!marked) return std::nullopt;
  auto pieces = split_at_marks(failing.outline(), failing.run(*marked, failing.test()).output);
  if (!pieces) return std::nullopt;
  std::string joined;
  for (const PrintedPiece& piece : *pieces) joined += piece.text;
  return joined == failing.result().output ? pieces : std::nullopt;
}

}  // namespace tempter
