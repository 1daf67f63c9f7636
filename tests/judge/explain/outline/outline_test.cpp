#include "judge/explain/outline/outline.h"

#include "judge/explain/outline/queries.h"
#include "judge/languages/syntax/parser_protocol.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

using testing::Contains;

/// "(+ x (call abs _ y))"
std::string shape_of(const Node& node) {
  if (node.is(NodeKind::Empty)) return "_";
  if (node.is(NodeKind::Number)) return std::to_string(node.value.value_or(-1));
  if (node.is(NodeKind::Name)) return node.text;
  std::string shape = "(";
  shape += node.is(NodeKind::Index) || node.text.empty()
               ? parser_protocol::kNodeKindNames.at(static_cast<std::size_t>(node.kind))
               : node.text;
  for (const Node* child : node.children) shape += " " + shape_of(*child);
  return shape + ")";
}

/// In Python, a block and a statement may have the very text of what they hold.
bool wraps_one(const Node& node) {
  return is_statement(node) && node.children.size() == 1 && node.child(0).range == node.range;
}

class Outlines : public InFolder {
 protected:
  const Outline& parse(const std::string& name, std::string_view source) {
    outline_ = outline_of(*build(name, source));
    if (!outline_) throw std::runtime_error("no outline");
    return *outline_;
  }

  /// The outermost node that is written as `text`.
  static const Node& at(const Outline& outline, std::string_view text) {
    for (const Node& node : outline.nodes()) {
      if (outline.text_of(node) == text && !wraps_one(node)) return node;
    }
    throw std::runtime_error("no node is written as " + std::string(text));
  }

  static std::vector<std::string> names_at(const Outline& outline, std::string_view text) {
    std::vector<std::string> names;
    for (const Variable* variable : visible_at(outline, at(outline, text))) {
      names.push_back(variable->name);
    }
    return names;
  }

 private:
  std::optional<Outline> outline_;
};

TEST_F(Outlines, CppHasMacrosExpandedAndNamesResolved) {
  const Outline& outline = parse("a.cpp", R"(// 骨头
#include <iostream>
#include <vector>
#define ABS(v) ((v) < 0 ? -(v) : (v))
#define N 8
#define REP(i, n) for (int i = 0; i < n; i++)
struct Point { int x, y; } door;
int grid[N][N + 1], n;
int far(int x) { return ABS(x - door.x); }
int main() {
  std::vector<std::vector<bool> > seen(N, std::vector<bool>(N));
  for (; std::cin >> n;) {
    int left = n - far(1);
    REP(i, n) if (left % 2 /* odd */ && !seen[i][0]) continue ;
    int late = 0;
  }
#ifndef ONLINE_JUDGE
  n = 99;
#endif
})");
  EXPECT_EQ(shape_of(at(outline, "ABS(x - door.x)")),
            "(Conditional (< (- x (x door)) 0) (- (- x (x door))) (- x (x door)))");
  EXPECT_TRUE(at(outline, "ABS(x - door.x)").has_own_text);
  EXPECT_FALSE(at(outline, "ABS(x - door.x)").child(0).has_own_text);
  EXPECT_TRUE(at(outline, "N + 1").in_constant);
  EXPECT_THAT(at(outline, "grid[N][N + 1]").type.sizes, ElementsAre(8, 9));
  EXPECT_EQ(at(outline, "int grid[N][N + 1], n;").children.size(), 2U);
  EXPECT_EQ(at(outline, "far(1)").callee->line, 9);
  EXPECT_EQ(shape_of(at(outline, "seen[i][0]")), "(Index (Index seen i) 0)");
  EXPECT_EQ(at(outline, "seen[i][0]").type.kind, TypeKind::Bool);
  EXPECT_EQ(only_value(*at(outline, "left").variable), &at(outline, "n - far(1)"));
  EXPECT_TRUE(is_written(at(outline, "std::cin >> n").child(1)));
  EXPECT_EQ(condition_of(*at(outline, "std::cin >> n").parent), &at(outline, "std::cin >> n"));
  EXPECT_THAT(names_at(outline, "continue ;"),
              ElementsAre("door", "grid", "n", "seen", "left", "i"));
  EXPECT_TRUE(std::ranges::none_of(outline.nodes(), [](const Node& n) { return n.value == 99; }));
  const std::size_t ampersands = outline.source().find("&&");
  EXPECT_EQ(operator_range(outline, *at(outline, "left % 2").parent),
            (Range{ampersands, ampersands + 2}));
}

