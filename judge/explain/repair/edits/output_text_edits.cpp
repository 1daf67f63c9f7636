// Wrong punctuation, spacing or spelling. The right output shows what is missing or too much at the
// place where the two first differ, and a string of the program is changed to match.
#include <algorithm>
#include <set>

#include "base/scan.h"
#include "judge/explain/causes/library_calls.h"
#include "judge/explain/repair/edits/generic_edits.h"

namespace tempter {
namespace {

constexpr std::size_t kLongestWrongText = 12;

/// In the spelling of a string literal.
struct TextSlip {
  /// What both outputs have just before it, and what follows it.
  std::string left;
  std::string printed;
  std::string wanted;
  std::string right;

  auto operator<=>(const TextSlip&) const = default;
};

std::string as_in_a_literal(std::string_view text) {
  const std::string quoted = fmt::format("{:?}", text);
  return quoted.substr(1, quoted.size() - 2);
}

std::string_view run_of(std::string_view text, bool of_letters) {
  const auto end =
      std::ranges::find_if(text, [&](char sign) { return is_word_character(sign) != of_letters; });
  return text.substr(0, static_cast<std::size_t>(end - text.begin()));
}

/// The signs between two words may differ, or the rest of a word, or the rest of a line.
std::set<TextSlip> slips_between(std::string_view expected, std::string_view printed) {
  const auto same =
      static_cast<std::size_t>(std::ranges::mismatch(expected, printed).in1 - expected.begin());
  const std::string_view left =
      expected.substr(same - std::min<std::size_t>(same, 1), std::min<std::size_t>(same, 1));
  expected.remove_prefix(same);
  printed.remove_prefix(same);
  const auto line_of = [](std::string_view text) { return text.substr(0, text.find('\n')); };
  std::set<TextSlip> slips;
  for (auto [has, wants] : {std::pair(run_of(printed, false), run_of(expected, false)),
                            std::pair(run_of(printed, true), run_of(expected, true)),
                            std::pair(line_of(printed), line_of(expected))}) {
    while (!has.empty() && wants.ends_with(has.back())) {
      has.remove_suffix(1);
      wants.remove_suffix(1);
    }
    // A number is a part of the answer, and must not be written into the program.
    if (has == wants || std::max(has.size(), wants.size()) > kLongestWrongText ||
        fmt::format("{}{}", has, wants).find_first_of("0123456789\"'\\%{}") != std::string::npos)
      continue;
    slips.insert({as_in_a_literal(left), as_in_a_literal(has), as_in_a_literal(wants),
                  as_in_a_literal(printed.substr(has.size(), 1))});
  }
  return slips;
}

void add_changed_literal(EditList& list, const Node& literal, const TextSlip& slip) {
  const std::string written = list.text(literal);
  for (std::size_t at = written.find_first_of("\"'") + 1; at + slip.printed.size() < written.size();
       ++at) {
    const std::string_view before = std::string_view(written).substr(0, at);
    std::string_view rest = std::string_view(written).substr(at, written.size() - 1 - at);
    if (!rest.starts_with(slip.printed) || before.ends_with('\\') || before.ends_with('%'))
      continue;
    rest.remove_prefix(slip.printed.size());
    // Beyond an end of the literal, or in a format, other code prints what stands beside it.
    const bool fits_left = !slip.left.empty() && before.ends_with(slip.left);
    const bool fits_right = rest.empty() || rest.starts_with('%') || rest.starts_with('{') ||
                            (!slip.right.empty() && rest.starts_with(slip.right));
    if (fits_right) {
      list.replace(EditKind::OutputText, fits_left ? 1.2 : 1.8, literal,
                   fmt::format("{}{}{}{}", before, slip.wanted, rest, written.back()));
    }
  }
}

}  // namespace

void add_output_text_edits(EditList& list, std::string_view expected, std::string_view printed) {
  const bool uses_cout = has_text(list.outline().source(), "cout");
  for (const TextSlip& slip : slips_between(expected, printed)) {
    const std::string print =
        uses_cout ? fmt::format(R"(cout << "{}")", slip.wanted)
                  : fmt::format(fmt::runtime(list.spelling().print_text), slip.wanted);
    for (const Node& node : list.outline().nodes()) {
      if (node.is(NodeKind::Text) && node.has_own_text && !node.in_macro &&
          !node.parent->text.starts_with("scanf"))
        add_changed_literal(list, node, slip);
      if (slip.printed.empty() && is_listed(node) && leads_to_output(list.outline(), node) &&
          falls_through(node))
        list.insert(EditKind::AddStatement, 2.7, behind(node, list.statement(print)));
    }
  }
}

}  // namespace tempter
