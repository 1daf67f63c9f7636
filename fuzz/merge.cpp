#include "fuzz/merge.h"

#include <algorithm>
#include <map>

#include "base/encoding.h"
#include "base/store/findings.h"
#include "fuzz/replay_entries.h"
#include "fuzz/store/corpus.h"
#include "fuzz/target_runner.h"

namespace tempter {
namespace {

bool is_within_folder(const fs::path& inner, const fs::path& outer) {
  const fs::path way =
      fs::weakly_canonical(fs::absolute(inner)).lexically_relative(fs::canonical(outer));
  return !way.empty() && *way.begin() != "..";
}

bool is_campaign_folder(const fs::path& folder) {
  return fs::is_directory(corpus_folder(folder, kSolversTarget)) ||
         fs::is_directory(folder / "findings") || !checkpoint_files(folder).empty();
}

/// For two records of one shard. What a build once failed on, no other run of it makes good.
bool supersedes(const Checkpoint& record, const Checkpoint& other) {
  if (record.build == other.build && record.failed != other.failed) return record.failed;
  if (record.saved_at != other.saved_at) return record.saved_at > other.saved_at;
  return other.complete && !record.complete;
}

class Merger {
 public:
  Merger(const std::vector<fs::path>& sources, const fs::path& out) : sources_(sources), out_(out) {
    for (const fs::path& source : sources) {
      if (!fs::is_directory(source)) throw InputError("{}: is not a folder", source.string());
      if (is_within_folder(out, source)) {
        throw InputError("{}: lies in {}, and a merge never changes its inputs", out.string(),
                         source.string());
      }
      if (!is_campaign_folder(source)) collect_entries({source});  // throws if it holds nothing
    }
  }

  MergeResult merge() {
    const Descriptor lock = lock_output(out_, "campaign");
    for (const fs::path& source : sources_) {
      copy_findings(source);
      copy_checkpoints(source);
      copy_pending_inputs(source);
    }
    for (const char* target : {kSolversTarget, kParserTarget}) merge_corpus(target);
    result_.findings = load_findings(out_).findings;
    add_up_sweeps();
    return result_;
  }

 private:
  void leave_out(const std::string& error) {
    result_.warnings.push_back({Warning::Kind::LeftOut, error});
  }

  template <class Read>
  void unless_damaged(Read read) {
    try {
      read();
    } catch (const InputError& error) {
      leave_out(error.what());
    }
  }

  void copy_findings(const fs::path& source) {
    StoredFindings stored = load_findings(source);
    for (const std::string& error : stored.damaged) leave_out(error);
    for (Finding& finding : stored.findings) store_finding(out_, finding);
    result_.findings_read += stored.findings.size();
  }

  bool replaces_what_is_stored(const Checkpoint& checkpoint) const {
    try {
      return supersedes(checkpoint, load_checkpoint(checkpoint_file(out_, checkpoint)));
    } catch (const InputError&) {
      return true;  // there is none, or it is damaged
    }
  }

  void copy_checkpoints(const fs::path& source) {
    for (const fs::path& file : checkpoint_files(source)) {
      unless_damaged([&] {
        const Checkpoint checkpoint = load_checkpoint(file);
        if (replaces_what_is_stored(checkpoint)) store_checkpoint(out_, checkpoint);
      });
    }
  }

  /// Failing inputs that a killed campaign had not stored yet. The next campaign takes them up.
  void copy_pending_inputs(const fs::path& source) {
    if (!fs::is_directory(source / "pending")) return;
    for (const fs::path& file : files_below(source / "pending")) {
      unless_damaged([&] {
        const ReplayEntry entry = load_entry(file);
        if (!entry.error.empty()) throw InputError("{}", entry.error);
        write_file(out_ / "pending" / (entry.target + "-" + content_hash(entry.input)),
                   entry.input);
      });
    }
  }

  /// A folder that is no campaign is taken as a bare corpus.
  static std::vector<ReplayEntry> corpus_entries(const fs::path& source,
                                                 const std::string& target) {
    const fs::path folder = is_campaign_folder(source) ? corpus_folder(source, target) : source;
    if (folder == source && target == kParserTarget) return {};
    try {
      return fs::is_directory(folder) ? collect_entries({folder}) : std::vector<ReplayEntry>();
    } catch (const InputError&) {
      return {};  // an empty corpus
    }
  }

