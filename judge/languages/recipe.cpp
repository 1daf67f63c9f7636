#include "judge/languages/recipe.h"

namespace tempter {

void decode_source(Recipe& recipe, const SourceFile& file) {
  recipe.source = file.text_to_build();
  if (file.encoding() != "UTF-8")
    recipe.rescues.push_back({Rescue::Kind::Converted, file.encoding()});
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
