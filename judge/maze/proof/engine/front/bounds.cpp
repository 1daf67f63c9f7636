// The prover holds a subscript to the length that clang's code shows, and a pointer only to its
// whole object. gcc also knows where each member and each row ends. So this refuses the subscripts
// whose length is not shown, and the pointers that could run on where gcc does not expect it.
#include "judge/maze/proof/engine/front/guards.h"

namespace tempter::prover {
namespace {

using namespace clang;

bool has_a_hidden_bound(const ASTContext& context, const ArraySubscriptExpr& element) {
  if (element.getType()->isVariablyModifiedType()) return true;
  const Expr& base = *element.getBase()->IgnoreParenImpCasts();
  const ConstantArrayType* array = context.getAsConstantArrayType(base.getType());
  if (array == nullptr) return false;
  // clang may turn a constant subscript into a plain offset.
  Expr::EvalResult index;
  return element.getIdx()->EvaluateAsInt(index, context) &&
         (index.Val.getInt().isNegative() ||
          index.Val.getInt().getLimitedValue() >= array->getSize().getLimitedValue());
}

bool is_an_array_without_room(const ASTContext& context, QualType type) {
  const ConstantArrayType* array = context.getAsConstantArrayType(type);
  return type->isIncompleteArrayType() ||
         (array != nullptr && context.getConstantArrayElementCount(array) == 0);
}

/// Whether it is a member, or may be one as it is reached through a reference.
bool may_be_a_member(const Expr& place) {
  const Expr* whole = place.IgnoreParenImpCasts();
  while (const auto* element = dyn_cast<ArraySubscriptExpr>(whole))
    whole = element->getBase()->IgnoreParenImpCasts();
  const ValueDecl* named = named_by(*whole);
  if (named == nullptr) return !isa<StringLiteral>(whole);
  return isa<FieldDecl, BindingDecl>(named) ||
         (named->getType()->isReferenceType() && !named->isImplicit());
}

/// What the result of `code` points into, if it makes a pointer. It may be null.
const Expr* pointed_into_by(const OwnCode& own, const Stmt& code) {
  if (const auto* decay = dyn_cast<CastExpr>(&code))
    return decay->getCastKind() == CK_ArrayToPointerDecay ? decay->getSubExpr() : nullptr;
  if (const auto* unary = dyn_cast<UnaryOperator>(&code))
    return unary->getOpcode() == UO_AddrOf ? unary->getSubExpr() : nullptr;
  const auto* call = dyn_cast<CallExpr>(&code);
  if (call == nullptr || call->getDirectCallee() == nullptr || own.has(*call->getDirectCallee()) ||
      call->isGLValue() || call->getType()->isIntegerType() || call->getType()->isVoidType())
    return nullptr;
  // Such as `begin`. The elements of the other containers are an object of their own.
  const auto* method = dyn_cast<CXXMemberCallExpr>(call);
  const Expr* whole = method != nullptr        ? method->getImplicitObjectArgument()
                      : call->getNumArgs() > 0 ? call->getArg(0)
                                               : nullptr;
  const CXXRecordDecl* record =
      whole != nullptr ? whole->getType()->getPointeeOrArrayElementType()->getAsCXXRecordDecl()
                       : nullptr;
  return whole != nullptr &&
                 (whole->getType()->isArrayType() || (record && record->getName() == "array"))
             ? whole
             : nullptr;
}

/// Whether it is a row of an array with several subscripts, or an element of such a row.
bool is_in_a_row(const Expr& place) {
  const auto* element = dyn_cast<ArraySubscriptExpr>(place.IgnoreParenImpCasts());
  const Expr& row = element == nullptr || element->getType()->isArrayType()
                        ? *place.IgnoreParenImpCasts()
                        : *element->getBase()->IgnoreParenImpCasts();
  return row.getType()->isArrayType() && !isa<DeclRefExpr, StringLiteral>(row);
}

/// Where a pointer goes, past casts and sums.
struct PointerUse {
  const Stmt* user = nullptr;
  bool is_moved = false;
};

PointerUse use_of_pointer(const Site& site) {
  PointerUse use;
  for (std::size_t levels = 1;; ++levels) {
    use.user = site.around(levels);
    const auto* sum = dyn_cast_or_null<BinaryOperator>(use.user);
    const bool moves = sum != nullptr && sum->isAdditiveOp() && sum->getType()->isPointerType();
    if (!moves && !isa_and_nonnull<CastExpr>(use.user)) return use;
    use.is_moved = use.is_moved || moves;
  }
}

bool may_run_on(const OwnCode& own, const Site& site) {
  if (isa<CXXThisExpr>(site.code)) {
    return !isa_and_nonnull<MemberExpr>(site.user());
  }
  const Expr* place = pointed_into_by(own, site.code);
  const bool is_subscripted =
      isa_and_nonnull<ArraySubscriptExpr>(site.around()) && isa<CastExpr>(site.code);
  if (place == nullptr || is_subscripted || (!may_be_a_member(*place) && !is_in_a_row(*place)))
    return false;
  const auto [user, is_moved] = use_of_pointer(site);
  const auto* comparison = dyn_cast_or_null<BinaryOperator>(user);
  if (comparison != nullptr && (comparison->isComparisonOp() || comparison->isAdditiveOp()))
    return false;
  const auto* call = dyn_cast_or_null<CallExpr>(user);
  const FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
  // gcc works out the length of a constant text from the literal in which the pointer began.
  if (callee == nullptr ||
      (place->getType().isConstant(own.context()) && (is_moved || own.has(*callee))))
    return true;
  if (may_be_a_member(*place))
    return !own.calls_library(call, "scanf scanf_s gets memset strlen puts printf");
  // gcc turns a pointer back into a subscript only inside one expression.
  return callee->isConstexpr() && !call->getType()->isVoidType() &&
         !call->getType()->isIntegerType();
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
    if (may_run_on(own, site))
      own.refuse("a pointer into a struct or a row", site.code.getBeginLoc());
  });
}

}  // namespace tempter::prover
