#include "judge/intake/submissions.h"

#include "base/encoding.h"
#include "base/errors.h"
#include "base/scan.h"
#include "judge/intake/archive.h"
#include "judge/run/build.h"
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
    const SubmissionList list = collect_submissions({path(name)}, {language_named(language)});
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

TEST_F(Intake, OneStudentsArchiveCostsTheNextNothing) {
  Files many{{"a.c", kPrintsOne}};
  while (many.size() < limits::kMaxArchiveEntries)
    many["lib/" + std::to_string(many.size()) + ".o"] = "";
  Files more = many;
  more["last"] = "";
  write("class.zip", zipped({{"amy.zip", zipped(many)},
                             {"bob.zip", zipped({{"b.c", kPrintsOne}, {"c", ""}})},
                             {"cy.zip", zipped(more)}}));
  std::vector<std::string> rows = taken("class.zip");
  rows.resize(3);
  EXPECT_THAT(rows, ElementsAre("class.zip/amy.zip/a.c C", "class.zip/bob.zip/b.c C",
                                HasSubstr("limit of 10,000 entries")));
  EXPECT_EQ(ArchiveBudget().share_of(limits::kMaxArchiveEntries).entries, 100);
}

TEST_F(Intake, WhatIsNeverUnpackedCostsNothing) {
  write("a.zip", zipped({{"p/a.c", "12345"}, {"p/.vs/db", "123456789"}, {".git/HEAD", "1"}}));
  ArchiveBudget budget{1, 6};
  EXPECT_EQ(unpack_archive(path("a.zip"), path("out"), budget, "a.zip").size(), 1U);
  EXPECT_EQ(budget.entries, 0);
  EXPECT_EQ(budget.bytes, 1U);
}

TEST_F(Intake, APathThatAnArchiveLacksIsAnError) {
  write_all({{"ok.c", kPrintsOne}, {"c.zip", zipped({{"a.c", kPrintsOne}})}});
  EXPECT_THAT(
      error_from<InputError>([&] { collect_submissions({path("ok.c"), path("c.zip/typo.c")}); }),
      HasSubstr("c.zip/typo.c: there is no such file"));
}

TEST_F(Intake, AStudentsEmptyFolderIsListed) {
  const Files files{{"c/ann/a.c", kPrintsOne},     {"c/ann/build/.keep", ""},
                    {"c/bob/.main.c", kPrintsOne}, {"c/cy/src/.keep", ""},
                    {"c/dan.c", kPrintsOne},       {"c/.git/HEAD", ""}};
  write_all(files);
  write("z.zip", zipped(files));
  for (const char* name : {"c", "z.zip", "z.zip/c"}) {
    EXPECT_THAT(taken(name), ElementsAre(HasSubstr("a.c C"), HasSubstr("dan.c C"),
                                         HasSubstr("c/bob/: a folder that is empty"),
                                         HasSubstr("c/cy/: a folder that is empty")))
        << name;
  }
}

TEST_F(Intake, ASourceJoinsOnlyTheProgramWhoseNameIsClosest) {
  const std::string program = "#include \"maze.h\"\nint main() { return walk(); }\n";
  const std::string source = "#include \"maze.h\"\n" + kDefinesWalk;
  for (const std::string folder : {"a/", "b/", "c/", "d/"})
    write(folder + "maze.h", "int walk();\nint old();\n");
  write_all({{"a/ann_main.c", program},
             {"a/ann_maze.c", source},
             {"a/bob_main.c", program},
             {"a/bob_maze.c", source},
             {"a/bobby_main.c", program},
             {"b/main_ann.c", program},
             {"b/maze_ann.c", source},
             {"b/main_bob.c", program},
             {"c/main.c", program},
             {"c/maze_test.c", program},
             {"c/maze.c", source},
             {"d/main.c", program},
             {"d/maze.c", source},
             {"d/maze - Copy.c", source + "int old() { return 0; }\n"},
             {"e/main.c", kCallsWalk},
             {"e/one.c", kDefinesWalk},
             {"e/two.c", "int walk() { return 2; }\n"}});
  for (const auto& [name, parts] : Files{{"a/ann_main.c", " C+maze.h+ann_maze.c"},
                                         {"a/bob_main.c", " C+maze.h+bob_maze.c"},
                                         {"a/bobby_main.c", " C+maze.h"},
                                         {"b/main_ann.c", " C+maze.h+maze_ann.c"},
                                         {"b/main_bob.c", " C+maze.h"},
                                         {"c/main.c", " C+maze.h+maze.c"},
                                         {"d/main.c", " C+maze.h+maze.c"},
                                         {"e/main.c", " C"}}) {
    EXPECT_THAT(taken(name), ElementsAre(name + parts));
  }
}