  void merge_corpus(const std::string& target) {
    // libFuzzer works on copies, which keeps the sources untouched and damaged files out.
    const ScratchFolder scratch;
    const fs::path candidates = scratch.path() / "candidates";
    const fs::path corpus = corpus_folder(out_, target);
    make_folders(corpus);
    make_folders(out_ / "pending");
    for (const fs::path& source : sources_) {
      for (const ReplayEntry& entry : corpus_entries(source, target)) {
        if (!entry.error.empty()) {
          leave_out(entry.error);
          continue;
        }
        ++result_.inputs_read;
        add_to_corpus(candidates, entry.input);
      }
    }
    if (fs::exists(candidates)) run_libfuzzer_merge(target, scratch.path());
    result_.inputs_kept += files_below(corpus).size();
  }

  /// libFuzzer starts itself again through a shell, with its own name and arguments unquoted. So
  /// it runs in `scratch`, and reaches everything through links with fixed names.
  void run_libfuzzer_merge(const std::string& target, const fs::path& scratch) {
    const TargetRunner runner(target, nullptr);
    Command command = runner.command({"-merge=1", "-merge_control_file=control",
                                      fmt::format("-artifact_prefix=pending/{}-", target), "corpus",
                                      "candidates"});
    fs::create_symlink(command.arguments[0], scratch / "target");
    fs::create_directory_symlink(fs::absolute(corpus_folder(out_, target)), scratch / "corpus");
    fs::create_directory_symlink(fs::absolute(out_ / "pending"), scratch / "pending");
    command.arguments[0] = "./target";
    command.folder = scratch;
    const RunResult merged = run(command);
    // libFuzzer says nothing when a disk is full, and leaves empty files.
    for (const fs::path& folder : {scratch, out_}) require_space(folder);
    if (!merged.succeeded() || runner.status().tally.inputs == 0) {
      throw HarnessError("libFuzzer's merge {}:\n{}", describe_ending(merged),
                         abbreviated(merged.errors, 2000));
    }
  }

  void add_up_sweeps() {
    std::map<std::tuple<int, int, int, std::string>, std::vector<Checkpoint>> sweeps;
    for (const fs::path& file : checkpoint_files(out_)) {
      unless_damaged([&] {
        const Checkpoint shard = load_checkpoint(file);
        if (!shard.fault.empty() || file != checkpoint_file(out_, shard)) return;
        sweeps[{shard.max_cells, shard.max_side, shard.shard.count, shard.submission}].push_back(
            shard);
      });
    }
    for (const auto& [key, shards] : sweeps) result_.sweeps.push_back(added_up(shards));
  }

  /// A sweep is a claim about one build, which is taken to be that of the latest shard.
  MergedSweep added_up(const std::vector<Checkpoint>& shards) {
    const Checkpoint& latest = *std::ranges::max_element(shards, {}, &Checkpoint::saved_at);
    MergedSweep sweep{latest.max_cells, latest.max_side};
    sweep.submission = latest.submission;
    while (sweep.shards < latest.shard.count) sweep.missing.push_back(++sweep.shards);
    for (const Checkpoint& shard : shards) {
      if (shard.build != latest.build) {
        result_.warnings.push_back(
            {Warning::Kind::ShardOfAnotherBuild, checkpoint_file(out_, shard).string()});
        continue;
      }
      sweep.mazes += shard.mazes;
      sweep.tally += shard.tally;
      if (shard.failed) sweep.failed.push_back(shard.shard.number);
      if (shard.complete) std::erase(sweep.missing, shard.shard.number);
    }
    std::ranges::sort(sweep.failed);
    return sweep;
  }

  const std::vector<fs::path>& sources_;
  fs::path out_;
  MergeResult result_;
};

}  // namespace

MergeResult merge_campaigns(const std::vector<fs::path>& sources, const fs::path& out) {
  return Merger(sources, out).merge();
}

}  // namespace tempter
