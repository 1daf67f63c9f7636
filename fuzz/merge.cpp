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
  template <class Read>
  void unless_damaged(Read read) {
    try {
      read();
    } catch (const InputError& error) {
      result_.warnings.push_back(fmt::format("{} (left out)", error.what()));
    }
  }

  void copy_findings(const fs::path& source) {
    StoredFindings stored = load_findings(source);
    for (const std::string& error : stored.damaged)
      result_.warnings.push_back(error + " (left out)");
    for (Finding& finding : stored.findings) store_finding(out_, finding);
    result_.findings_read += stored.findings.size();
  }

  void copy_checkpoints(const fs::path& source) {
    for (const fs::path& file : checkpoint_files(source)) {
      unless_damaged([&] {
        const Checkpoint checkpoint = load_checkpoint(file);
        if (checkpoint.complete || !fs::exists(checkpoint_file(out_, checkpoint))) {
          store_checkpoint(out_, checkpoint);
        }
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
    const ScratchFolder scratch(out_);
    const fs::path candidates = scratch.path() / "candidates";
    const fs::path corpus = corpus_folder(out_, target);
    make_folders(corpus);
    make_folders(out_ / "pending");
    for (const fs::path& source : sources_) {
      for (const ReplayEntry& entry : corpus_entries(source, target)) {
        if (!entry.error.empty()) {
          result_.warnings.push_back(entry.error + " (left out)");
          continue;
        }
        ++result_.inputs_read;
        add_to_corpus(candidates, entry.input);
      }
    }
    if (fs::exists(candidates)) run_libfuzzer_merge(target, corpus, candidates);
    result_.inputs_kept += files_below(corpus).size();
  }

  void run_libfuzzer_merge(const std::string& target, const fs::path& corpus,
                           const fs::path& candidates) {
    const TargetRunner runner(target, nullptr);
    const fs::path scratch = candidates.parent_path();
    const RunResult merged = run(runner.command(
        {"-merge=1", "-merge_control_file=" + (scratch / "control").string(),
         fmt::format("-artifact_prefix={}/{}-", fs::absolute(out_ / "pending").string(), target),
         fs::absolute(corpus).string(), candidates.string()}));
    // libFuzzer says nothing when the disk is full, and leaves empty files.
    write_file(scratch / "space", std::string(kMaxInputBytes, ' '));
    if (!merged.succeeded() || runner.status().tally.inputs == 0) {
      throw HarnessError("libFuzzer's merge {}:\n{}", describe_ending(merged),
                         abbreviated(merged.errors, 2000));
    }
  }

  void add_up_sweeps() {
    std::map<std::tuple<int, int, int>, MergedSweep> sweeps;
    for (const fs::path& file : checkpoint_files(out_)) {
      unless_damaged([&] {
        const Checkpoint shard = load_checkpoint(file);
        if (!shard.fault.empty() || file != checkpoint_file(out_, shard)) return;
        MergedSweep& sweep = sweeps[{shard.max_cells, shard.max_side, shard.shard.count}];
        if (sweep.shards == 0) {
          sweep.max_cells = shard.max_cells;
          sweep.max_side = shard.max_side;
          while (sweep.shards < shard.shard.count) sweep.missing.push_back(++sweep.shards);
        }
        sweep.mazes += shard.mazes;
        sweep.tally += shard.tally;
        if (shard.complete) std::erase(sweep.missing, shard.shard.number);
      });
    }
    for (const auto& [key, sweep] : sweeps) result_.sweeps.push_back(sweep);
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