TEST_F(Intake, PythonsCommentsAndStringsAreNoCode) {
  write_all({{"p/a.py",
              "import maze  # and not, other\n\"\"\"\nimport other\n\"\"\"\nprint(maze.solve())\n"},
             {"p/maze.py",
              "\"\"\"Helpers.\n\nCall solve() once.\n\"\"\"\nimport sys  # for exit()\n"
              "HELP = 'it\\'s print(x)'\ndef solve():\n    return 1\n"},
             {"p/other.py", "def f(): pass\n"},
             {"p/b.py", "import runs\nprint(1)\n"},
             {"p/runs.py", "mark = '#'; n = input()\n"}});
  EXPECT_THAT(taken("p/a.py"), ElementsAre("p/a.py Python+maze.py"));
  EXPECT_THAT(taken("p/b.py"), ElementsAre("p/b.py Python"));
}

TEST_F(Intake, AnotherStudentsClassNeverHidesOneOfTheJdk) {
  const std::string start = " { public static void main(String[] a) { ";
  const std::string bob = "class Bob" + start + "new Stack(); } }";
  write_all({{"j/Ann.java", "import java.util.*;\nclass Ann" + start + "Stack<Integer> s; } }"},
             {"j/Bob.java", bob},
             {"j/Stack.java", "class Stack {}"},
             {"k/Bob.java", "import java.util.*;\n" + bob},
             {"k/Cy.java", "class Cy" + start + "} }"},
             {"k/Stack.java", "class Stack {}"}});
  EXPECT_THAT(taken("j"), ElementsAre("j/Ann.java Java", "j/Bob.java Java+Stack.java",
                                      "j/Stack.java: a part of j/Bob.java"));
  EXPECT_EQ(taken("k")[0], "k/Bob.java Java+Stack.java");
}

TEST_F(Intake, AnArchivesUtf8FlagIsBelieved) {
  std::string bytes =
      zipped({{"лΰ.c", kPrintsOne}, {"abcd.c", kPrintsOne}, {"efghij.c", kPrintsOne}});
  replace_all(bytes, "abcd.c", from_utf8("谢平.c", "GBK").value_or(""));  // by chance, valid UTF-8
  replace_all(bytes, "efghij.c", from_utf8("王小明.c", "GBK").value_or(""));
  write("a.zip", bytes);
  EXPECT_THAT(taken("a.zip"), ElementsAre("a.zip/лΰ.c C", "a.zip/王小明.c C", "a.zip/谢平.c C"));
}

TEST_F(Intake, StandardInputIsJudgedAndAPostKeepsItsLines) {
  const std::string post = "A post.\n\n```\n#include <stdio.h>\nint main() { oops; }\n```\n";
  const RunResult result = tempter({"check", "-"}, post);
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.output, HasSubstr("-:5:"));
}

const std::string kNeedsHeader = "#include \"walk.h\"\n" + kPrintsOne;

