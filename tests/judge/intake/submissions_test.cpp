#include "judge/intake/submissions.h"

#include "base/encoding.h"
#include "base/errors.h"
#include "base/scan.h"
#include "judge/intake/archive.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

const std::string kPrintsOne = "#include <stdio.h>\nint main() { puts(\"1\"); }\n";
const std::string kCallsWalk =
    "#include <stdio.h>\nint walk();\nint main() { printf(\"%d\\n\", walk()); }\n";
const std::string kDefinesWalk = "int walk() { return 1; }\n";

class Intake : public InFolder {
 protected:
  using Files = std::map<std::string, std::string>;

  void write_all(const Files& files) const {
    for (const auto& [name, content] : files) write(name, content);
  }

  static std::string zipped(const Files& files) {
    const ScratchFolder scratch;
    write_zip(scratch.path() / "a.zip", files);
    return read_file(scratch.path() / "a.zip");
  }

  /// "name language+parts" for each program, and then "name: reason" for each skipped file.
  std::vector<std::string> taken(const std::string& name, const char* language = "") const {
    const SubmissionList list = collect_submissions({path(name)}, language_named(language));
    std::vector<std::string> rows;
    for (const Submission& program : list.programs) {
      rows.push_back(
          program.name + " " +
          (program.language != nullptr ? std::string(program.language->name) : program.problem));
      if (!program.origin) continue;
      for (const ProjectPart& part : program.origin->parts) rows.back() += "+" + part.file_name;
    }
    for (const SkippedFile& file : list.skipped) rows.push_back(file.name + ": " + file.reason);
    for (std::string& row : rows) replace_all(row, path("").string(), "");
    return rows;
  }

  std::string output_of(const std::string& name) const {
    return build_submission(path(name), {})->run("", 5).output;
  }
};

TEST_F(Intake, AProgramIsToldByItsNameOrItsContent) {
  write_all({{"c/a", kPrintsOne},
             {"c/b.cpp.txt", "broken"},
             {"c/c.cpp~", kPrintsOne},
             {"c/d.txt", "print(input())\n"},
             {"c/e.txt", "Notes.\n"},
             {"c/f.py", kPrintsOne}});
  EXPECT_THAT(taken("c"), ElementsAre("c/a C", "c/b.cpp.txt C++", "c/c.cpp~ C++", "c/d.txt Python",
                                      "c/f.py Python", "c/e.txt: not a program"));
  EXPECT_THAT(taken("c", "java"),
              ElementsAre("c/a Java", "c/b.cpp.txt C++", "c/c.cpp~ C++", "c/d.txt Java",
                          "c/f.py Python", "c/e.txt: not a program"));
  EXPECT_THAT(taken("c/f.py", "c"), ElementsAre("c/f.py C"));
  EXPECT_THAT(taken("c/e.txt", "c"), ElementsAre("c/e.txt C"));
  EXPECT_THAT(error_from<InputError>([&] { taken("c/e.txt"); }), HasSubstr("--language"));
}

TEST_F(Intake, AFileThatIsNotJudgedSaysWhy) {
  std::string many;
  for (int copy = 0; copy < 60; ++copy) many += kPrintsOne;
  write_all(
      {{"c/a.txt", many}, {"c/b.txt", ""}, {"c/c.txt", kPrintsOne + '\0'}, {"c/d.pdf", "%PDF"}});
  EXPECT_THAT(taken("c"),
              ElementsAre(HasSubstr("more than 50 programs"), "c/b.txt: an empty file",
                          HasSubstr("bytes that no text has"), HasSubstr("a document")));
}

TEST_F(Intake, WhatLooksLikeCMayTurnOutToBeCpp) {
  write("a.txt",
        "#include <stdio.h>\nvoid f(int& a) { a = 1; }\nint main() { int a; f(a); printf(\"%d\", "
        "a); }\n");
  EXPECT_EQ(build_submission(path("a.txt"), {})->language().name, "C++");
}

TEST_F(Intake, EachProgramOfAPostHasANameThatFindsItAgain) {
  write("p.md", "```\n" + kPrintsOne + "```\n```\nprint(input())\n```\n");
  EXPECT_THAT(taken("p.md"), ElementsAre("p.md#1 C", "p.md#2 Python"));
  EXPECT_THAT(taken("p.md#2"), ElementsAre("p.md#2 Python"));
  EXPECT_THAT(error_from<InputError>([&] { taken("p.md#3"); }), HasSubstr("holds 2 programs"));
  const SubmissionList list = collect_submissions({path("p.md")});
  EXPECT_NE(content_key(list.programs[0]), content_key(list.programs[1]));
  EXPECT_EQ(file_name_of(list.programs[1]), path("p.md"));
}

