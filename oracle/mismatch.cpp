#include "oracle/mismatch.h"

#include <fmt/core.h>

namespace tempter {

std::string_view name_of(MistakeKind kind) {
  switch (kind) {
    case MistakeKind::FalseNo:
      return "false-no";
    case MistakeKind::FalseYes:
      return "false-yes";
    case MistakeKind::BadPath:
      return "bad-path";
    case MistakeKind::Crash:
      return "crash";
    case MistakeKind::Hang:
      return "hang";
    case MistakeKind::AllLengths:
      return "all-lengths";
    case MistakeKind::Unsettled:
      return "sweep";
    case MistakeKind::Symmetry:
      return "symmetry";
    case MistakeKind::SwappedEnds:
      return "swapped-ends";
    case MistakeKind::OpenedWall:
      return "opened-wall";
    case MistakeKind::WallOffPath:
      return "wall-off-path";
    case MistakeKind::AddedWall:
      break;
  }
  return "added-wall";
}

std::optional<Mistake> mistake_in(Answer answer, Answer truth) {
  if (answer == Answer::Crashed) return Mistake{MistakeKind::Crash};
  if (answer == Answer::Hung) return Mistake{MistakeKind::Hang};
  if (answer == Answer::No && truth == Answer::Yes) return Mistake{MistakeKind::FalseNo};
  if (answer == Answer::Yes && truth == Answer::No) return Mistake{MistakeKind::FalseYes};
  return std::nullopt;
}

std::string Mismatch::signature() const {
  return fmt::format("mismatch:{}:{}", culprit, name_of(mistake.kind));
}

}  // namespace tempter
