#pragma once

#include <unistd.h>

#include "base/line_reader.h"
#include "cli/options/arguments.h"

namespace tempter {

/// The file that a command's operand names, or standard input if it is absent or "-".
class InputFile {
 public:
  explicit InputFile(const Arguments& arguments) {
    if (arguments.operands().empty() || arguments.operands()[0] == "-") return;
    name_ = arguments.operands()[0];
    file_ = open_for_reading(name_);
  }

  const std::string& name() const { return name_; }
  ByteSource bytes() const {
    return bytes_of_descriptor(file_ ? file_.number() : STDIN_FILENO, name_);
  }

 private:
  std::string name_ = "stdin";
  Descriptor file_;
};

}  // namespace tempter
