#include "tests/bench/repairs_bench.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/process/process.h"
#include "base/scan.h"
#include "base/store/json_file.h"
#include "cli/report/formats/terminal.h"
#include "cli/report/layout.h"
#include "judge/languages/languages.h"
#include "tests/bench/planting.h"
#include "tests/bench/workbench.h"

namespace tempter {
namespace {

/// Most slips in a declaration do not compile, so it takes several draws to get a rejected program.
constexpr int kDrawsForOneFault = 12;

struct TimedReport {
  Json report;
  double seconds = 0;
};

struct FaultOutcome {
  bool planted_line = false;
  /// A line that was not planted, and whose change repairs the program all the same.
  bool repaired_line = false;
  bool false_line = false;
  bool repaired = false;
  /// The repaired program fails a `check` with another seed.
  bool false_repair = false;
  double plain_seconds = 0;
  double check_seconds = 0;
  double fix_seconds = 0;
};
using OutcomesByName = std::map<std::string, std::vector<FaultOutcome>>;

TimedReport report_in(const fs::path& folder, std::vector<std::string> words) {
  words.insert(words.begin(), helper_program("tempter"));
  words.emplace_back("--json");
  const RunResult result =
      run({.arguments = words, .environment = bench_environment(), .folder = folder});
  if (result.ending != Ending::Exited || result.code > 1) {
    throw HarnessError("tempter {} {}: {}", words[1], describe_ending(result), result.errors);
  }
  return {Json::parse(result.output), result.busy_seconds};
}

TimedReport check_in(const fs::path& folder, std::vector<std::string> words) {
  words.insert(words.begin(), {"check", "--no-cache"});
  const TimedReport timed = report_in(folder, std::move(words));
  return {timed.report.at("submissions").at(0), timed.seconds};
}

/// The lines that a repair changes, and those on both sides of one that it only adds.
void add_repaired_lines(const Json& repair, std::set<int>& lines) {
  if (repair.is_null()) return;
  int line = 0;
  char previous = ' ';
  for (const std::string_view text : split(repair.at("diff").get_ref<const std::string&>(), "\n")) {
    if (text.starts_with("@@ -")) line = std::stoi(std::string(text.substr(4)));
    if (line == 0 || text.empty()) continue;
    if (text[0] == '+' && previous == ' ') lines.insert({line - 1, line});
    if (text[0] == '-') lines.insert(line);
    if (text[0] == '-' || text[0] == ' ') ++line;
    previous = text[0];
  }
}

void print_fault(const std::string& title, const PlantedSource& planted, const Json& checked,
                 const FaultOutcome& outcome) {
  const Json& cause = checked.at("cause");
  print(fmt::format(
      "{}: {}, {}{}, {}{}\n", title, checked.at("verdict").get<std::string>(),
      cause.is_null() ? "no cause" : cause.at("kind").get<std::string>() + cause.at("lines").dump(),
      outcome.false_line      ? " FALSE LINE"
      : outcome.repaired_line ? " (not planted)"
                              : "",
      outcome.repaired ? "repaired" : "not repaired", outcome.false_repair ? " FALSE REPAIR" : ""));
  const std::vector<std::string_view> lines = split(planted.source, "\n");
  for (const int line : planted.lines) {
    print(fmt::format("  {:4} | {}\n", line,
                      printable(trimmed(lines[static_cast<std::size_t>(line) - 1]))));
  }
}

/// Nothing if the planted program does not compile, or is accepted.
std::optional<FaultOutcome> outcome_of(const PlantedSource& planted, const std::string& name,
                                       const std::string& title) {
  const ScratchFolder scratch;
  const fs::path& folder = scratch.path();
  write_file(folder / name, planted.source);
  const TimedReport plain = check_in(folder, {name, "--no-explain"});
  if (plain.report.at("verdict") == "AC" || plain.report.at("verdict") == "CE") return std::nullopt;

  const TimedReport checked = check_in(folder, {name});
  const std::string fixed_name = "fixed" + extension_of(name);
  const TimedReport fixed = report_in(folder, {"fix", name, "--write", fixed_name});
  FaultOutcome outcome{.repaired = !fixed.report.at("repair").is_null(),
                       .plain_seconds = plain.seconds,
                       .check_seconds = checked.seconds,
                       .fix_seconds = fixed.seconds};
  outcome.false_repair =
      outcome.repaired &&
      check_in(folder, {fixed_name, "--no-explain", "--seed", "1010"}).report.at("verdict") != "AC";

  std::set<int> repaired_lines;
  add_repaired_lines(checked.report.at("repair"), repaired_lines);
  add_repaired_lines(fixed.report.at("repair"), repaired_lines);
  if (const Json& cause = checked.report.at("cause"); !cause.is_null()) {
    const auto named = cause.at("lines").get<std::vector<int>>();
    const auto names_one_of = [&](const std::set<int>& lines) {
      return std::ranges::any_of(named, [&](int at) { return lines.contains(at); });
    };
    outcome.planted_line = names_one_of(planted.lines);
    outcome.repaired_line = !outcome.planted_line && names_one_of(repaired_lines);
    outcome.false_line = !named.empty() && !outcome.planted_line && !outcome.repaired_line;
  }
  print_fault(title, planted, checked.report, outcome);
  return outcome;
}

void print_outcomes(std::string heading, const OutcomesByName& groups) {
  std::vector<TableRow> rows{{std::move(heading), "faults", "planted line", "repaired line",
                              "false line", "repaired", "false repair", "--no-explain", "check",
                              "fix"}};
  for (const auto& [name, outcomes] : groups) {
    TableRow row{name, std::to_string(outcomes.size())};
    for (const auto share :
         {&FaultOutcome::planted_line, &FaultOutcome::repaired_line, &FaultOutcome::false_line,
          &FaultOutcome::repaired, &FaultOutcome::false_repair}) {
      row.push_back(std::to_string(std::ranges::count(outcomes, true, share)));
    }
    for (const auto seconds :
         {&FaultOutcome::plain_seconds, &FaultOutcome::check_seconds, &FaultOutcome::fix_seconds}) {
      std::vector<FaultOutcome> sorted = outcomes;
      std::ranges::sort(sorted, {}, seconds);
      row.push_back(fmt::format("{:.1f} / {:.1f}", sorted[sorted.size() / 2].*seconds,
                                sorted.back().*seconds));
    }
    rows.push_back(std::move(row));
  }
  print("\n" + table(rows, "<>>>>>>>>>"));
}

}  // namespace

void measure_repairs(const RepairSample& sample) {
  std::vector<fs::path> programs = files_below(sample.folder);
  std::erase_if(programs, [](const fs::path& file) { return language_of(file) == nullptr; });
  if (programs.empty()) throw InputError("{} holds no programs", sample.folder.string());
  Random(sample.seed).shuffle(programs);

  OutcomesByName by_slip;
  OutcomesByName by_language;
  for (std::size_t fault = 0; std::cmp_less(fault, sample.size); ++fault) {
    // Each round of the programs shifts the kinds by one, so that every pair comes up.
    const fs::path& file = programs[fault % programs.size()];
    const std::size_t slip =
        (fault % programs.size() + fault / programs.size()) % kSlipNames.size();
    const std::string language(language_of(file)->name);
    const std::string name = file.filename().string();
    const std::string title = fmt::format("{}, {}", printable(name), kSlipNames[slip]);
    Random random(sample.seed, fault + 1);
    std::optional<FaultOutcome> outcome;
    for (int draw = 0; draw < kDrawsForOneFault && !outcome; ++draw) {
      const auto planted =
          plant(read_file(file), language == "Python", static_cast<Slip>(slip), random);
      if (planted) outcome = outcome_of(*planted, name, title);
    }
    if (!outcome) {
      print(title + ": no draw was rejected\n");
      continue;
    }
    by_slip[std::string(kSlipNames[slip])].push_back(*outcome);
    by_language[language].push_back(*outcome);
    by_language["all"].push_back(*outcome);
  }
  if (by_slip.empty()) throw HarnessError("no planted fault was rejected, so nothing was measured");
  print_outcomes("edit", by_slip);
  print_outcomes("language", by_language);
  print("\nTimes are seconds, median / worst.\n");
}

}  // namespace tempter
