#pragma once

#include <cstdint>
#include <string>

namespace tempter {

/// Something that a campaign, a sweep or a merge met, and went on from.
struct Warning {
  enum class Kind : std::uint8_t {
    Interrupted,
    DamagedCorpusEntry,
    DamagedFinding,
    DamagedCheckpoint,
    /// A file that a merge could not read.
    LeftOut,
    /// A checkpoint of another build, from which a sweep did not resume.
    CheckpointNotResumed,
    /// A checkpoint of another build, which a merge did not count.
    ShardOfAnotherBuild,
  };

  Kind kind = Kind::Interrupted;
  /// For a file that could not be read, the InputError's message. For a checkpoint, its path.
  std::string subject;
};

}  // namespace tempter
