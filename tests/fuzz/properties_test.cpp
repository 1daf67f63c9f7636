#include "fuzz/properties.h"

#include "tests/support/support.h"

namespace tempter {
namespace {

TEST(Properties, AllHold) {
  EXPECT_EQ(property_names().size(), 4U);
  for (const std::string_view name : property_names()) {
    EXPECT_EQ(check_property(name, 1, name == "shrinker" ? 40 : 300).value_or(""), "") << name;
  }
}

TEST(Properties, AgreementFailsOnABrokenSolver) {
  const std::vector<SolverEntry> solvers = solvers_with("parity", make_false_no);
  EXPECT_THAT(check_property("agreement", 1, 20'000, solvers).value_or(""),
              HasSubstr("parity says NO where a path exists"));
}

}  // namespace
}  // namespace tempter