TEST_F(Intake, AProjectIsOneProgram) {
  write_all({{"p/src/main.cpp",
              "#include <cstdio>\n#include \"Maze.h\"\nint main() { printf(\"%d\\n\", "
              "Maze().walk() + game::steps() + size); }\n"},
             {"p/include/maze.h",
              "#pragma once\nextern int size;\nstruct Maze {\n public:\n  int "
              "walk();\n};\nnamespace game { int steps(); }\n"},
             {"p/src/maze.cpp", "#include \"../include/maze.h\"\nint Maze::walk() { return 1; }\n"},
             {"p/src/size.cpp", "int size = 2;\n"},
             {"p/src/steps.cpp", "#include \"maze.h\"\nint game::steps() { return 4; }\n"}});
  EXPECT_THAT(taken("p"),
              testing::AllOf(testing::SizeIs(5),
                             testing::Contains("p/src/maze.cpp: a part of p/src/main.cpp")));
  EXPECT_EQ(output_of("p/src/main.cpp"), "7\n");
  const auto key = [&] { return content_key(collect_submissions({path("p")}).programs.at(0)); };
  const std::string before = key();
  write("p/src/size.cpp", "int size = 3;\n");
  EXPECT_NE(key(), before);
}

TEST_F(Intake, ProjectsInOtherLanguagesFindTheirParts) {
  write_all({{"j/app/Main.java",
              "package app; import lib.*;\nclass Main { public static void main(String[] a) { "
              "Maze.walk(); } }"},
             {"j/app/Maze.java", "package app; import lib.Cell; class Maze { Cell c; }"},
             {"j/lib/Cell.java", "package lib; public class Cell {}"},
             {"p/a.py", "import sys, maze\nprint(maze.walk())\n"},
             {"p/maze.py", "def walk():\n    return 1\n"},
             {"s/a.pas", "uses Maze; begin end."},
             {"s/MAZE.PAS", "unit maze; interface implementation end."}});
  EXPECT_EQ(taken("j")[0], "j/app/Main.java Java+Maze.java+Cell.java");
  EXPECT_THAT(taken("p"), ElementsAre("p/a.py Python+maze.py", "p/maze.py: a part of p/a.py"));
  EXPECT_EQ(taken("s")[0], "s/a.pas Pascal+maze.pas");
  EXPECT_EQ(output_of("p"), "1\n");
}

TEST_F(Intake, SeparateProgramsAreNeverOneProject) {
  write_all(
      {{"c/amy.c", kCallsWalk},
       {"c/bob.c", kDefinesWalk},
       {"c/cat.c", "#include \"dan.c\"\n"},
       {"c/dan.c",
        "#ifdef LOCAL\n#include \"debug.h\"\n#endif\n// #include \"debug.h\"\n" + kPrintsOne},
       {"c/debug.h", "int debug;\n"},
       {"c/eve.py", "import queue, fay\nprint(input())\n"},
       {"c/fay.py", "print(input())\n"},
       {"c/Gus.java",
        "class Gus { public static void main(String[] a) { new Node(); Hal h; } }\nclass Node {}"},
       {"c/Hal.java", "class Hal { public static void main(String[] a) {} }"},
       {"c/Node.java", "class Node {}"},
       {"c/queue.py", "def f(): pass\n"}});
  EXPECT_THAT(taken("c"), testing::AllOf(testing::SizeIs(11), testing::Each(Not(HasSubstr("+"))),
                                         testing::Each(Not(HasSubstr("a part")))));
  write_all({{"d/amy/a.c", kCallsWalk},
             {"d/amy/walk.c", kDefinesWalk},
             {"d/bob/a.c", "#include \"../amy/walk.c\"\n" + kCallsWalk}});
  EXPECT_THAT(taken("d"), ElementsAre("d/amy/a.c C+walk.c", "d/bob/a.c C",
                                      "d/amy/walk.c: a part of d/amy/a.c"));
}

TEST_F(Intake, APartGoesToTheProgramThatItIsNamedLike) {
  const std::string header = "#include \"walk.h\"\n";
  const std::string main = header + "int main() { return walk(); }\n";
  write_all({{"c/walk.h", "int walk();\n"},
             {"c/ann_main.c", main},
             {"c/ann_walk.c", header + kDefinesWalk},
             {"c/bob_main.c", main},
             {"c/bob_walk.c", header + kDefinesWalk},
             {"c/cy_main.c", main},
             {"d/walk.h", "int walk();\n"},
             {"d/main.c", main},
             {"d/walk - Copy.c", header + kDefinesWalk},
             {"d/walk.c", header + kDefinesWalk}});
  EXPECT_THAT(taken("c"),
              testing::IsSupersetOf({"c/ann_main.c C+walk.h+ann_walk.c",
                                     "c/bob_main.c C+walk.h+bob_walk.c", "c/cy_main.c C+walk.h"}));
  EXPECT_THAT(taken("d"), testing::Contains("d/main.c C+walk.h+walk.c"));
}

