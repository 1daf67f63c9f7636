#include "judge/maze/proof/engine/code.h"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>

#include "judge/maze/proof/engine/library.h"
#include "judge/maze/proof/engine/lowering.h"
#include "judge/maze/proof/engine/outcome.h"

namespace tempter::prover {
namespace {

/// Large enough for a stream, and for the table in which its code looks up its base class.
constexpr std::int64_t kBytesOfALibraryObject = 512;

std::string source_name(LLVMValueRef value) {
  std::string name = name_of(value);
  const std::unique_ptr<char, decltype(&std::free)> plain(
      name.starts_with("_Z") ? abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr)
                             : nullptr,
      std::free);
  return plain ? plain.get() : name;
}

class ModuleReader {
 public:
  explicit ModuleReader(LLVMModuleRef module) : module_(module), constants_(module) {}

  Code read() && {
    add_object({"the streams"}, kBytesOfALibraryObject);
    for (LLVMValueRef each = LLVMGetFirstFunction(module_); each != nullptr;
         each = LLVMGetNextFunction(each)) {
      constants_.place(each,
                       {Region::Function, static_cast<std::uint32_t>(code_.functions.size())});
      code_.functions.push_back({source_name(each), static_cast<int>(code_.functions.size())});
      if (code_.functions.size() == ObjectId::kMostSlots)
        throw Refusal{{ReasonKind::Unsupported, "so much code"}};
    }
    read_globals();
    std::size_t length = 0;
    const char* source = LLVMGetSourceFileName(module_, &length);
    std::uint32_t serials = 0;
    auto function = code_.functions.begin();
    for (LLVMValueRef each = LLVMGetFirstFunction(module_); each != nullptr;
         each = LLVMGetNextFunction(each), ++function) {
      if (LLVMIsDeclaration(each) != 0) continue;
      lower(each, *function, constants_, {source, length}, serials);
    }
    find_entries();
    return std::move(code_);
  }

 private:
  ObjectId add_object(ObjectFacts facts, std::int64_t size) {
    return code_.first_memory.add(
        Region::Global, {code_.globals.emplace_back(std::move(facts)), size, Value(0, 8)});
  }

  void read_globals() {
    std::vector<std::pair<LLVMValueRef, ObjectId>> objects;
    for (LLVMValueRef each = LLVMGetFirstGlobal(module_); each != nullptr;
         each = LLVMGetNextGlobal(each)) {
      LLVMTypeRef type = LLVMGlobalGetValueType(each);
      const std::string name = source_name(each);
      if (name.starts_with("llvm.") && name != "llvm.global_ctors")
        throw Refusal{{ReasonKind::Unsupported, "a special attribute"}};
      const bool is_defined = LLVMIsDeclaration(each) == 0;
      objects.emplace_back(
          each,
          add_object({name, LLVMIsGlobalConstant(each) != 0 || !is_defined, width_of(type) > 0},
                     is_defined ? constants_.size_of(type) : kBytesOfALibraryObject));
      constants_.place(each, objects.back().second);
    }
    for (const auto& [global, id] : objects) {
      Object& object = code_.first_memory.change(id);
      if (LLVMIsDeclaration(global) == 0) {
        constants_.write(LLVMGetInitializer(global), object, 0);
      } else {
        set_up_library_object(id, object);
      }
    }
  }

  void find_entries() {
    if (LLVMValueRef list = LLVMGetNamedGlobal(module_, "llvm.global_ctors")) {
      for (unsigned index = 0; index < LLVMGetArrayLength(LLVMGlobalGetValueType(list)); ++index) {
        LLVMValueRef entry = LLVMGetAggregateElement(LLVMGetInitializer(list), index);
        code_.entries.push_back(
            code_.function_at(constants_.value_of(LLVMGetAggregateElement(entry, 1))));
      }
    }
    // The order of several lists is left to the compiler.
    if (code_.entries.size() > 1)
      throw Refusal{{ReasonKind::Unsupported, "a global of a template that is set up before main"}};
    LLVMValueRef main = LLVMGetNamedFunction(module_, "main");
    if (main == nullptr || LLVMIsDeclaration(main) != 0)
      throw Refusal{{ReasonKind::UnknownFunction, "main"}};
    code_.entries.push_back(code_.function_at(constants_.value_of(main)));
  }

  LLVMModuleRef module_;
  Constants constants_;
  Code code_;
};

}  // namespace

const Function* Code::function_at(Value pointer) const {
  if (!pointer.is_number()) return nullptr;
  const Address address = Address::of(pointer.bits());
  const bool is_function = address.object.region == Region::Function && address.offset == 0 &&
                           address.object.slot < functions.size();
  return is_function ? &functions[address.object.slot] : nullptr;
}

Code load_code(LLVMModuleRef module) { return ModuleReader(module).read(); }

}  // namespace tempter::prover
