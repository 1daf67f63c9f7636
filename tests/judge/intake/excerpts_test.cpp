#include "judge/intake/excerpts.h"

#include "base/encoding.h"
#include "base/scan.h"
#include "judge/intake/content.h"
#include "judge/languages/languages.h"
#include "judge/run/patch.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

const std::string kSmallC =
    "#include <stdio.h>\n\nint main() {\n  int a = 1;\n  printf(\"%d\", a);\n}\n";
const std::string kSmallPython = "import sys\n\ndef f(a):\n    return a\n\nprint(f(input()))\n";

/// `format` gets the line's number and its text.
std::string each_line_as(std::string_view format, std::string_view code) {
  std::string text;
  int number = 0;
  for (const std::string_view line : split(code, "\n")) {
    text += fmt::format(fmt::runtime(format), ++number, line) + "\n";
  }
  return text;
}

std::vector<std::string> codes_in(const std::string& text) {
  const SourceFile file(text);
  std::vector<std::string> codes;
  for (const FoundProgram& found : programs_in(file, languages()))
    codes.push_back(code_of(file, found.excerpt));
  return codes;
}

std::string on_line(std::size_t line, const std::string& code) {
  return std::string(line - 1, '\n') + code;
}

std::vector<fs::path> example_sources() {
  std::vector<fs::path> files = files_below(source_path("corpus/styles"));
  for (const fs::path& file : files_below(source_path("corpus/submissions"))) {
    if (file.stem() == "accepted" || file.stem() == "Accepted" || file.stem() == "Main")
      files.push_back(file);
  }
  return files;
}

TEST(Excerpts, EveryExampleIsFoundInEveryFormOnItsOwnLines) {
  for (const fs::path& file : example_sources()) {
    SCOPED_TRACE(file.string());
    const std::string code = SourceFile(read_file(file)).text();
    const SourceKind* language = languages().by_content(code);
    ASSERT_NE(language, nullptr);
    EXPECT_EQ(as_language(*language).instrumentable ? "C" : language->name,
              language_of(file)->instrumentable ? "C" : language_of(file)->name);
    EXPECT_THAT(codes_in(code), ElementsAre(code));
    EXPECT_TRUE(stated_program(SourceFile(code), languages()).is_whole_file());
    EXPECT_THAT(codes_in("# It's a title\n```js\n" + code + "```\nThat's all.\n"),
                ElementsAre(on_line(3, code)));
    EXPECT_THAT(codes_in(each_line_as("> {1}", "~~~\n" + code + "~~~\n")),
                ElementsAre(on_line(2, code)));
    for (const char* format : {"{:3} {}", "{} {}", "{:<4}{}", "{:02}.{}", "{}: {}", "{:3} | {}",
                               "{:6}\t{}", "{}\u00A0{}"}) {
      const SourceFile listing(each_line_as(format, code));
      EXPECT_EQ(code_of(listing, stated_program(listing, languages()).excerpt), code) << format;
    }
  }
}

TEST(Excerpts, CodeWithoutFencesIsCutOutOfProse) {
  for (const std::string& code : {kSmallC, kSmallPython}) {
    for (const char* format : {"{1}", "    {1}", "\t{1}", "{:2} {}"}) {
      const std::string post = "Dear teacher, here's my work:\n\n" + each_line_as(format, code) +
                               "\nThank you (very much).\n";
      EXPECT_THAT(codes_in(post), ElementsAre(on_line(3, code))) << post;
    }
  }
}

TEST(Excerpts, AMainThatProseQuotesIsNoProgram) {
  for (const std::string prose : {"My `int main()` reads the maze.", "I wrote int main() as usual.",
                                  "It all starts in `int main() { ... }` as usual."}) {
    EXPECT_THAT(codes_in(fmt::format("{0}\n\n{1}\n{0}\n", prose, kSmallC)),
                ElementsAre(on_line(3, kSmallC)))
        << prose;
    EXPECT_THAT(codes_in(fmt::format("{0}\n```\n{1}```\n{0}\n", prose, kSmallC)),
                ElementsAre(on_line(3, kSmallC)))
        << prose;
  }
}

