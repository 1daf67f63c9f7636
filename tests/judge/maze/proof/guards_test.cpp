#include "judge/maze/proof/compiler_dependence.h"
#include "judge/maze/proof/open_order.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

class ProofGuards : public InFolder {
 protected:
  /// The outline is all that is needed, so the compiler is spared the library.
  bool has_open_order(const std::string& statement, const std::string& definitions = "") {
    const auto program = build(
        "main.cpp",
        definitions +
            "\nextern \"C\" { int getchar(); int putchar(int); int scanf(const char*, ...); }\n"
            "int g, h, a[9], *p = &g, &r = g;\n"
            "int two(int x, int y) { return x - y; }\n"
            "int bump() { return ++g; }\n"
            "int through() { return bump(); }\n"
            "int count() { static int calls; return ++calls; }\n"
            "int own(int x) { int y = x; return ++y; }\n"
            "int set(int& x) { return x = 1; }\n"
            "int say() { putchar(1); return 0; }\n"
            "struct S { int v; int inc() { return ++v; } } s;\n"
            "int main() { int i = 0; " +
            statement + " }\n");
    const std::optional<Outline> outline = outline_of(*program);
    EXPECT_TRUE(outline) << statement;
    return outline && line_of_open_order(*outline).has_value();
  }

  std::string dependence_in(const std::string& lines) {
    const auto program = build("main.cpp", lines + "\nint main() {}\n");
    const std::optional<Outline> outline = outline_of(*program);
    return outline ? compiler_dependence(*program, *outline).value_or(prover::Reason()).subject
                   : "no outline";
  }
};

TEST_F(ProofGuards, FindOperandsThatChangeEachOther) {
  for (const char* statement :
       {"two(i++, i);", "h = g + through();", "h = bump() - *p;", "h = bump() - r;",
        "h = count() - count();", "a[i] = i++;", "i = i++;", "two(set(i), i);",
        "const int& k = g; h = bump() - k;", "two(say(), say());", "h = s.inc() - s.v;",
        "g += bump();", "two(getchar(), getchar());", "auto f = [&] { return ++i; }; h = f() - i;",
        "int (*f)() = bump; h = f() - g;", "struct T { int v; T() { v = ++g; } }; two(T().v, g);",
        "struct T { int v; T() : v(++g) {} }; two(T().v, g);", "switch (two(i++, i)) {}",
        "h = ({ i++; }) - i;"}) {
    EXPECT_TRUE(has_open_order(statement)) << statement;
  }
}

TEST_F(ProofGuards, LookIntoEveryKindOfFunction) {
  const std::string head = "int k; int sub(int x, int y) { return x - y; }\n";
  for (const auto& [definitions, statement] : std::vector<std::pair<std::string, std::string>>{
           {"struct T { int v; T() : v(sub(k++, k)) {} };", "T t;"},
           {"struct T { int v = sub(k++, k); };", "T t;"},
           {"struct T { int v; T() : v(++k) {} };", "two(T().v, k);"},
           {"struct T { T(); int v; }; T::T() { v = ++k; }", "two(T().v, k);"},
           {"template <class V> V f(V x) { return sub(x++, x); }", "f(1);"},
           {"template <class V> V f(V) { return ++k; }", "two(f(1), k);"},
           {"template <class V> struct T { V f() { return ++k; } };", "two(T<int>().f(), k);"},
           {"namespace n { int f() { return ++k; } }", "two(n::f(), k);"},
           {"int f(); int e() { return sub(f(), k); } int f() { return ++k; }", ""},
           {"int first = sub(k++, k);", ""},
           {"int f(int x = k++, int y = k) { return x - y; }", "f();"},
           {"struct T { operator int() { return ++k; } } t;", "two(t, k);"},
           {"struct T { int operator[](int) { return ++k; } } t;", "two(t[0], k);"},
           {"struct T { virtual int f() { return 0; } }; struct U : T { int f() { return ++k; } } "
            "u; T& t = u;",
            "two(t.f(), k);"},
           {"struct T { T() {} T(const T&) { ++k; } };", ""},
           {"struct T { friend int f(T) { return ++k; } } t;", "two(f(t), k);"},
           {"struct T { ~T() { ++k; } };", ""},
           {"struct T { int v; T(int* q) : v(*q) {} };", "two(T(&g).v, bump());"},
           {"#define BOTH(x) sub(x, x)", "BOTH(i++);"}}) {
    EXPECT_TRUE(has_open_order(statement, head + definitions)) << definitions;
  }
}

TEST_F(ProofGuards, PassOperandsWhoseOrderIsFixedOrDoesNotMatter) {
  EXPECT_FALSE(has_open_order(
      "g = bump(); h = own(i) + own(g); h = bump() && g; h = (bump(), g); a[i++] = h; a[i] = "
      "getchar(); g = h = 0;"
      "std::cin >> g >> h >> a[i]; std::cout << (bump() ? 1 : 2) << std::endl; h = scanf(\"%d%d\", "
      "&g, &a[i]) != -1;"
      "P one(g, h); two(P(g + 1, h).x, one.y);",
      "#include <iostream>\nstruct P { int x, y; P(int a = 0, int b = 0) : x(a), y(b) {} };"));
}

TEST_F(ProofGuards, FindWhatOnlyOneCompilerSees) {
  EXPECT_EQ(dependence_in("#ifdef __clang__\n#endif"), "#ifdef __clang__");
  EXPECT_EQ(dependence_in("#if 0\n#elif __OPTIMIZE__\n#endif"), "#elif __OPTIMIZE__");
  EXPECT_EQ(dependence_in("int v = __GN\\\nUC__;"), "__GNUC__");
  EXPECT_EQ(dependence_in("#define V(a) _##a"), "##");
  EXPECT_EQ(dependence_in("[[gnu::const]] int f();"), "[[");
  EXPECT_EQ(dependence_in("#pragma pack(1)"), "#pragma pack(1)");
  EXPECT_EQ(dependence_in("#line 7"), "#line 7");
  EXPECT_EQ(dependence_in("# 2"), "# 2");
  EXPECT_EQ(dependence_in("int a = 1'0, v = __GNUC__, b = 1'0;"), "__GNUC__");
  EXPECT_EQ(dependence_in("auto a = R\"(\")\"; int v = __GNUC__; auto b = R\"(\")\";"), "R\"");
  EXPECT_EQ(dependence_in("long a; long long* b = (long long*)&a;"), "(long long*)&a");
  EXPECT_THAT(dependence_in("#pragma GCC optimize(\"short-enums\")"), StartsWith("#pragma"));
}

TEST_F(ProofGuards, PassWhatBothCompilersSee) {
  EXPECT_EQ(
      dependence_in("#ifndef ONLINE_JUDGE\n#else\n#endif\n#ifdef _WIN32\n#endif\n#pragma "
                    "warning(disable:4996)\n#pragma GCC optimize(\"O3\")\n"
                    "#define _CRT_SECURE_NO_WARNINGS\nconst char* s = \"__clang__\"; // __GNUC__"),
      "");
}

}  // namespace
}  // namespace tempter
