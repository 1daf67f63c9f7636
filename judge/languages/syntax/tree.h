// One small syntax tree for C, C++, Java and Python, so that whatever reads or edits a source is
// written once. Each language's own parser makes it, inside the sandbox.
//
// Brackets and implicit conversions have no nodes. Macros are expanded, so that a tree always shows
// what is computed. Operators are spelled as in C: Python's `and` is "&&".
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/languages/spelling.h"

namespace tempter {

struct Node;

/// Bytes of Outline::source(), which is Program::recipe().source.
struct Range {
  std::size_t begin = 0;
  std::size_t end = 0;

  bool operator==(const Range&) const = default;
  bool holds(const Range& inner) const { return begin <= inner.begin && inner.end <= end; }
};

/// Each comment lists the children. A part that is left out is an Empty node.
enum class NodeKind : std::uint8_t {
  Empty,
  /// Functions, classes and declarations, and Python's top-level statements.
  File,
  /// Its declarations and functions. `text` is its name.
  Class,
  /// A Declarator for each parameter, then the body. `text` is its name, which a lambda lacks, and
  /// `type` is that of its result. A body is a Block, or the expression of a short lambda.
  Function,

  /// Statements. In Python every body is a Block, from its first statement to its last.
  Block,
  /// Condition, then, else. Python's `elif` is an If in the place of else, with the `text` "elif".
  If,
  /// Start, condition, step, body. `text` is "for", "while" or "do"; or it is "each", and the
  /// children are the variable, the collection, Empty and the body.
  Loop,
  /// The value.
  Return,
  Break,
  Continue,
  /// Declarators.
  Declaration,
  /// The expression.
  ExpressionStatement,
  /// Its expressions and statements. `text` is "switch", "case", "try", "throw", "goto", "label",
  /// "with", "global", "import", "pass" (also for a lone semicolon), "type" (a local typedef,
  /// struct or `using`) or empty.
  OtherStatement,

  /// The first value, then the array sizes that are written out. It declares `variable`.
  Declarator,

  /// Left, right. Python adds "//", "**", "in", "not in", "is" and "is not", and its `a < b < c`
  /// is `a < b && b < c`. `cin >> n` is one too.
  Binary,
  /// The operand. `text` is "-", "+", "!", "~", "*", "&", "++" or "--".
  Unary,
  /// Target, value. `text` is "=", "+=" and so on. A Python target may be a List.
  Assignment,
  /// Condition, then, else.
  Conditional,
  /// The object before the dot, then the arguments. `text` is the bare name, "abs" for `Math.abs`
  /// and `std::abs`; the class for a constructor; and "new[]" for a new array, given its sizes.
  Call,
  /// Array, subscript. A vector, a string and Java's `s.charAt(i)` count as arrays.
  Index,
  /// The object. `text` is the member's name. A member of an unwritten `this` is a Name.
  Member,
  Name,
  /// An integer, character or truth value, in `value`; or a real number, without one.
  Number,
  /// A string, with its content in `text`. One of a single character has a `value` in Python.
  Text,
  /// The elements of `{1, 2}`, or of a Python tuple or list.
  List,
  /// The operand, converted to `type`.
  Cast,
  /// Any other expression, with those inside it.
  Other,
};

/// Python's names and calls are all Unknown. A pointer is an Array of unknown size.
enum class TypeKind : std::uint8_t { Unknown, Void, Integer, Bool, Char, Real, Array, Record };

struct Type {
  TypeKind kind = TypeKind::Unknown;
  /// Of an Array: what is left after every subscript, and each size, or 0 where it is not fixed.
  TypeKind element = TypeKind::Unknown;
  std::vector<std::int64_t> sizes;
  /// The `text` of the Class, for a Record or an Array of them. std::pair is called "pair".
  std::string record;
  bool is_unsigned = false;
  /// A character, a `short` or Java's `byte`.
  bool is_narrow = false;
  /// Of an expression in Java: `int`, as opposed to `long`, `short` and `byte`.
  bool is_java_int = false;

