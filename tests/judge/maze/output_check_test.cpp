#include "judge/maze/output_check.h"

#include "tests/support/support.h"

namespace tempter {
namespace {

TEST(Output, IsJudgedByTheRealJudgesRule) {
  const std::vector<std::pair<std::string, Verdict>> outputs{{"YES\nNO\n", Verdict::AC},
                                                             {"YES\nNO", Verdict::AC},
                                                             {"YES  \r\nNO\t\n\n\n", Verdict::AC},
                                                             {"YES NO\n", Verdict::PE},
                                                             {"YESNO", Verdict::PE},
                                                             {" YES\nNO\n", Verdict::PE},
                                                             {"YES\n\nNO\n", Verdict::PE},
                                                             {"\nYES\nNO\n", Verdict::PE},
                                                             {"yes\nno\n", Verdict::WA},
                                                             {"YES\n", Verdict::WA},
                                                             {"YES\nNO\nNO\n", Verdict::WA},
                                                             {"NO\nYES\n", Verdict::WA},
                                                             {"", Verdict::WA}};
  for (const auto& [output, verdict] : outputs)
    EXPECT_EQ(compare_output(output, {true, false}).verdict(), verdict) << output;
  EXPECT_EQ(compare_output("Yes\n", {true}).flaw, OutputFlaw::LetterCase);
}

}  // namespace
}  // namespace tempter
