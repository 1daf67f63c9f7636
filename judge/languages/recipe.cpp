#include "judge/languages/recipe.h"

#include <charconv>

#include "base/scan.h"

namespace tempter {

void decode_source(Recipe& recipe, const SourceFile& file) {
  recipe.source = file.text_to_build();
  if (file.encoding() != "UTF-8")
    recipe.rescues.push_back({Rescue::Kind::Converted, file.encoding()});
}

std::vector<int> numbers_after(std::string_view text, const std::string& marker) {
  std::vector<int> numbers;
  while (!(text = after(text, marker)).empty()) {
    int number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    if (number > 0) numbers.push_back(number);
  }
  return numbers;
}

std::vector<Respelling> respelled_texts(Rescue::Kind kind) {
  switch (kind) {
    case Rescue::Kind::EntitiesUnescaped:
      return {{"&lt;", "<"},   {"&gt;", ">"},   {"&quot;", "\""}, {"&#39;", "'"},
              {"&apos;", "'"}, {"&nbsp;", " "}, {"&amp;", "&"}};
    case Rescue::Kind::SpacesMadePlain:
      return {{"\u00A0", " "}, {"\u3000", " "}};
    case Rescue::Kind::Int64Format:
      return {{"%I64", "%ll"}};
    default:
      return {};
  }
}

std::optional<Respelling> respelled_name(const Rescue& rescue) {
  if (rescue.kind == Rescue::Kind::Renamed) return Respelling{rescue.detail, rescue.detail + "_"};
  if (rescue.kind == Rescue::Kind::VoidMain) return Respelling{"main", "void_main"};
  return std::nullopt;
}

}  // namespace tempter
