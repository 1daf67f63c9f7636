#include "judge/run/sanitizer.h"

#include <fmt/core.h>

#include <csignal>

#include "base/encoding.h"
#include "base/sandbox/sandbox.h"
#include "base/scan.h"

namespace tempter {
namespace {

constexpr std::string_view kUndefinedMark = ": runtime error: ";
constexpr std::string_view kAddressMark = "ERROR: AddressSanitizer: ";

/// The number after the first "main.cpp:" that has one, or 0.
int first_line_number(std::string_view text, const std::string& file_name) {
  const std::vector<int> lines = numbers_after(text, file_name + ":");
  return lines.empty() ? 0 : lines[0];
}

/// The innermost frame of the report that lies in the submission's own source.
int line_from_stack(const Program& sanitized, std::string_view report) {
  const std::optional<fs::path> addr2line = find_tool("addr2line");
  if (!addr2line) return 0;
  std::vector<std::string> arguments{addr2line->string(), "-i", "-e", "program"};
  while (arguments.size() < 20 && !(report = after(report, "/program+0x")).empty()) {
    arguments.push_back("0x" + std::string(report.substr(0, 16)).substr(0, report.find(')')));
  }
  const RunResult lines = run_tool(arguments, sanitized.folder(), sanitized.options().sandbox);
  return first_line_number(lines.output, sanitized.recipe().file_name);
}

}  // namespace

bool has_sanitizer_report(const RunResult& run) {
  return !run.succeeded() &&
         (has_text(run.errors, kUndefinedMark) || has_text(run.errors, kAddressMark));
}

std::optional<SanitizerReport> sanitizer_report(const Program& sanitized, const RunResult& run) {
  if (!has_sanitizer_report(run)) return std::nullopt;
  const std::string_view errors = run.errors;
  const bool is_undefined = has_text(errors, kUndefinedMark);
  const std::string_view mark = is_undefined ? kUndefinedMark : kAddressMark;
  const std::string_view report = errors.substr(errors.rfind('\n', errors.find(mark)) + 1);
  std::string_view rest = after(report, mark);
  std::string what(take_until(rest, is_undefined ? "\n" : " \n"));
  if (!is_undefined && has_text(rest, "WRITE of size")) what += " on writing";
  if (!is_undefined && has_text(rest, "READ of size")) what += " on reading";

  if (sanitized.is_project()) return SanitizerReport{abbreviated(what, 200), 0, ""};
  int line = first_line_number(report.substr(0, report.find(mark)), sanitized.recipe().file_name);
  if (line == 0) line = line_from_stack(sanitized, report);
  return SanitizerReport{abbreviated(what, 200), line, sanitized.source_line(line)};
}

int line_of_crash(const Program& program, std::string_view input, const RunResult& run) {
  const auto read_trace = program.language().insight.value_or(Insight()).stack_trace;
  if (read_trace != nullptr) {
    const std::vector<int> lines =
        read_trace(run.errors, program.name_in_errors()).value_or(StackTrace()).lines;
    return lines.empty() ? 0 : lines[0];
  }
  const int named = first_line_number(run.errors, program.name_in_errors());
  if (named > 0 || !program.language().instrumentable || run.ending != Ending::Signalled ||
      run.code == SIGABRT)
    return named;
  try {
    const Program& sanitized = program.sanitized();
    const RunResult again =
        sanitized.run(input, 2 * std::max(1.0, program.time_limit()), run.output.size());
    return sanitizer_report(sanitized, again).value_or(SanitizerReport()).line;
  } catch (const CompileError&) {
    return 0;
  }
}

}  // namespace tempter
