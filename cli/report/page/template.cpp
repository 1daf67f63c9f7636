#include "cli/report/page/template.h"

#include <algorithm>
#include <cassert>
#include <kainjow/mustache.hpp>

#include "base/encoding.h"
#include "base/scan.h"
#include "embedded/cli.h"

namespace tempter {
namespace {

namespace mustache = kainjow::mustache;

constexpr std::string_view kTemplateFolder = "cli/report/page/";

mustache::data template_data(const Json& view) {
  if (view.is_object()) {
    mustache::data fields;
    for (const auto& [name, value] : view.items()) fields[name] = template_data(value);
    return fields;
  }
  if (view.is_array()) {
    mustache::list items;
    std::ranges::transform(view, std::back_inserter(items), template_data);
    return items;
  }
  if (view.is_number()) return view.dump();
  if (view.is_string() && !view.get_ref<const std::string&>().empty())
    return view.get<std::string>();
  return view == true;
}

}  // namespace

std::string filled_page(const Json& view) {
  mustache::data data = template_data(view);
  // A template includes another by the name of its file.
  for (const Resource& file : cli_files().below(kTemplateFolder)) {
    data[std::string(file.path.substr(kTemplateFolder.size()))] =
        std::string(trimmed(file.content));
  }
  mustache::mustache page("{{>page.html}}\n");
  page.set_custom_escape([](const std::string& text) {
    return mustache::html_escape(printable(text, LineBreaks::Keep));
  });
  std::string filled = page.render(data);
  assert(page.is_valid());
  return filled;
}

Json pieces_view(std::string_view text, std::initializer_list<NamedLetter> letters) {
  Json pieces = Json::array();
  std::string piece;
  for (const char letter : text) {
    const auto* named = std::ranges::find(letters, letter, &NamedLetter::letter);
    if (named == letters.end()) {
      piece += letter;
    } else {
      pieces.push_back({{"text", std::exchange(piece, "")}, {named->name, true}});
    }
  }
  pieces.push_back({{"text", piece}});
  return pieces;
}

std::string unescaped(std::string_view markup) {
  std::string text(markup);
  for (const std::string letter : {"<", ">", "\"", "'", "&"})
    replace_all(text, mustache::html_escape(letter), letter);
  return text;
}

}  // namespace tempter