TEST_F(Intake, ProseInAPythonModuleIsNoCode) {
  write_all({{"p/main.py", "from maze import solve\nprint(solve())\n"},
             {"p/maze.py",
              "\"\"\"\nCall solve() once.\n\"\"\"\nimport sys  # for exit()\ndef solve():\n"
              "    return '#'\n"}});
  EXPECT_THAT(taken("p"), testing::Contains("p/main.py Python+maze.py"));
}

TEST_F(Intake, AnotherStudentsClassDoesNotKeepAJavaProgramFromCompiling) {
  write_all({{"j/Ann.java",
              "import java.util.*;\nclass Ann { public static void main(String[] a) {\n"
              "  System.out.println(new Stack<Integer>().size()); } }\n"},
             {"j/Stack.java", "class Stack {}\n"}});
  EXPECT_EQ(output_of("j/Ann.java"), "0\n");
}

TEST_F(Intake, AnEmptyFolderHasARowAndAMissingNameIsAnError) {
  write_all({{"c/ann.c", kPrintsOne}, {"c/bob/.hidden", ""}, {"z.zip", zipped({{"a.c", "a"}})}});
  EXPECT_THAT(taken("c"), ElementsAre("c/ann.c C", "c/bob: an empty folder"));
  EXPECT_THROW(collect_submissions({path("c/ann.c"), path("z.zip/typo.c")}), InputError);
}

TEST_F(Intake, HiddenFilesInAnArchiveUseUpNoRoom) {
  write("a.zip", zipped({{"a.c", "12345"}, {".vs/large", std::string(1000, 'x')}}));
  ArchiveBudget budget{.entries = 1, .bytes = 10};
  const ScratchFolder folder;
  EXPECT_EQ(unpack_zip(path("a.zip"), folder.path(), budget, "a.zip").size(), 1U);
  EXPECT_EQ(budget.bytes, 5U);
}

TEST_F(Intake, AHeaderIsNeverALinkToElsewhere) {
  write_all({{"private/a.h", "secret"},
             {"p/a.c", "#include \"a.h\"\n#include \"l/a.h\"\n" + kPrintsOne}});
  fs::create_symlink(path("private/a.h"), path("p/a.h"));
  fs::create_directory_symlink(path("private"), path("p/l"));
  EXPECT_THAT(taken("p/a.c"), ElementsAre("p/a.c C"));
  EXPECT_EQ(taken("p")[0], "p/a.c C");
}

TEST_F(Intake, ArchivesInsideAreOpenedAndOneThatIsBadCostsOnlyItself) {
  const std::string amy = zipped({{"a.c", kCallsWalk}, {"w.c", kDefinesWalk}});
  write("c/class.zip", zipped({{"amy.zip", amy},
                               {"bob.zip", "damaged"},
                               {"cat.zip", zipped({{"../a.c", "x"}})},
                               {"dan.rar", "x"}}));
  EXPECT_THAT(taken("c"),
              ElementsAre("c/class.zip/amy.zip/a.c C+w.c", HasSubstr("bob.zip: cannot open"),
                          HasSubstr("leads out"), HasSubstr("dan.rar: an archive that is no zip"),
                          HasSubstr("w.c: a part of")));
  EXPECT_THAT(taken("c/class.zip/amy.zip/a.c"), ElementsAre("c/class.zip/amy.zip/a.c C+w.c"));
  std::string nested = amy;
  for (int depth = 0; depth < 6; ++depth) nested = zipped({{"a.zip", nested}});
  write("deep.zip", nested);
  EXPECT_THAT(taken("deep.zip"), ElementsAre(HasSubstr("inside more than 4 archives")));
}

TEST_F(Intake, ArchivesInsideShareTheLimits) {
  Files many{{"a.c", kPrintsOne}};
  while (many.size() < limits::kMaxArchiveEntries / 2) many[fmt::format(".{}", many.size())] = "";
  const std::string half = zipped(many);
  write("class.zip", zipped({{"amy.zip", half}, {"bob.zip", half}}));
  EXPECT_THAT(taken("class.zip"),
              ElementsAre("class.zip/amy.zip/a.c C", HasSubstr("10,000 entries, together with")));
}

TEST_F(Intake, AnArchivesUtf8FlagIsBelieved) {
  std::string bytes = zipped({{"лΰ.c", kPrintsOne}, {"abcd.c", kPrintsOne}});
  replace_all(bytes, "abcd.c", from_utf8("谢平.c", "GBK").value_or(""));
  write("a.zip", bytes);
  EXPECT_THAT(taken("a.zip"), ElementsAre("a.zip/лΰ.c C", "a.zip/谢平.c C"));
}

TEST_F(Intake, StandardInputIsJudgedAndAPostKeepsItsLines) {
  const std::string post = "A post.\n\n```\n#include <stdio.h>\nint main() { oops; }\n```\n";
  const RunResult result = tempter({"check", "-"}, post);
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.output, HasSubstr("-:5:"));
}

}  // namespace
}  // namespace tempter
