#include "base/encoding.h"
#include "base/errors.h"
#include "cli/commands/commands.h"
#include "cli/commands/input_file.h"
#include "cli/options/shared.h"
#include "cli/report/drawing.h"
#include "cli/report/formats/terminal.h"
#include "cli/report/layout.h"
#include "cli/report/words/reason_text.h"
#include "oracle/reference.h"
#include "oracle/text/case_reader.h"
#include "oracle/text/printer.h"

namespace tempter {
namespace {

constexpr Option kShow{"show", "", "draw the path, or give the reason for NO"};
constexpr Option kCountPaths{"count", "", "print the number of paths of exactly T steps"};

/// Answers wait here, and go out whenever the reader would wait: a pipe sees them at once.
class Answerer {
 public:
  explicit Answerer(const Arguments& arguments)
      : shows_(arguments.has(kShow)), counts_(arguments.has(kCountPaths)) {
    if (const SolverEntry* entry = option::solver(arguments)) solver_ = entry->make();
  }

  void answer(const Maze& maze) {
    if (counts_ && !shows_) {
      waiting_ += std::to_string(reference_.count_paths(maze)) + "\n";
      return;
    }
    const Answer outcome = outcome_of(maze);
    if (outcome == Answer::Unknown) {
      waiting_ += "SKIPPED\n";
      ++skipped_;
      return;
    }
    if (counts_) {
      waiting_ += std::to_string(reference_.count_paths(maze)) + "\n";
    } else {
      waiting_ += outcome == Answer::Yes ? std::string_view("YES\n") : std::string_view("NO\n");
    }
    if (!shows_) return;
    waiting_ +=
        indented(outcome == Answer::Yes ? drawn_path(maze, solver_ ? path_ : reference_.path())
                                        : reason_text(maze, reference_.reason_for_no(maze)),
                 2);
  }

  void flush() {
    print(waiting_);
    waiting_.clear();
  }

  std::uint64_t skipped() const { return skipped_; }

 private:
  Answer outcome_of(const Maze& maze) {
    WorkBudget unlimited;
    if (solver_) return solver_->solve(maze, unlimited, path_);
    return answer_of(reference_.solve(maze, unlimited));
  }

  bool shows_;
  bool counts_;
  Reference& reference_ = reference();
  std::unique_ptr<Solver> solver_;
  Path path_;
  std::string waiting_;
  std::uint64_t skipped_ = 0;
};

ExitStatus run_solve(const Arguments& arguments) {
  if (arguments.has(kCountPaths) && arguments.text(option::kSolver) != "frontier") {
    arguments.forbid({option::kSolver}, "with --count, as only frontier counts");
  }
  Answerer answerer(arguments);
  const InputFile input(arguments);
  const auto next_block = [&, bytes = input.bytes()] {
    answerer.flush();
    return bytes();
  };
  CaseReader reader(next_block, input.name());
  try {
    while (const std::optional<Maze> maze = reader.next()) answerer.answer(*maze);
    reader.expect_end();
  } catch (const InputError&) {
    answerer.flush();
    throw;
  }
  answerer.flush();
  if (answerer.skipped() == 0) return ExitStatus::Clean;
  throw InputError("{}: {} skipped {} past its size; leave out --solver to answer them",
                   input.name(), arguments.text(option::kSolver),
                   counted(answerer.skipped(), "case"));
}

}  // namespace

Subcommand solve_command() {
  return {
      "solve",
      "[FILE]",
      "answer judge input",
      table_text(
          "Prints YES or NO for each case of FILE, or of standard input, in constant memory. It "
          "reads files as people save them, and mazes of 1 to {} "
          "cells a side. By default bitboard searches for a while and then hands over to frontier, "
          "so no input is slow. A solver chosen with --solver "
          "prints SKIPPED for a maze past its size, and the exit status is then 2.",
          limits::kMaxSide),
      {option::kSolver, kShow, kCountPaths},
      {"solve cases.in", "solve --show cases.in"},
      run_solve,
      false};
}

}  // namespace tempter
