#include "judge/maze/proof/engine/constants.h"

#include <algorithm>

namespace tempter::prover {

std::string name_of(LLVMValueRef value) {
  std::size_t length = 0;
  const char* name = LLVMGetValueName2(value, &length);
  return {name, length};
}

int width_of(LLVMTypeRef type) {
  if (content_of(type) != Content::Integer) return kWidestWord;
  const unsigned width =
      LLVMGetTypeKind(type) == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(type) : 0;
  return width <= kWidestWord && (width == 1 || width % 8 == 0) ? static_cast<int>(width) : 0;
}

Content content_of(LLVMTypeRef type) {
  if (LLVMGetTypeKind(type) == LLVMPointerTypeKind) return Content::Pointer;
  return LLVMGetTypeKind(type) == LLVMDoubleTypeKind ? Content::Real : Content::Integer;
}

std::int64_t Constants::size_of(LLVMTypeRef type) const {
  return LLVMTypeIsSized(type) != 0 ? static_cast<std::int64_t>(LLVMABISizeOfType(layout_, type))
                                    : 0;
}

Value Constants::value_of(LLVMValueRef constant) const {
  if (const auto found = addresses_.find(constant); found != addresses_.end()) return found->second;
  LLVMTypeRef type = LLVMTypeOf(constant);
  const int width = width_of(type);
  if (width == 0) return Value::any(kWidestWord);
  if (LLVMIsUndef(constant) != 0) return Value::unset(width);
  if (LLVMIsAConstantPointerNull(constant) != nullptr) return {0, width};
  if (LLVMIsAConstantInt(constant) != nullptr) return {LLVMConstIntGetSExtValue(constant), width};
  if (LLVMBool is_rounded = 0; LLVMIsAConstantFP(constant) != nullptr)
    return real_from(LLVMConstRealGetDouble(constant, &is_rounded));
  if (LLVMIsAConstantExpr(constant) == nullptr || LLVMGetConstOpcode(constant) != LLVMGetElementPtr)
    return Value::any(width);
  const Value base = value_of(LLVMGetOperand(constant, 0));
  if (!base.is_number() || base.bits() == 0) return Value::any(width);
  Instruction element;
  read_subscripts(constant, element);
  Address address = Address::of(base.bits()) + element.bytes;
  unsigned operand = 0;
  for (const auto& [stride, length] : element.subscripts) {
    const Value index = value_of(LLVMGetOperand(constant, ++operand));
    if (!index.is_number() ||
        exceeds(index.resized(kWidestWord, true), Address::kOffsetBits).always())
      return Value::any(width);
    address.offset += stride * index.number();
    if (length > 0 && (index.number() < 0 || index.number() >= length)) address.is_outside = true;
  }
  return std::abs(address.offset) <= Address::kLargestObject ? address.pointer()
                                                             : Value::any(width);
}

void Constants::write(LLVMValueRef constant, Object& object, std::int64_t offset) const {
  if (LLVMIsNull(constant) != 0 || LLVMIsUndef(constant) != 0) return;
  LLVMTypeRef type = LLVMTypeOf(constant);
  if (LLVMGetTypeKind(type) == LLVMArrayTypeKind) {
    const std::int64_t stride = size_of(LLVMGetElementType(type));
    for (unsigned index = 0; index < LLVMGetArrayLength(type); ++index)
      write(LLVMGetAggregateElement(constant, index), object, offset + stride * index);
  } else if (LLVMGetTypeKind(type) == LLVMStructTypeKind) {
    for (unsigned index = 0; index < LLVMCountStructElementTypes(type); ++index) {
      write(LLVMGetAggregateElement(constant, index), object,
            offset + static_cast<std::int64_t>(LLVMOffsetOfElement(layout_, type, index)));
    }
  } else if (width_of(type) == 8 * size_of(type)) {
    object.write(offset, value_of(constant), content_of(type));
  } else {
    for (std::int64_t index = 0; index < size_of(type); ++index)
      object.write(offset + index, Value::any(8), Content::Raw);
  }
}

void Constants::read_subscripts(LLVMValueRef address, Instruction& element) const {
  LLVMTypeRef type = LLVMGetGEPSourceElementType(address);
  element.subscripts.push_back({size_of(type)});
  for (int operand = 2; operand < LLVMGetNumOperands(address); ++operand) {
    if (LLVMGetTypeKind(type) == LLVMStructTypeKind) {
      const auto field =
          static_cast<unsigned>(LLVMConstIntGetZExtValue(LLVMGetOperand(address, operand)));
      element.bytes += static_cast<std::int64_t>(LLVMOffsetOfElement(layout_, type, field));
      element.subscripts.emplace_back();
      type = LLVMStructGetTypeAtIndex(type, field);
    } else {
      const std::int64_t length =
          LLVMGetTypeKind(type) == LLVMArrayTypeKind ? LLVMGetArrayLength(type) : 0;
      type = LLVMGetElementType(type);
      element.subscripts.push_back({size_of(type), length});
    }
  }
}

}  // namespace tempter::prover
