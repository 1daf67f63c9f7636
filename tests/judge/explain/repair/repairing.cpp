#include "tests/judge/explain/repair/repairing.h"

#include <numeric>

namespace tempter {
namespace {

std::unique_ptr<Program> built_from(const std::string& name, std::string source) {
  const ScratchFolder folder;
  write_file(folder.path() / name, source);
  return Program::from_bytes(std::move(source), name, *language_of(folder.path() / name), {});
}

Outline required_outline(const Program& program) {
  std::optional<Outline> outline = outline_of(program);
  if (!outline) throw std::runtime_error(program.name() + " cannot be parsed");
  return std::move(*outline);
}

}  // namespace

OutlinedProgram::OutlinedProgram(const std::string& name, std::string source)
    : program(built_from(name, std::move(source))), outline(required_outline(*program)) {}

const Node& OutlinedProgram::statement(std::string_view beginning) const {
  for (const Node& node : outline.nodes()) {
    if (is_listed(node) && outline.text_of(node).starts_with(beginning)) return node;
  }
  throw std::runtime_error(fmt::format("no statement begins with {}", beginning));
}

std::string OutlinedProgram::with(const std::vector<Edit>& edits) const {
  EditSet all(edits.size());
  std::iota(all.begin(), all.end(), 0);
  return patched(outline, style_of(outline), edits, all).source;
}

std::vector<std::string> OutlinedProgram::with_each(const std::vector<Edit>& edits) const {
  const Style style = style_of(outline);
  std::vector<std::string> sources;
  sources.reserve(edits.size());
  for (std::size_t edit = 0; edit < edits.size(); ++edit) {
    sources.push_back(patched(outline, style, edits, {edit}).source);
  }
  return sources;
}

std::string changed(std::string source, std::string_view from, std::string_view to) {
  const std::size_t at = source.find(from);
  if (at == std::string::npos || at != source.rfind(from)) {
    throw std::runtime_error(fmt::format("the source does not have '{}' just once", from));
  }
  return source.replace(at, from.size(), to);
}

}  // namespace tempter
