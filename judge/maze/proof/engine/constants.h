// LLVM's types and constants, in the interpreter's terms.
#pragma once

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>

#include <unordered_map>

#include "judge/maze/proof/engine/code.h"

namespace tempter::prover {

std::string name_of(LLVMValueRef value);
/// 0 for a type that no Value can hold.
int width_of(LLVMTypeRef type);
Content content_of(LLVMTypeRef type);

class Constants {
 public:
  explicit Constants(LLVMModuleRef module) : layout_(LLVMGetModuleDataLayout(module)) {}

  void place(LLVMValueRef global, ObjectId object) {
    addresses_[global] = Address{object}.pointer();
  }
  std::int64_t size_of(LLVMTypeRef type) const;

  /// One that is not understood may be any value.
  Value value_of(LLVMValueRef constant) const;
  void write(LLVMValueRef constant, Object& object, std::int64_t offset) const;
  /// Gives `element` the subscripts and the fixed bytes of a getelementptr.
  void read_subscripts(LLVMValueRef address, Instruction& element) const;

 private:
  LLVMTargetDataRef layout_;
  std::unordered_map<LLVMValueRef, Value> addresses_;
};

}  // namespace tempter::prover
