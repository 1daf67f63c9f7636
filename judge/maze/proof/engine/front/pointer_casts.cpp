// gcc assumes that pointers to different types never overlap, and clang's code does not show a
// pointer's type. So no pointer may change its type, and `void*` exists only at the library's door.
#include "judge/maze/proof/engine/front/guards.h"

namespace tempter::prover {
namespace {

/// Of one element of the memory that the pointer or the reference reaches.
clang::QualType element_type(const clang::ASTContext& context, const clang::Expr& expression) {
  const clang::QualType type = expression.getType();
  return context.getBaseElementType(
      type->isPointerType() && expression.isPRValue() ? type->getPointeeType() : type);
}

bool are_of_one_type(const clang::ASTContext& context, const clang::Expr& one,
                     const clang::Expr& other) {
  const clang::QualType type = element_type(context, *one.IgnoreParenCasts());
  return context.hasSameUnqualifiedType(type, element_type(context, *other.IgnoreParenCasts())) &&
         !type->isVoidType() && !type->isPointerType();
}

/// Whether memory can be reached through its result as another type, or can lose its `const`.
/// `call` is the call of which it is an argument, or null.
bool disguises_memory(const OwnCode& own, const clang::CastExpr& cast,
                      const clang::CallExpr* call) {
  clang::ASTContext& context = own.context();
  const clang::Expr& operand = *cast.getSubExpr();
  const bool is_address = cast.isGLValue() || cast.getType()->isPointerType();
  const clang::CastKind kind = cast.getCastKind();
  if (!is_address || (kind != clang::CK_NoOp && kind != clang::CK_BitCast) ||
      operand.isNullPointerConstant(context, clang::Expr::NPC_NeverValueDependent) ||
      // The prover sees a write to a literal for itself.
      (kind == clang::CK_NoOp && llvm::isa<clang::StringLiteral>(operand.IgnoreParenImpCasts())))
    return false;
  const clang::QualType from = element_type(context, operand);
  const clang::QualType to = element_type(context, cast);
  if (from.isConstQualified() && !to.isConstQualified()) return true;
  if (kind == clang::CK_NoOp)
    return llvm::isa<clang::CXXConstCastExpr>(cast) ||
           (to->isPointerType() && !context.hasSameUnqualifiedType(from, to));
  if (own.calls_library(operand.IgnoreParens(), "malloc calloc")) return to->isVoidType();
  if (own.calls_library(call, "memset memcpy memmove free")) return false;
  // An array may be taken as one long row, but not as rows of another length.
  return !context.hasSameUnqualifiedType(from, to) || !cast.getType()->isPointerType() ||
         cast.getType()->getPointeeType()->isArrayType();
}

/// C has functions that do what a cast does, and calls whose types nobody checks.
bool disguises_memory(const OwnCode& own, const clang::CallExpr& call) {
  const auto is_pointer = [](const clang::Expr* each) { return each->getType()->isPointerType(); };
  const auto is_constant = [&](const clang::Expr* each) {
    return element_type(own.context(), *each->IgnoreParenImpCasts()).isConstQualified();
  };
  // Without their header, they take such a pointer with no cast.
  if (own.calls_library(&call, "memset memcpy memmove strcpy gets fgets") &&
      call.getNumArgs() > 0 && is_constant(call.getArg(0)))
    return true;
  if (own.calls_library(&call, "memcpy memmove"))
    return call.getNumArgs() < 2 ||
           !are_of_one_type(own.context(), *call.getArg(0), *call.getArg(1));
  if (own.calls_library(&call, "strchr"))
    return !is_constant(&call) && call.getNumArgs() > 0 && is_constant(call.getArg(0));
  if (own.calls_library(&call, "scanf fscanf scanf_s")) {
    const std::size_t first = own.calls_library(&call, "fscanf") ? 2 : 1;
    return call.getNumArgs() > first &&
           llvm::any_of(llvm::drop_begin(call.arguments(), first), is_constant);
  }
  const clang::QualType callee = call.getCallee()->getType()->getPointeeType();
  const bool is_the_librarys = call.getDirectCallee() && !call.getDirectCallee()->hasBody();
  return !callee.isNull() && callee->isFunctionNoProtoType() && !is_the_librarys &&
         llvm::any_of(call.arguments(), is_pointer);
}

}  // namespace

void require_pointers_of_one_type(const OwnCode& own) {
  own.for_each_step([&](const Site& site) {
    const auto* cast = llvm::dyn_cast<clang::CastExpr>(&site.code);
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&site.code);
    const clang::Stmt* parent = site.around();
    if ((cast && disguises_memory(own, *cast, llvm::dyn_cast_or_null<clang::CallExpr>(parent))) ||
        (call && disguises_memory(own, *call)))
      own.refuse(site.code);
  });
}

}  // namespace tempter::prover
