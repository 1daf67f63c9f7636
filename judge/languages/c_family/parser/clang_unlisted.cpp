// An outline leaves out some code, such as a constructor's initialisers. A proof must know of that.
#include <set>

#include "judge/languages/c_family/parser/clang_item.h"

namespace tempter::clang_outline {
namespace {

using Extents = std::set<std::pair<unsigned, unsigned>>;

void add_extents(const Item& item, Extents& extents) {
  extents.emplace(item.begin, item.end);
  for (const Item& child : item.children) add_extents(child, extents);
}

bool acts_or_reads_a_global(const Source& source, CXCursor cursor) {
  const CXCursor named = clang_getCursorReferenced(cursor);
  switch (cursor.kind) {
    case CXCursor_CompoundAssignOperator:
      return true;
    case CXCursor_BinaryOperator:
      return clang_getCursorBinaryOperatorKind(cursor) == CXBinaryOperator_Assign;
    case CXCursor_UnaryOperator:
      return clang_getCursorUnaryOperatorKind(cursor) <= CXUnaryOperator_PreDec;
    case CXCursor_CallExpr:
      return named.kind != CXCursor_Constructor &&
             (named.kind != CXCursor_CXXMethod || source.holds(named));
    case CXCursor_DeclRefExpr:
      return named.kind == CXCursor_VarDecl && clang_Cursor_hasVarDeclGlobalStorage(named) == 1 &&
             clang_isConstQualifiedType(clang_getCursorType(named)) == 0;
    default:
      return false;
  }
}

std::optional<unsigned> first_unlisted(const Source& source, const std::vector<CXCursor>& cursors,
                                       const Extents& listed) {
  for (const CXCursor cursor : cursors) {
    // A virtual call is listed, but not with the function that it runs.
    const bool is_hidden =
        cursor.kind == CXCursor_StmtExpr ||
        (cursor.kind == CXCursor_CallExpr && clang_Cursor_isDynamicCall(cursor) != 0);
    if (source.holds(cursor) && (is_hidden || acts_or_reads_a_global(source, cursor))) {
      const Item place = source.item_at(cursor, "");
      if (is_hidden || !listed.contains({place.begin, place.end})) return place.begin;
    }
    if (const std::optional<unsigned> below = first_unlisted(source, children_of(cursor), listed))
      return below;
  }
  return std::nullopt;
}

}  // namespace

std::optional<unsigned> unlisted_code(const Source& source, const std::vector<CXCursor>& cursors,
                                      const Item& file) {
  Extents listed;
  add_extents(file, listed);
  return first_unlisted(source, cursors, listed);
}

}  // namespace tempter::clang_outline
