#include "tests/bench/techniques_bench.h"

#include <fmt/format.h>

#include <map>
#include <mutex>

#include "base/parallel.h"
#include "base/scan.h"
#include "base/store/json_file.h"
#include "cli/report/formats/terminal.h"
#include "cli/report/layout.h"
#include "tests/bench/planting.h"
#include "tests/bench/workbench.h"

namespace tempter {
namespace {

struct Ablation {
  Json report;
  /// For each technique that was used, whether it helped.
  std::map<std::string, bool> techniques;
};

Ablation checked_with(const fs::path& program, const std::vector<std::string>& options) {
  const ScratchFolder scratch;
  std::vector<std::string> words{helper_program("tempter"),
                                 "check",
                                 fs::absolute(program),
                                 "--no-cache",
                                 "--json",
                                 "--verbose",
                                 "--jobs=1",
                                 "--without=stage/proof"};
  words.insert(words.end(), options.begin(), options.end());
  const RunResult result =
      run({.arguments = words, .environment = bench_environment(), .folder = scratch.path()});
  Ablation ablation{Json::parse(result.output).at("submissions").at(0)};
  for (std::string_view line : split(result.errors, "\n")) {
    if (has_text(line, ": helped in "))
      ablation.techniques[std::string(line.substr(0, line.find(':')))] = !has_text(line, "in 0 of");
  }
  return ablation;
}

std::size_t input_bytes(const Json& report) {
  return report.value(Json::json_pointer("/counterexample/input"), "").size();
}

bool is_worse(const Json& without, const Json& with, bool is_explained) {
  if (without["verdict"] != with["verdict"] || input_bytes(without) > input_bytes(with))
    return true;
  const auto differs = [&](const char* field) {
    return is_explained && with[field] != without[field];
  };
  return differs("cause") || differs("diagnosis") ||
         (differs("repair") && without["repair"].is_null());
}

struct Worth {
  int used = 0;
  int helped = 0;
  int missed = 0;
};

}  // namespace

void measure_techniques(const fs::path& folder, int planted) {
  const ScratchFolder scratch;
  std::vector<fs::path> programs = files_below(folder);
  const std::size_t given = programs.size();
  Random random(1);
  for (int index = 0; index < planted; ++index) {
    const fs::path file = programs[static_cast<std::size_t>(random.below(given))];
    const auto slip = plant({read_file(file)}, file.extension() == ".py",
                            static_cast<Slip>(index % std::ssize(kSlipNames)), random);
    if (slip)
      write_file(programs.emplace_back(scratch.path() / std::to_string(index) / file.filename()),
                 slip->source);
  }

  std::mutex mutex;
  std::map<std::string, Worth> worths;
  int rejected = 0;
  parallel_for(programs.size(), available_cores(), [&](std::size_t index) {
    const Ablation whole = checked_with(programs[index], {});
    if (whole.report["counterexample"].is_null()) return;
    for (const auto& [name, has_helped] : whole.techniques) {
      const bool is_explained = name.starts_with("explainer/") || name.starts_with("edit/");
      std::vector<std::string> options{"--without=" + name};
      if (!is_explained) options.emplace_back("--no-explain");
      const bool is_missed = has_helped && is_worse(checked_with(programs[index], options).report,
                                                    whole.report, is_explained);
      const std::lock_guard lock(mutex);
      ++worths[name].used;
      worths[name].helped += has_helped ? 1 : 0;
      worths[name].missed += is_missed ? 1 : 0;
    }
    const std::lock_guard lock(mutex);
    ++rejected;
  });
  std::vector<TableRow> rows{{"technique", "used", "helped", "worse without"}};
  for (const auto& [name, worth] : worths)
    rows.push_back({name, std::to_string(worth.used), std::to_string(worth.helped),
                    std::to_string(worth.missed)});
  print(fmt::format("{}\nOf {} rejected programs.\n", table(rows, "<>>>"), rejected));
}

}  // namespace tempter