TEST_F(Intake, NobodyIsBuiltWithAClassmatesFile) {
  write_all({{"a/ann_main.c", "#include \"walk.h\"\n" + kCallsWalk},
             {"a/bob_main.c", kPrintsOne},
             {"a/walk.h", "int walk();\n"},
             {"a/cat_walk.c", "#include \"walk.h\"\n" + kDefinesWalk},
             {"b/ann.c", kNeedsHeader},
             {"b/bob.c", kNeedsHeader},
             {"b/walk.h", kDefinesWalk},
             {"p/ann.py", "import bob, bob_maze\nprint(1)\n"},
             {"p/bob.py", "def f(): pass\nif __name__ == '__main__':\n    print(1)\n"},
             {"p/bob_maze.py", "def f(): pass\n"}});
  EXPECT_EQ(taken("a")[0], "a/ann_main.c C+walk.h");
  EXPECT_THAT(taken("b"), ElementsAre("b/ann.c C", "b/bob.c C", HasSubstr("--include")));
  EXPECT_EQ(taken("p")[0], "p/ann.py Python");
}

TEST_F(Intake, ATeachersFilesComeFromASharedFolder) {
  write_all({{"class/ann.c", kNeedsHeader},
             {"class/bob/main.c", kNeedsHeader},
             {"class/bob/walk.h", "int own;\n"},
             {"given/walk.h", kDefinesWalk}});
  const SubmissionList list =
      collect_submissions({path("class")}, {.shared_folders = {path("given")}});
  EXPECT_THAT(list.programs.at(0).part_files, ElementsAre(path("given/walk.h")));
  EXPECT_THAT(list.programs.at(1).part_files, ElementsAre(path("class/bob/walk.h")));
}

TEST_F(Intake, AProjectIsFoundUnderEachPlatformsPrefix) {
  int serial = 5000;
  for (const std::string prefix :
       {"leeann_11_{}_", "Week 3_alee_attempt_2026-03-01-23-59-01_",
        "Cy Day_4005_assignsubmission_file_", "12-34 - Di Wu - Mar 1, 2026 1159 PM - "}) {
    for (const auto& [name, text] : Files{{"main.c", "#include \"walk.h\"\n" + kCallsWalk},
                                          {"walk.h", "int walk();\n"},
                                          {"walk.c", "#include \"walk.h\"\n" + kDefinesWalk}})
      write("c/" + fmt::format(fmt::runtime(prefix), ++serial) + name, text);
  }
  write("c/kimbo_12_6001_main-1.c", "#include \"walk.h\"\n" + kCallsWalk);
  const SubmissionList list = collect_submissions({path("c")});
  ASSERT_EQ(list.programs.size(), 5U);
  for (const Submission& program : list.programs)
    EXPECT_EQ(program.part_files.size(), program.student == "kimbo" ? 0U : 2U) << program.name;
}

TEST_F(Intake, WhatToolsMadeIsNoProgram) {
  const Files files{{"c/ann/main.c", kPrintsOne},
                    {"c/ann/CMakeLists.txt", "project(a)"},
                    {"c/ann/out/CMakeCache.txt", ""},
                    {"c/ann/out/probe.c", kPrintsOne},
                    {"c/bob/main.py", "print(input())\n"},
                    {"c/bob/pyvenv.cfg", "home"},
                    {"c/bob/bin/tool.py", "print(input())\n"},
                    {"c/cy/CMakeCache.txt", "in the source"},
                    {"c/cy/CMakeLists.txt", "project(a)"},
                    {"c/cy/CMakeFiles/id.c", kPrintsOne},
                    {"c/cy/main.c", kPrintsOne}};
  write_all(files);
  write("z.zip", zipped(files));
  fs::copy_file("/bin/true", path("c/ann/a.out"));
  for (const char* name : {"c", "z.zip"}) {
    const SubmissionList list = collect_submissions({path(name)});
    using testing::Field;
    EXPECT_THAT(list.programs,
                ElementsAre(Field(&Submission::student, "ann"), Field(&Submission::student, "bob"),
                            Field(&Submission::student, "cy")));
    EXPECT_THAT(taken(name),
                testing::Contains(HasSubstr("c/ann/out/: a folder that a build tool")));
  }
}

TEST_F(Intake, AHeaderBehindItsOwnGuardJoins) {
  write_all(
      {{"p/a.c", "#ifndef WALK_H\n#include \"walk.h\"\n#endif\n" + kPrintsOne}, {"p/walk.h", ""}});
  EXPECT_EQ(taken("p")[0], "p/a.c C+walk.h");
}

}  // namespace
}  // namespace tempter