TEST(Excerpts, AColumnOfNumbersMayStandApart) {
  const std::string numbers = "1\n2\n3\n4\n5\n6\n";
  const SourceFile above(numbers + kSmallC);
  EXPECT_EQ(code_of(above, stated_program(above, languages()).excerpt), on_line(7, kSmallC));
  const SourceFile below(kSmallC + numbers);
  EXPECT_EQ(code_of(below, stated_program(below, languages()).excerpt), kSmallC + "\n\n\n\n\n\n");
}

TEST(Excerpts, NumbersAndFencesInsideAProgramStay) {
  const std::string table =
      "#include <stdio.h>\nint a[] = {\n1,\n2,\n3,\n4,\n5};\nint main() { puts(\"\"); }\n";
  const std::string comment = "/*\n```\n1\n2\n3\n4\n5\n```\n*/\n" + kSmallC;
  for (const std::string& code : {table, comment}) {
    EXPECT_THAT(codes_in(code), ElementsAre(code));
    EXPECT_TRUE(stated_program(SourceFile(code), languages()).is_whole_file());
  }
}

TEST(Excerpts, APostGivesEachWholeProgramAndNoFragment) {
  const std::string post = "```\n4 4 5\n```\n```c\nif (a) return;\n```\n```c\n" + kSmallC +
                           "```\nor\n```\n" + kSmallPython;
  EXPECT_THAT(codes_in(post), ElementsAre(on_line(8, kSmallC), on_line(17, kSmallPython)));
  EXPECT_THAT(codes_in(kSmallC + "And faster:\n" + kSmallC),
              ElementsAre(kSmallC, on_line(8, kSmallC)));
}

TEST(Excerpts, ProseDataAndOtherLanguagesAreNoPrograms) {
  for (const char* text :
       {"", "Call main() first; then print(x) what input() gave.\nIt is that easy.\n",
        "1\n2\n3\n4\n5\n", "4 4 5\nS.X.\n..X.\n..XD\n....\n0 0 0\n",
        "all:\n\tg++ main.cpp -o main\n", "fn main() { println!(\"a\"); }\n",
        "class A { static void Main(string[] a) { B(); } }\n"}) {
    EXPECT_THAT(codes_in(text), IsEmpty()) << text;
  }
  for (const fs::path& page : files_below(source_path("corpus/seeds"))) {
    EXPECT_THAT(codes_in(read_file(page)), IsEmpty()) << page;
  }
}

TEST(Excerpts, ARepairChangesThePostAndKeepsItsMargins) {
  const SourceFile post(
      from_utf8("迷宫\r\n" + each_line_as("  {:2}  {}\r", kSmallC) + "完\r\n", "GBK").value_or(""));
  const Origin origin{.whole = post, .excerpt = programs_in(post, languages()).at(0).excerpt};
  const SourceFile code(code_of(post, programs_in(post, languages()).at(0).excerpt));
  std::string changed = "#include <math.h>\n" + code.text();
  replace_all(changed, "  int a = 1;\n", "  int a = 2;\n  ++a;\n");
  const Patch in_code = patch_for("p.md", code, {.source = code.text()}, changed).value_or(Patch());
  const Patch patch = patch_in_whole_file("p.md", origin, in_code).value_or(Patch());
  EXPECT_THAT(patch.readable_diff, HasSubstr(" 迷宫\n+   1  #include <math.h>\n"));
  EXPECT_THAT(patch.readable_diff,
              HasSubstr("-   4    int a = 1;\n+   4    int a = 2;\n+   4    ++a;\n"));
  EXPECT_EQ(SourceFile(patch.bytes).encoding(), "GB18030");
  EXPECT_THAT(
      codes_in(patch.bytes),
      ElementsAre(HasSubstr(
          "\n#include <math.h>\n#include <stdio.h>\n\nint main() {\n  int a = 2;\n  ++a;\n")));
  EXPECT_EQ(patch.changes.back().first, 5);
}

}  // namespace
}  // namespace tempter
