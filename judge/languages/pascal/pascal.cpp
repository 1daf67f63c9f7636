#include "judge/languages/pascal/pascal.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/scan.h"
#include "judge/intake/content.h"
#include "judge/intake/source_code.h"

namespace tempter {
namespace {

bool is_pascal_program(std::string_view code) {
  const std::string lowered = lower_case(code);
  const auto has_line = [&](const auto& wanted) {
    return std::ranges::any_of(split(lowered, "\n"),
                               [&](std::string_view line) { return wanted(trimmed(line)); });
  };
  return has_line([](std::string_view line) { return leading_word(line) == "begin"; }) &&
         has_line([](std::string_view line) { return line.starts_with("end."); }) &&
         has_any_word(lowered, {"writeln", "write"}) && has_text(lowered, ";") &&
         !has_line([](std::string_view line) { return line == "implementation"; });
}

bool has_only_pascal_comments(std::string_view text) {
  std::string as_c(text);
  for (const char* opening : {"{", "(*"}) replace_all(as_c, opening, "/*");
  for (const char* closing : {"}", "*)"}) replace_all(as_c, closing, "*/");
  return has_only_c_comments(as_c);
}

bool is_no_unit(std::string_view source) {
  return find_word(lower_case(source), "implementation").empty();
}

std::vector<ProjectPart> pascal_parts(const fs::path& from, const std::string& source,
                                      const std::vector<std::string>& /*sources_so_far*/,
                                      const FolderListing& files_in) {
  const std::string code = lower_case(source);
  std::vector<ProjectPart> parts;
  for (const std::size_t at : find_word(code, "uses")) {
    const std::string_view units = std::string_view(code).substr(at, code.find(';', at) - at);
    for (const HandedFile& file : files_in(from.parent_path())) {
      const std::string unit = lower_case(fs::path(file.name).stem().string());
      if (language_with_extension(extension_of(file.name)) != language_named("Pascal") ||
          unit == "main" || find_word(units, unit).empty())
        continue;
      std::string text = source_text(file);
      if (is_no_unit(text)) continue;
      parts.push_back({file.name, unit + ".pas", std::move(text), false});
    }
  }
  return parts;
}

Project pascal_project_of(const HandedFile& main, const FolderListing& files_in) {
  return gathered_project(main, pascal_parts, files_in);
}

std::vector<Recipe> pascal_repairs(const Recipe& failed, std::string_view /*message*/) {
  if (!failed.flags.empty()) return {};
  Recipe delphi = failed;
  delphi.flags = {"-Mdelphi"};
  delphi.rescues.push_back({Rescue::Kind::DelphiMode});
  return {delphi};
}

}  // namespace

Language pascal_language() {
  Language pascal{{.name = "Pascal",
                   .extensions = {".pas", ".pp", ".dpr"},
                   .is_program = is_pascal_program,
                   .is_only_comments = has_only_pascal_comments,
                   .has_entry = is_no_unit,
                   .project_of = pascal_project_of}};
  pascal.package = "fp-compiler";
  pascal.file_name = "main.pas";
  pascal.compile = {"fpc",     "-O2",         "-v0e",    "-l-", "-dONLINE_JUDGE",
                    "{flags}", "-o{program}", "{source}"};
  pascal.repairs = pascal_repairs;
  pascal.repairs_are_guesses = true;
  pascal.needs_plain_folder = true;
  return pascal;
}

}  // namespace tempter
