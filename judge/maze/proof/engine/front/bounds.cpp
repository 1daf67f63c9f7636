// The prover holds a subscript to the length that clang's code shows. This refuses the subscripts
// whose length is not shown.
#include "judge/maze/proof/engine/front/guards.h"

namespace tempter::prover {
namespace {

using namespace clang;

bool has_a_hidden_bound(const ASTContext& context, const ArraySubscriptExpr& element) {
  const Expr& base = *element.getBase()->IgnoreParenImpCasts();
  const ConstantArrayType* array = context.getAsConstantArrayType(base.getType());
  if (array == nullptr) return false;
  // clang may turn a constant subscript into a plain offset.
  Expr::EvalResult index;
  return element.getIdx()->EvaluateAsInt(index, context, Expr::SE_AllowSideEffects) &&
         (index.Val.getInt().isNegative() ||
          index.Val.getInt().getLimitedValue() >= array->getSize().getLimitedValue());
}

bool is_an_array_without_room(const ASTContext& context, QualType type) {
  const ConstantArrayType* array = context.getAsConstantArrayType(type);
  return type->isIncompleteArrayType() ||
         (array != nullptr && context.getConstantArrayElementCount(array) == 0);
}

}  // namespace

void require_visible_bounds(const OwnCode& own) {
  for (const Decl* declaration : own.declarations()) {
    const auto* field = dyn_cast<FieldDecl>(declaration);
    if (field != nullptr && is_an_array_without_room(own.context(), field->getType()))
      own.refuse("an array without a length", field->getLocation());
  }
  own.for_each_step([&](const Site& site) {
    const auto* element = dyn_cast<ArraySubscriptExpr>(&site.code);
    if (element != nullptr && has_a_hidden_bound(own.context(), *element))
      own.refuse("the bounds of " + text_of(own.sources(), element->getSourceRange()),
                 element->getBeginLoc());
  });
}

}  // namespace tempter::prover
