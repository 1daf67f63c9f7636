#include "judge/languages/languages.h"

#include <elf.h>
#include <unistd.h>

#include <algorithm>

#include "base/encoding.h"
#include "base/scan.h"
#include "judge/languages/c_family/precompiled.h"
#include "judge/languages/java/java_tools.h"

namespace tempter {
namespace {

const std::vector<Language>& languages() {
  static const std::vector<Language> table{
      {.name = "C++",
       .extensions = {".cpp", ".cc", ".cxx", ".c++", ".cp"},
       .package = "g++",
       .file_name = "main.cpp",
       .compile = {"g++", "{cached}", "-O2", "-w", "-DONLINE_JUDGE", "-fmax-errors=20", "{source}",
                   "{parts}", "{flags}", "-o", "{program}"},
       .prepare = prepare_c_family,
       .repairs = c_family_repairs,
       .cached_flags = precompiled_header_flags,
       .instrumentable = true,
       .out_of_memory_text = "std::bad_alloc"},
      {.name = "C",
       .extensions = {".c"},
       .package = "gcc",
       .file_name = "main.c",
       .compile = {"gcc", "{cached}", "-O2", "-w", "-DONLINE_JUDGE", "-fmax-errors=20", "{source}",
                   "{parts}", "{flags}", "-o", "{program}", "-lm"},
       .prepare = prepare_c_family,
       .repairs = c_family_repairs,
       .cached_flags = precompiled_header_flags,
       .instrumentable = true},
      {.name = "Java",
       .extensions = {".java"},
       .package = "default-jdk-headless",
       .file_name = "Main.java",
       .compile = {"javac", "{cached}", "-J-Xmx512m", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData",
                   "-J-XX:TieredStopAtLevel=1", "-J-Xrs", "-J-XX:CompressedClassSpaceSize=64m",
                   "-J-XX:ReservedCodeCacheSize=64m", "-J-Dfile.encoding=UTF-8", "-encoding",
                   "UTF-8", "-nowarn", "-proc:none", "-d", "classes", "{source}", "{parts}",
                   "{flags}"},
       // With -Xrs a signal kills the JVM, where it would exit as if the program had failed. By
       // default it reserves over a gigabyte for classes and code, which `ulimit -v` may refuse.
       .run = {"java", "-Xrs", "-XX:CompressedClassSpaceSize=64m", "-XX:ReservedCodeCacheSize=64m",
               "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xlog:disable", "-Xmn16m", "-Xmx{heap}m",
               "-Xss{stack}m", "-DONLINE_JUDGE=true", "-cp", "{folder}/classes", "{entry}"},
       .repairs = java_repairs,
       .cached_flags = javac_archive_flags,
       .time_factor = 3,
       .extra_memory_mb = 128,
       .starts_slowly = true,
       .out_of_memory_text = "java.lang.OutOfMemoryError",
       .profile = Profile::Inspect,
       .prints_stack_traces = true,
       .needs_plain_folder = true},
      {.name = "Python",
       .extensions = {".py", ".py3"},
       .package = "python3",
       .file_name = "main.py",
       .compile = {"python3", "-I", "-m", "py_compile", "{source}", "{parts}"},
       .run = {"python3", "{isolated}", "-B", "{folder}/{entry}"},
       .time_factor = 10,
       .extra_memory_mb = 64,
       .starts_slowly = true,
       .timed_on_hard_cases = false,
       .out_of_memory_text = "MemoryError",
       .prints_stack_traces = true},
      {.name = "Pascal",
       .extensions = {".pas", ".pp", ".dpr"},
       .package = "fp-compiler",
       .file_name = "main.pas",
       .compile = {"fpc", "-O2", "-v0e", "-l-", "-dONLINE_JUDGE", "{flags}", "-o{program}",
                   "{source}"},
       .repairs = pascal_repairs,
       .needs_plain_folder = true},
      {.name = "executable", .file_name = "program", .out_of_memory_text = "std::bad_alloc"},
  };
  return table;
}

}  // namespace

const Language* language_named(std::string_view name) {
  const std::string wanted = lower_case(name);
  for (const Language& language : languages()) {
    if (lower_case(language.name) == wanted ||
        std::ranges::count(language.extensions, "." + wanted) > 0)
      return &language;
  }
  return nullptr;
}

const Language* language_with_extension(std::string_view extension) {
  for (const Language& language : languages()) {
    if (std::ranges::count(language.extensions, extension) > 0) return &language;
  }
  return nullptr;
}

const Language* language_of(const fs::path& file) {
  const std::string extension = extension_of(file);
  if (const Language* language = language_with_extension(extension)) return language;
  const std::string beginning = open_for_reading(file).content(256);
  std::string_view rest = beginning;
  const std::string_view first_line = take_until(rest, "\n");
  if (first_line.starts_with("#!") && has_text(first_line, "python"))
    return language_named("Python");
  const bool is_script = first_line.starts_with("#!") && access(file.c_str(), X_OK) == 0;
  const bool is_binary = beginning.starts_with(ELFMAG) && beginning.size() > EI_NIDENT &&
                         (beginning[EI_NIDENT] == ET_EXEC || beginning[EI_NIDENT] == ET_DYN) &&
                         extension != ".so";
  return is_script || is_binary ? language_named("executable") : nullptr;
}

}  // namespace tempter
