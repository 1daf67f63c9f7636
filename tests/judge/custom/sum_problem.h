// A problem of the user's own in a scratch folder, for tests through the real command.
#pragma once

#include "tests/support/support.h"

namespace tempter {

/// The problem is to print the sum of two numbers. `sum` is a C expression in a and b.
inline std::string adder(std::string_view sum, std::string_view before = "") {
  return fmt::format(
      "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{\n  int a, b;\n  scanf(\"%d %d\", "
      "&a, &b);\n  {}\n"
      "  printf(\"%d\\n\", {});\n  return 0;\n}}\n",
      before, sum);
}

class OwnProblem : public InFolder {
 protected:
  OwnProblem() {
    write("sum.ctd", "INT(1,30,a) SPACE INT(1,30,b) NEWLINE\n");
    write("right.c", adder("a + b"));
    write("wrong.c", adder("a > 6 ? 0 : a + b"));
    write(
        "gen.c",
        "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char** v) { srand(atoi(v[1]));\n"
        "  int a = 5 + rand() % 20; printf(\"%d %d\\n\", a, 20 + rand() % 10); return 0; }\n");
  }

  Json checked(std::vector<std::string> arguments, int status) const {
    arguments.insert(arguments.begin(), {"check", "--no-explain"});
    return tempter_json(std::move(arguments), status);
  }

  static std::string shipped(const std::string& name) {
    return source_path("corpus/problems/" + name);
  }
};

}  // namespace tempter