TEST_F(Outlines, OldCAndRescuedSourcesAreRead) {
  const Outline& old = parse("a.c", "int t;\nmain() { scanf(\"%d\", &t); return abs(t) - t; }\n");
  EXPECT_EQ(shape_of(at(old, "abs(t) - t")), "(- (abs _ t) t)");
  const Outline& rescued = parse(
      "b.cpp", "#include \"stdafx.h\"\r\nvoid main() {\r\n  __int64 t = 1;\r\n  t++;\r\n}\r\n");
  EXPECT_EQ(at(rescued, "t++").line, 4);
  EXPECT_TRUE(at(rescued, "t++").is_postfix);
}

TEST_F(Outlines, JavaCountsBytesAndKnowsTypes) {
  const Outline& outline = parse("Main.java", R"(// 骨头 🦴
public class Main {
  static int n, steps[] = new int[4];
  int own;
  static boolean open(String[] rows, int x) {
    for (int i = 0, j = 1; i < n; i++, j--) if ((Math.abs(x) & 1) == 1) return false;
    return rows[x].charAt(0) != 'X';
  }
  public static void main(String[] a) { open(a, 0); }
})");
  EXPECT_EQ(shape_of(at(outline, "rows[x].charAt(0) != 'X'")), "(!= (Index (Index rows x) 0) 88)");
  EXPECT_EQ(at(outline, "rows[x].charAt(0)").type.kind, TypeKind::Char);
  EXPECT_EQ(shape_of(at(outline, "(Math.abs(x) & 1) == 1")), "(== (& (abs Math x) 1) 1)");
  EXPECT_EQ(shape_of(at(outline, "steps[] = new int[4]")), "(steps (new[] _ 4))");
  EXPECT_EQ(at(outline, "open(a, 0)").callee->line, 5);
  EXPECT_THAT(names_at(outline, "return false;"), ElementsAre("n", "steps", "rows", "x", "i", "j"));
}

TEST_F(Outlines, PythonFollowsItsRulesOfScope) {
  const Outline& outline = parse("a.py", R"(def go(x):  # 骨头
    global found
    a, b = x + 1, "é"
    if not 0 <= a < n or (b == 'X'):
        found = True
    elif x:
        go(a)
n = 3
a = [n for n in range(2)]
)");
  EXPECT_EQ(shape_of(at(outline, "not 0 <= a < n")), "(! (&& (<= 0 a) (< a n)))");
  EXPECT_FALSE(at(outline, "0 <= a").has_own_text);
  EXPECT_EQ(at(outline, "found").variable->storage, Storage::Global);
  EXPECT_EQ(only_value(*at(outline, "a").variable), &at(outline, "x + 1"));
  EXPECT_EQ(only_value(*at(outline, "n").variable), &at(outline, "3"));
  EXPECT_EQ(at(outline, "go(a)").child(1).variable, at(outline, "a").variable);
  EXPECT_EQ(at(outline, "go(a)").callee->text, "go");
  EXPECT_EQ(enclosing(at(outline, "go(a)"), NodeKind::If)->text, "elif");
  EXPECT_THAT(names_at(outline, "go(a)"), Contains("n").Times(1));
}

TEST_F(Outlines, WhatOnlyGccTakesHasNone) {
  EXPECT_FALSE(
      outline_of(*build("a.c", "int main() { int inner() { return 0; } return inner(); }")));
}

TEST(OutlineText, MalformedLinesAreRefused) {
  const Spelling cpp;
  const std::string file = "0\tFile\t0\t2\t\t\t\t\t\n";
  EXPECT_TRUE(Outline::read("x;", cpp, file + "1\tName\t0\t1\t\t\t\t\tx\n"));
  for (const char* line : {"1\tName\t0\t3\t\t\t\t\tx\n", "2\tName\t0\t1\t\t\t\t\tx\n",
                           "1\tIf\t0\t1\t\t\t\t\t\n", "1\tNoun\t0\t1\t\t\t\t\tx\n", "1\n"}) {
    EXPECT_FALSE(Outline::read("x;", cpp, file + line)) << line;
  }
}

}  // namespace
}  // namespace tempter
