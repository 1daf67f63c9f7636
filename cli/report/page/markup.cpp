#include "cli/report/page/markup.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/scan.h"

namespace tempter {
namespace {

/// The timing file alone would fill thirty sheets.
constexpr std::size_t kInputLinesInPrint = 20;

/// Its carriage returns are the point of a whitespace note.
std::string exact_html(std::string_view input) {
  std::string safe = html(input, LineBreaks::Keep);
  if (!has_text(input, "\\r")) replace_all(safe, "\\r", "&#13;");
  return safe;
}

}  // namespace

std::string html(std::string_view text, LineBreaks line_breaks) {
  std::string safe = printable(text, line_breaks);
  for (const auto& [letter, entity] :
       {std::pair("&", "&amp;"), std::pair("<", "&lt;"), std::pair(">", "&gt;"),
        std::pair("\"", "&quot;"), std::pair("'", "&#39;")}) {
    replace_all(safe, letter, entity);
  }
  return safe;
}

std::string name_html(std::string_view path) {
  std::string safe = html(path);
  for (const std::string mark : {"/", "_"}) replace_all(safe, mark, mark + "<wbr>");
  return safe;
}

std::string paragraph_html(std::string_view text) {
  return text.empty() ? "" : "<p>" + html(text) + "</p>";
}

std::string preformatted_html(std::string_view text) {
  // A browser drops one line break after <pre>.
  return text.empty() ? "" : "<pre>\n" + html(text, LineBreaks::Keep) + "</pre>";
}

std::string visible_blanks_html(std::string_view output) {
  std::string marked;
  for (const char letter : html(output, LineBreaks::Keep)) {
    if (letter == ' ' || letter == '\t') {
      marked +=
          fmt::format(R"(<span class="{}">{}</span>)", letter == ' ' ? "blank" : "tab", letter);
    } else {
      marked.append(letter == '\n' ? R"(<span class="line-end"></span>)" : "") += letter;
    }
  }
  return "<pre>" + marked + "</pre>";
}

std::string copyable_html(std::string_view input) {
  std::string_view rest = input;
  for (std::size_t line = 0; line < kInputLinesInPrint; ++line) take_until(rest, "\n");
  std::string block = R"(<div class="input"><pre tabindex="0">)" +
                      std::string(input.starts_with('\n') ? "\n" : "") +
                      exact_html(input.substr(0, input.size() - rest.size()));
  if (!rest.empty()) {
    block += fmt::format(
        R"(<span class="rest">{}</span></pre><p class="left-out">... and {}, not printed</p>)",
        exact_html(rest), counted(split(rest, "\n").size(), "more line"));
  } else {
    block += "</pre>";
  }
  return block + R"(<button type="button" class="copy">Copy input</button></div>)";
}

}  // namespace tempter
