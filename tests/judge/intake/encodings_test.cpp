#include "base/encoding.h"
#include "base/scan.h"
#include "judge/intake/archive.h"
#include "judge/intake/source_file.h"
#include "judge/run/build.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

using Encodings = InFolder;

/// Each with a comment in its script. Several end in a byte that is a backslash by itself.
const std::vector<std::pair<std::string_view, std::string>> kComments{
    {"UTF-8 UTF-16 UTF-16LE UTF-16BE GB18030 GBK GB2312", "奇偶剪枝"},
    {"GBK", "迷宮診"},
    {"BIG5 BIG5-HKSCS CP950", "搜尋是否成功"},
    {"SHIFT_JIS CP932 EUC-JP", "迷路を探索する表"},
    {"EUC-KR UHC", "미로 탐색"},
    {"CP1251 KOI8-R CP866 ISO-8859-5", "поиск в глубину"},
    {"LATIN1 CP1252 ISO-8859-15 CP850 MACINTOSH", "Größe prüfen"},
    {"CP1250 ISO-8859-2", "ścieżka długa"},
    {"CP1253", "αναζήτηση"},
    {"CP1254", "çıkış yolu"},
    {"CP1255", "חיפוש"},
    {"CP1256", "بحث"},
    {"TIS-620", "ค้นหา"}};

TEST_F(Encodings, ACommentInAnyOfThemChangesNoCodeAndKeepsItsBytes) {
  for (const auto& [encodings, comment] : kComments) {
    for (const std::string_view name : split(encodings, " ")) {
      const std::string bytes =
          from_utf8("int a; // " + comment + "\nint b;\n", std::string(name).c_str()).value_or("");
      const SourceFile file(bytes);
      EXPECT_THAT(file.text_to_build(),
                  testing::AllOf(StartsWith("int a; // "), testing::EndsWith("\nint b;\n"),
                                 Not(HasSubstr("\\\n"))))
          << name;
      EXPECT_TRUE(is_utf8(file.text())) << name;
      EXPECT_EQ(file.bytes_with(file.lines()), bytes) << name;
    }
  }
}

TEST_F(Encodings, AStatedOneIsBelievedAndAnUnknownOneRefused) {
  write("a.c", from_utf8("int main() { oops; } // Größe\n", "MACINTOSH").value_or(""));
  EXPECT_THAT(tempter({"check", "a.c", "--encoding", "macintosh"}).output, HasSubstr("Größe"));
  EXPECT_THAT(tempter({"check", "a.c", "--encoding", "none"}).errors,
              HasSubstr("--encoding does not know 'none'"));
}

TEST_F(Encodings, TheNamesInAZipAreReadTogether) {
  const std::vector<std::string> names{"谢伟.c", "张三.c", "王小明.c", "李四的作业.c"};
  std::map<std::string, std::string> files;
  for (const std::string& name : names)
    files[std::string(from_utf8(name, "GBK").value_or("").size(),
                      static_cast<char>('p' + files.size()))] = "";
  write_zip(path("a.zip"), files);
  std::string bytes = read("a.zip");
  auto name = names.begin();
  for (const auto& file : files)
    replace_all(bytes, file.first, from_utf8(*name++, "GBK").value_or(""));
  ArchiveBudget budget;
  std::vector<std::string> found;
  for (const ArchiveEntry& entry :
       unpack_archive(write("a.zip", bytes), path("out"), budget, "a.zip"))
    found.push_back(entry.name);
  EXPECT_THAT(found, testing::UnorderedElementsAreArray(names));
}

using Archives = InFolder;

TEST_F(Archives, ATarIsReadAsAZipIs) {
  write("class/ann/main.c", "int main() {}\n");
  fs::create_symlink("ann/main.c", path("class/bob.c"));
  ASSERT_TRUE(run({.arguments = {"/usr/bin/tar", "-czf", "../class.tar.gz", "."},
                   .environment = {"PATH=/usr/bin"},
                   .folder = path("class")})
                  .succeeded());
  const SubmissionList list = collect_submissions({path("class.tar.gz")});
  ASSERT_EQ(list.programs.size(), 1U);
  EXPECT_EQ(list.programs[0].name, path("class.tar.gz/ann/main.c"));
  EXPECT_THAT(list.skipped, ElementsAre(testing::Field(&SkippedFile::reason, "a link")));
}

TEST_F(Archives, ADamagedEntryCostsNoOther) {
  write_zip(path("a.zip"), {{"a.c", std::string(500, 'a')}, {"b.c", "int b;"}});
  std::string bytes = read("a.zip");
  const std::size_t data =
      30 + static_cast<std::size_t>(bytes[26] + bytes[28]);  // after the first header
  bytes.replace(data, 4, "\xFF\xFF\xFF\xFF");
  ArchiveBudget budget;
  const std::vector<ArchiveEntry> entries =
      unpack_archive(write("a.zip", bytes), path("out"), budget, "a.zip");
  EXPECT_THAT(entries.at(0).problem, StartsWith("cannot be unpacked"));
  EXPECT_EQ(read(entries.at(1).file), "int b;");
}

}  // namespace
}  // namespace tempter
