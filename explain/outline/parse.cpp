// Starts the parser of a program's language, contained as a compiler is.
#include "explain/outline/parse.h"

#include "base/errors.h"
#include "base/scan.h"
#include "embedded/explain.h"
#include "explain/outline/outline.h"
#include "judge/program.h"
#include "judge/sandbox.h"

namespace tempter {
namespace {

/// Ten times what the slowest parser, Java's, needs for a long solution.
constexpr ResourceLimits kParserLimits{.cpu_seconds = 20,
                                       .wall_seconds = 60,
                                       .resident_bytes = std::uint64_t{2} << 30,
                                       .output_bytes = 16 << 20,
                                       .file_bytes = 16 << 20};

constexpr std::string_view kWholeLibrary = "bits/stdc++.h";
/// The part of it that most solutions use, which is parsed in a third of the time.
constexpr std::string_view kShortLibrary =
    "#include <algorithm>\n#include <cassert>\n#include <climits>\n#include <cmath>\n"
    "#include <cstdio>\n#include <cstring>\n#include <iostream>\n#include <map>\n"
    "#include <queue>\n#include <set>\n#include <stack>\n#include <vector>\n";

std::optional<Syntax> syntax_of(const Program& program) {
  if (program.is_project()) return std::nullopt;  // an outline has the lines of one file
  const std::string& compiler = program.recipe().compiler;
  if (compiler == "gcc") return Syntax::C;
  if (compiler == "g++") return Syntax::Cpp;
  if (compiler == "javac") return Syntax::Java;
  if (compiler == "python3") return Syntax::Python;
  return std::nullopt;
}

std::string installed_tool(std::string_view name) {
  if (const std::optional<fs::path> found = find_tool(name)) return found->string();
  throw HarnessError("{} is not installed", name);
}

std::string written_parser(const fs::path& folder, const std::string& name) {
  write_file(folder / name, explain_files().content("explain/outline/parsers/" + name));
  return name;
}

std::vector<std::string> clang_arguments(const Program& program, Syntax syntax,
                                         const fs::path& folder) {
  std::vector<std::string> arguments{helper_program("tempter-outline").string(),
                                     program.recipe().file_name, "-DONLINE_JUDGE",
                                     syntax == Syntax::C ? "-std=gnu17" : "-std=gnu++17", "-I."};
  if (fs::exists(program.folder() / "shims")) {
    fs::copy(program.folder() / "shims", folder / "shims");
  }
  for (const std::string& flag : program.recipe().flags) {
    for (const char* known : {"-std=", "-include", "-idirafter", "-D"}) {
      if (flag.starts_with(known)) arguments.push_back(flag);
    }
  }
  return arguments;
}

std::vector<std::string> parser_arguments(const Program& program, Syntax syntax,
                                          const fs::path& folder) {
  const std::string& file = program.recipe().file_name;
  if (syntax == Syntax::Python) {
    return {installed_tool("python3"), "-I", "-S", written_parser(folder, "python_outline.py"),
            file};
  }
  if (syntax != Syntax::Java) return clang_arguments(program, syntax, folder);
  return {installed_tool("java"),
          "-Xmx512m",
          "-XX:+UseSerialGC",
          "-XX:-UsePerfData",
          "-XX:TieredStopAtLevel=1",
          written_parser(folder, "JavaOutline.java"),
          file};
}

std::optional<Outline> parsed(const Program& program, Syntax syntax, bool with_short_library) {
  const ScratchFolder scratch(plain_temporary_root());
  write_file(scratch.path() / program.recipe().file_name, program.recipe().source);
  if (with_short_library) write_file(scratch.path() / kWholeLibrary, kShortLibrary);
  Command command = contained_command(parser_arguments(program, syntax, scratch.path()),
                                      scratch.path(), Profile::Compile, program.options().sandbox);
  command.readable.emplace_back(command.arguments[0]);
  command.limits = kParserLimits;
  const RunResult result = run(command);
  if (!result.succeeded()) return std::nullopt;
  return Outline::read(program.recipe().source, syntax, result.output);
}

}  // namespace

bool has_parser(const Program& program) { return syntax_of(program).has_value(); }

std::optional<Outline> outline_of(const Program& program) {
  const std::optional<Syntax> syntax = syntax_of(program);
  if (!syntax) return std::nullopt;
  try {
    if (has_text(program.recipe().source, kWholeLibrary)) {
      if (std::optional<Outline> outline = parsed(program, *syntax, true)) return outline;
    }
    return parsed(program, *syntax, false);
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

}  // namespace tempter
