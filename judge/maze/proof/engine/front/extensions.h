// No standard says what an extension means, so the compilers need not agree on it. clang knows each
// one that it accepts, and this has it report them all.
#pragma once

#include <clang/Basic/Diagnostic.h>

#include <optional>

#include "judge/maze/proof/engine/outcome.h"

namespace tempter::prover {

class ExtensionWatch : public clang::DiagnosticConsumer {
 public:
  static void turn_on_reports(clang::DiagnosticsEngine& diagnostics);

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& report) override;
  /// The first in the user's file that is not known to be harmless.
  const std::optional<Reason>& doubt() const { return doubt_; }

 private:
  std::optional<Reason> doubt_;
};

}  // namespace tempter::prover
