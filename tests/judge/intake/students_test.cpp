#include "judge/intake/students.h"

#include <rapidcheck/gtest.h>

#include "tests/support/support.h"

namespace tempter {
namespace {

std::vector<std::string> owners_of(const std::vector<std::string>& paths) {
  const Students students(paths, paths);
  std::vector<std::string> owners(paths.size());
  std::ranges::transform(paths, owners.begin(),
                         [&](const std::string& path) { return students.owner_of(path); });
  return owners;
}

TEST(Students, ComeFromThePlatformTheFolderOrTheFile) {
  EXPECT_THAT(owners_of({"c.zip/Ann Lee_123456_assignsubmission_file_/main.cpp",
                         "c.zip/group 1/Bo Kim_123457_assignsubmission_file_main.cpp",
                         "c.zip/leeann_LATE_1234_567890_bone_v2.cpp",
                         "c.zip/Week 3_alee_attempt_2026-03-01-23-59-01_main.cpp",
                         "c.zip/1234-5678 - Ann Lee-Wu - Mar 1, 2026 1159 PM/a.c",
                         "c.zip/j.smith/src/Main.java", "c.zip/谢伟.zip/1010/a.cpp",
                         "c.zip/2026001_谢伟.cpp.txt", "c.zip/k.smith.py", "c.zip/ann.md#2"}),
              ElementsAre("Ann Lee", "Bo Kim", "leeann", "alee", "Ann Lee-Wu", "j.smith", "谢伟",
                          "2026001_谢伟", "k.smith", "ann"));
  EXPECT_THAT(owners_of({"class/ann/src/main.c"}), ElementsAre("ann"));
  EXPECT_THAT(owners_of({"Ann Lee_123456_assignsubmission_file_/bone.c"}), ElementsAre("Ann Lee"));
}

TEST(Students, NamesakesAndTheAnonymousStayApart) {
  EXPECT_THAT(owners_of({"c/Participant_1_assignsubmission_file/a.c",
                         "c/Ann Lee_2_assignsubmission_file/a.c",
                         "c/Ann Lee_3_assignsubmission_file/a.c", "c/LATE_anon_Zq9xY_5678_a.c",
                         "c/anon_12345_5679_a.c", "c/lab_3_ann_lee_attempt_2026-03-01-23-59-01_a.c",
                         "c/lab_3_bo_lee_attempt_2026-03-01-23-59-02_a.c"}),
              ElementsAre("Participant (1)", "Ann Lee (2)", "Ann Lee (3)", "anon (Zq9xY)",
                          "anon (12345)", "ann_lee", "bo_lee"));
}

TEST(Students, ANameThatOnlyLooksLikeAPlatformsNamesNobody) {
  EXPECT_THAT(owners_of({"c/ann/lab_3_1010_final.c", "c/bob/main.c"}), ElementsAre("ann", "bob"));
  EXPECT_THAT(owners_of({"c/lab_3_1010_ann.c", "c/lab_3_1010_bob.c"}),
              ElementsAre("lab_3_1010_ann", "lab_3_1010_bob"));
  for (const std::string folder : {"2025-2026 - Algorithms - Week 3/", "cs_2025_101_week3/"})
    EXPECT_THAT(owners_of({folder + "ann.c", folder + "bob.c"}), ElementsAre("ann", "bob"));
}

RC_GTEST_PROP(Students, TwoFilesHaveOneOwnerJustIfThePlatformGaveThemOneNumber, ()) {
  const auto form =
      *rc::gen::element<std::string>("c/{0}_{1}_assignsubmission_file_a{2}.c",
                                     "c/{0}_{1}_9000{2}_a.c", "c/{1}-77 - {0} - Mar 1 - a{2}.c");
  const auto numbers = *rc::gen::container<std::vector<int>>(6, rc::gen::inRange(1, 9));
  std::vector<std::string> paths;
  paths.reserve(numbers.size());
  for (const int number : numbers)
    paths.push_back(
        fmt::format(fmt::runtime(form), number % 2 == 0 ? "lee" : "kim", number, paths.size()));
  const std::vector<std::string> owners = owners_of(paths);
  for (std::size_t at = 1; at < numbers.size(); ++at)
    RC_ASSERT((owners[at] == owners[0]) == (numbers[at] == numbers[0]));
}

}  // namespace
}  // namespace tempter
