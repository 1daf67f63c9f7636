// The program as the interpreter sees it: the code that `clang -O0` gives, in plain structs.
#pragma once

#include <llvm-c/Types.h>

#include <deque>
#include <string>
#include <vector>

#include "judge/maze/proof/engine/arithmetic.h"
#include "judge/maze/proof/engine/memory.h"

namespace tempter::prover {

struct Operand {
  enum class Kind : std::uint8_t { Constant, Register, Local };

  Kind kind = Kind::Constant;
  int index = 0;
  Value constant;
  Content content = Content::Integer;
};

enum class Action : std::uint8_t {
  Compute,
  ComparePointers,
  SubtractPointers,
  Resize,
  ToTruth,
  Select,
  Copy,
  RealSum,
  RealProduct,
  ToReal,
  FromReal,
  Load,
  Store,
  Element,
  Phi,
  Branch,
  Switch,
  Call,
  Return,
  Unreachable,
  Unsupported,
};

/// One subscript of an Element.
struct Subscript {
  std::int64_t stride = 0;
  /// Of the array, or 0 for a plain pointer.
  std::int64_t length = 0;
};

struct Instruction {
  Action action = Action::Unsupported;
  /// A Call has the function last, and a Store has the value first.
  std::vector<Operand> operands;
  /// Its register, or -1, and the width and the content of what goes there.
  int result = -1;
  int width = 0;
  Content content = Content::Integer;
  /// 0 in a header.
  int line = 0;

  Operator operation = Operator::Add;
  /// A comparison is negated, a RealSum subtracts, and a Resize or ToReal is signed.
  bool flag = false;
  /// Blocks. A Phi has one for each operand, and a Switch has the default first.
  std::vector<int> targets;
  /// An Element has one for each operand but the first.
  std::vector<Subscript> subscripts;
  /// What an Element adds.
  std::int64_t bytes = 0;
  /// What is Unsupported.
  const char* what = "an instruction that it does not know";
};

struct Block {
  std::vector<Instruction> instructions;
  /// If a loop begins here, its last block.
  int end_of_loop = 0;
};

struct Local {
  ObjectFacts facts;
  std::int64_t size = 0;
  /// If not -1, it is the copy of a struct that was passed by value in this register.
  int copied_from = -1;
  /// The user's code may keep its address.
  bool is_pointed_at = false;
};

struct Function {
  /// As in the source, with the types of its parameters in C++.
  std::string name;
  int number = 0;
  bool is_users_own = false;
  /// Empty for a function of the library.
  std::vector<Block> blocks;
  /// The parameters have the first registers.
  std::vector<Operand> parameters;
  /// Those from `lasting_registers` on are used in one block only.
  int registers = 0;
  int lasting_registers = 0;
  std::deque<Local> locals;
  int result_width = 0;
  /// gcc takes the object of a constructor to have no value before it, and that of a destructor to
  /// have none after it. These are the sizes of those objects, or 0.
  std::int64_t bytes_unset_before = 0;
  std::int64_t bytes_unset_after = 0;
};

struct Code {
  std::deque<Function> functions;
  std::deque<ObjectFacts> globals;
  Memory first_memory;
  /// The initialisers of globals, and then main.
  std::vector<const Function*> entries;

  /// Null if `pointer` is no function.
  const Function* function_at(Value pointer) const;
};

/// Throws Refusal.
Code load_code(LLVMModuleRef module);

}  // namespace tempter::prover
