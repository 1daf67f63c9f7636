// What a command may write over. One rule holds for every option that declares an output: it
// replaces only what Tempter can show to be an earlier output of its kind.
#pragma once

#include <optional>

#include "cli/options/arguments.h"

namespace tempter {

/// Throws InputError, before any work is done, for an output that could not be written, or that
/// would replace an input, a source, another output or any other file of the user's.
void require_safe_outputs(const Arguments& arguments);

/// Whether a file can be made in `folder`, once that is made too.
bool can_write_in(const fs::path& folder);

/// The file that gets a repaired program, which may be the program's own.
class RepairFile {
 public:
  /// Notes what the file holds now, so it must be made before the program is read.
  explicit RepairFile(fs::path path);

  /// Throws InputError if the file exists, and is not `program`.
  void require_new_or(const fs::path& program) const;

  /// Keeps the file's mode, and follows its link. If the file has changed in the meantime, puts
  /// `repaired` into a new file beside it, and throws InputError.
  void write(std::string_view repaired) const;

 private:
  std::optional<std::string> content() const;

  fs::path path_;
  std::optional<std::string> first_content_;
};

}  // namespace tempter