  /// An integer, a truth value or a character.
  bool is_whole() const {
    return kind == TypeKind::Integer || kind == TypeKind::Bool || kind == TypeKind::Char;
  }
};

/// Java's static fields are Global. A Python variable belongs to the function that assigns it.
enum class Storage : std::uint8_t { Global, Local, Parameter, Field };

struct Variable {
  /// Its index in Outline::variables().
  int id = 0;
  std::string name;
  Type type;
  Storage storage = Storage::Global;
  /// Declared const or final.
  bool is_constant = false;
  /// A C++ reference.
  bool is_reference = false;
  /// Its Declarator, or in Python the first Name that is assigned to.
  const Node* declaration = nullptr;
  /// The File, Class, Function, Block or Loop outside which it cannot be named.
  const Node* scope = nullptr;
  /// Every Name and Member that refers to it, in the order of the source.
  std::vector<const Node*> uses;
};

struct Node {
  /// Its index in Outline::nodes(), where a node comes before its children.
  int id = 0;
  NodeKind kind = NodeKind::Empty;
  /// A statement's range includes its semicolon. An expression's leaves out brackets around it.
  Range range;
  /// Where it begins, from 1. Rescues keep lines, so this is the line of the user's file.
  int line = 0;
  /// The operator or the name.
  std::string text;
  Type type;
  /// Of a Number, and of a Name or other expression that the compiler knows to be constant.
  std::optional<std::int64_t> value;

  const Node* parent = nullptr;
  std::vector<const Node*> children;
  /// What a Name, Member or Declarator refers to, if the program declares it.
  const Variable* variable = nullptr;
  /// The Function that a Call runs, if the program defines it.
  const Node* callee = nullptr;
  /// For any other Call, what the library of its language has.
  const LibraryNames* library = nullptr;

  /// It begins or ends in a macro's expansion. Its range then covers the macro's use.
  bool in_macro = false;
  /// Its range holds this node and nothing else, so it can be replaced or wrapped. True of a whole
  /// macro use such as `N` or `ABS(x)`, and false of its parts and of the halves of `a < b < c`.
  bool has_own_text = false;
  /// It must stay a constant: an array size, a case label, a static or const initialiser.
  bool in_constant = false;
  /// The "++" of `i++`.
  bool is_postfix = false;

  const Node& child(std::size_t index) const { return *children.at(index); }
  /// Whether it calls the library for this job, as in `calls(&LibraryNames::reads)`.
  bool calls(std::string_view LibraryNames::* job) const;
  bool is(NodeKind wanted) const { return kind == wanted; }
  bool is(NodeKind wanted, std::string_view spelled) const {
    return kind == wanted && text == spelled;
  }
};

/// Moving an outline leaves its nodes and variables where they are.
class Outline {
 public:
  /// From what a parser printed, as parser_protocol.h describes. Nothing if that is malformed.
  /// `spelling` must outlive it.
  static std::optional<Outline> read(std::string source, const Spelling& spelling,
                                     std::string_view printed);

  Outline(Outline&&) = default;
  Outline& operator=(Outline&&) = default;

  const std::string& source() const { return source_; }
  const Rules& rules() const { return spelling_->rules; }
  const Demands& demands() const { return *spelling_->demands; }
  const Spelling& spelling() const { return *spelling_; }
  const Node& root() const { return nodes_.front(); }
  const std::vector<Node>& nodes() const { return nodes_; }
  const std::vector<Variable>& variables() const { return variables_; }

  std::string_view text_of(const Node& node) const {
    return std::string_view(source_).substr(node.range.begin, node.range.end - node.range.begin);
  }
  int line_at(std::size_t offset) const;

 private:
  Outline() = default;

  std::string source_;
  const Spelling* spelling_ = nullptr;
  std::vector<std::size_t> line_starts_;
  std::vector<Node> nodes_;
  std::vector<Variable> variables_;
};

}  // namespace tempter
