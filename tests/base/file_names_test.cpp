#include "base/file_names.h"

#include "base/encoding.h"
#include "tests/support/support.h"

namespace tempter {
namespace {

std::string written_in(const std::string& name, const char* encoding) {
  return from_utf8(name, encoding).value_or("");
}

TEST(FileNames, ComeBackFromTheirEncodingAloneAndTogether) {
  const std::map<std::string, std::vector<std::string>> names{
      {"GBK", {"谢伟.cpp", "张三/作业1.c", "王喆.cpp", "毛", "2021001_李明_hw.cpp", "陆路.py"}},
      {"BIG5", {"王小明.cpp", "許功蓋/a.c"}},
      {"CP850", {"Müller.cpp", "José/main.c", "Søren.java", "Großmann.c", "Çelik.c"}},
      {"UTF-8", {"谢伟.cpp", "Müller.cpp", "Иван/a.c", "Νίκος.c", "김철수.cpp", "Nguyễn.c"}}};
  for (const auto& [encoding, wanted] : names) {
    std::vector<std::string> written;
    for (const std::string& name : wanted) {
      written.push_back(written_in(name, encoding.c_str()));
      EXPECT_THAT(decoded_paths({written.back()}), ElementsAre(name)) << encoding;
    }
    EXPECT_EQ(decoded_paths(written), wanted);
  }
}

TEST(FileNames, EachPartOfAPathIsReadByItself) {
  const std::string mixed = "一班/" + written_in("张三.cpp", "GBK");
  EXPECT_THAT(decoded_paths({mixed, "José.c"}), ElementsAre("一班/张三.cpp", "José.c"));
  EXPECT_EQ(printable(mixed), "一班/张三.cpp");
  EXPECT_EQ(printable(written_in("谢伟/张三.cpp", "GBK")), "谢伟/张三.cpp");
}

}  // namespace
}  // namespace tempter
