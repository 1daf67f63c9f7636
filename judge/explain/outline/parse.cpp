// Starts the parser of a program's language, contained as a compiler is.
#include "judge/explain/outline/parse.h"

#include "base/errors.h"
#include "base/sandbox/sandbox.h"
#include "base/sandbox/tool_cache.h"
#include "base/scan.h"
#include "embedded/explain.h"
#include "judge/explain/outline/outline.h"
#include "judge/languages/c_family/precompiled.h"
#include "judge/languages/java/java_tools.h"
#include "judge/run/program.h"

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
  write_file(folder / name, explain_files().content("judge/explain/outline/parsers/" + name));
  return name;
}

RunResult run_parser(std::vector<std::string> arguments, const fs::path& folder, bool sandbox) {
  Command command = contained_command(std::move(arguments), folder, Profile::Compile, sandbox);
  command.readable.emplace_back(command.arguments[0]);
  command.limits = kParserLimits;
  return run(command);
}

std::vector<std::string> clang_command(const std::string& file, Syntax syntax) {
  return {helper_program("tempter-outline").string(), file, "-DONLINE_JUDGE",
          syntax == Syntax::C ? "-std=gnu17" : "-std=gnu++17"};
}

std::vector<std::string> precompiled_for_clang(const Program& program) {
  const HeaderSet* headers = program.recipe().headers;
  if (headers == nullptr) return {};
  const bool is_newest = std::ranges::count(program.recipe().flags, kNewestStandard) > 0;
  const auto make = [&](const fs::path& empty) {
    write_file(empty / "library.hpp",
               has_text(headers->includes, kWholeLibrary) ? kShortLibrary : headers->includes);
    auto command = clang_command((empty / "library.hpp").string(), Syntax::Cpp);
    if (is_newest) command.emplace_back(kNewestStandard);
    return run_parser(command, empty, program.options().sandbox).succeeded();
  };
  const auto folder =
      cached_folder(fmt::format("clang-{}{}", headers->name, is_newest ? "-std" : ""),
                    helper_program("tempter-outline"), make);
  if (!folder) return {};
  return {"-include-pch", (*folder / "library.hpp.pch").string()};
}

std::vector<std::string> clang_arguments(const Program& program, Syntax syntax,
                                         const fs::path& folder, bool is_quick) {
  std::vector<std::string> arguments = clang_command(program.recipe().file_name, syntax);
  arguments.emplace_back("-I.");
  if (is_quick) {
    write_file(folder / kWholeLibrary, kShortLibrary);
    std::ranges::move(precompiled_for_clang(program), std::back_inserter(arguments));
  }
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

std::vector<std::string> java_arguments(const Program& program, const fs::path& folder) {
  const bool sandbox = program.options().sandbox;
  std::vector<std::string> arguments{installed_tool("java"), "-Xmx512m", "-XX:+UseSerialGC",
                                     "-XX:-UsePerfData", "-XX:TieredStopAtLevel=1"};
  std::ranges::move(compiler_archive_options(sandbox), std::back_inserter(arguments));
  const std::string parser = written_parser(folder, "JavaOutline.java");
  if (const auto classes = compiled_helper(parser, read_file(folder / parser), sandbox)) {
    arguments.insert(arguments.end(), {"-cp", classes->string(), "JavaOutline"});
  } else {
    arguments.push_back(parser);
  }
  arguments.push_back(program.recipe().file_name);
  return arguments;
}

std::vector<std::string> parser_arguments(const Program& program, Syntax syntax,
                                          const fs::path& folder, bool is_quick) {
  if (syntax == Syntax::Python) {
    return {installed_tool("python3"), "-I", "-S", written_parser(folder, "python_outline.py"),
            program.recipe().file_name};
  }
  return syntax == Syntax::Java ? java_arguments(program, folder)
                                : clang_arguments(program, syntax, folder, is_quick);
}

/// `is_quick` is with precompiled headers and the short library.
std::optional<Outline> parsed(const Program& program, Syntax syntax, bool is_quick) {
  const ScratchFolder scratch(plain_temporary_root());
  write_file(scratch.path() / program.recipe().file_name, program.recipe().source);
  const RunResult result = run_parser(parser_arguments(program, syntax, scratch.path(), is_quick),
                                      scratch.path(), program.options().sandbox);
  if (!result.succeeded()) return std::nullopt;
  return Outline::read(program.recipe().source, syntax, result.output);
}

}  // namespace

bool has_parser(const Program& program) { return syntax_of(program).has_value(); }

std::optional<Outline> outline_of(const Program& program) {
  const std::optional<Syntax> syntax = syntax_of(program);
  if (!syntax) return std::nullopt;
  try {
    if (program.recipe().headers != nullptr || has_text(program.recipe().source, kWholeLibrary)) {
      if (std::optional<Outline> outline = parsed(program, *syntax, true)) return outline;
    }
    return parsed(program, *syntax, false);
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

}  // namespace tempter
