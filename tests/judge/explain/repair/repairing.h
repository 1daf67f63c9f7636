#pragma once

#include "judge/explain/repair/edits/generic_edits.h"
#include "judge/explain/repair/patch.h"
#include "tests/support/support.h"

namespace tempter {

/// A source with its build and its outline.
struct OutlinedProgram {
  OutlinedProgram(const std::string& name, std::string source);

  /// The first statement whose text begins with `beginning`.
  const Node& statement(std::string_view beginning) const;
  /// The source with all of `edits` made.
  std::string with(const std::vector<Edit>& edits) const;
  /// The sources that each of `edits` gives alone.
  std::vector<std::string> with_each(const std::vector<Edit>& edits) const;

  std::unique_ptr<Program> program;
  Outline outline;
};

/// `source` with its only `from` replaced by `to`.
std::string changed(std::string source, std::string_view from, std::string_view to);

}  // namespace tempter
