#include "fuzz/store/checkpoint.h"

#include <chrono>

#include "base/store/json_file.h"

namespace tempter {
namespace {

/// By name, so that a checkpoint still opens after a solver is added.
std::string slot_name(std::size_t slot) {
  return std::string(slot == Tally::kFaultSlot ? "fault" : kSolvers[slot].name);
}

/// The counts are the sweep's claim, so a changed digit must not pass for work done.
std::string checksum_of(Json record) {
  record.erase("checksum");
  return content_hash(record.dump());
}

std::int64_t milliseconds_of(std::chrono::system_clock::time_point time) {
  return std::chrono::duration_cast<std::chrono::milliseconds>(time.time_since_epoch()).count();
}

std::int64_t modification_time(const fs::path& file) {
  std::error_code ignored;
  return milliseconds_of(std::chrono::file_clock::to_sys(fs::last_write_time(file, ignored)));
}

}  // namespace

std::int64_t milliseconds_now() { return milliseconds_of(std::chrono::system_clock::now()); }

fs::path checkpoint_file(const fs::path& out, const Checkpoint& checkpoint) {
  const std::string guest = checkpoint.fault + checkpoint.submission;
  const std::string suffix = guest.empty() ? "" : "-" + content_hash(guest);
  return out / "sweeps" /
         fmt::format("cells-{}-side-{}-shard-{}-of-{}{}.json", checkpoint.max_cells,
                     checkpoint.max_side, checkpoint.shard.number, checkpoint.shard.count, suffix);
}

void store_checkpoint(const fs::path& out, const Checkpoint& checkpoint) {
  Json record{{"format", kFormatVersion},         {"max_cells", checkpoint.max_cells},
              {"max_side", checkpoint.max_side},  {"shard", checkpoint.shard.number},
              {"shards", checkpoint.shard.count}, {"fault", checkpoint.fault},
              {"build", checkpoint.build},        {"chunks_done", checkpoint.chunks_done},
              {"complete", checkpoint.complete},  {"mazes", checkpoint.mazes},
              {"cases", checkpoint.tally.cases},  {"yes", checkpoint.tally.yes},
              {"no", checkpoint.tally.no},        {"failed", checkpoint.failed},
              {"saved_at", checkpoint.saved_at},  {"submission", checkpoint.submission}};
  for (std::size_t slot = 0; slot <= Tally::kFaultSlot; ++slot) {
    record["answered"][slot_name(slot)] = checkpoint.tally.answered[slot];
    record["skipped"][slot_name(slot)] = checkpoint.tally.skipped[slot];
  }
  record["checksum"] = checksum_of(record);
  write_file_atomically(checkpoint_file(out, checkpoint), json_text(record));
}

Checkpoint load_checkpoint(const fs::path& file) {
  return read_json_file(file, [&](const Json& record) {
    if (record.at("checksum") != checksum_of(record)) {
      throw InputError("{}: is damaged: its checksum does not match", file.string());
    }
    Checkpoint checkpoint;
    checkpoint.max_cells = record.at("max_cells");
    checkpoint.max_side = record.at("max_side");
    checkpoint.shard = {record.at("shard"), record.at("shards")};
    checkpoint.fault = record.at("fault");
    checkpoint.build = record.at("build");
    checkpoint.chunks_done = record.at("chunks_done");
    checkpoint.complete = record.at("complete");
    // Release 1.0.0 wrote none of these three.
    checkpoint.submission = record.value("submission", "");
    checkpoint.failed = record.value("failed", false);
    checkpoint.saved_at = record.value("saved_at", modification_time(file));
    checkpoint.mazes = record.at("mazes");
    checkpoint.tally.cases = record.at("cases");
    checkpoint.tally.yes = record.at("yes");
    checkpoint.tally.no = record.at("no");
    for (std::size_t slot = 0; slot <= Tally::kFaultSlot; ++slot) {
      checkpoint.tally.answered[slot] = record.at("answered").value(slot_name(slot), 0UL);
      checkpoint.tally.skipped[slot] = record.at("skipped").value(slot_name(slot), 0UL);
    }
    return checkpoint;
  });
}

std::vector<fs::path> checkpoint_files(const fs::path& out) {
  std::error_code ignored;
  if (!fs::is_directory(out / "sweeps", ignored)) return {};
  return files_below(out / "sweeps");
}

}  // namespace tempter
