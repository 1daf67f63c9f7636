#include "cli/report/words/portability_text.h"

#include "tests/support/support.h"

namespace tempter {
namespace {

TEST(PortabilityText, SaysWhatHduRefusesAndThenWhatWasChanged) {
  const std::vector<Rescue> rescues{{Rescue::Kind::Converted, "GBK"},
                                    {Rescue::Kind::PublicClassNotMain, "Bone"}};
  EXPECT_EQ(portability_text(rescues),
            "the public class is named Bone, and HDU takes only the name Main; built from a copy: "
            "converted from GBK");
}

}  // namespace
}  // namespace tempter
