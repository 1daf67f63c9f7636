#pragma once

#include "judge/explain/trace/tracer.h"
#include "tests/support/support.h"

namespace tempter {

/// A source with its build, its outline and its tracer.
struct TracedProgram {
  TracedProgram(const std::string& name, std::string source) {
    const ScratchFolder folder;
    write_file(folder.path() / name, source);
    program = Program::from_bytes(std::move(source), name, *language_of(folder.path() / name), {});
    outline = outline_of(*program);
    if (outline) tracer = Tracer::build(*program, *outline);
    if (!tracer) throw std::runtime_error(name + " cannot be traced");
  }

  std::unique_ptr<Program> program;
  std::optional<Outline> outline;
  std::unique_ptr<Tracer> tracer;
};

}  // namespace tempter
