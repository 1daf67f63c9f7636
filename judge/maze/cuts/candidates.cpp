#include "judge/maze/cuts/candidates.h"

#include <algorithm>
#include <set>

#include "judge/explain/outline/queries.h"
#include "oracle/prove/evaluate.h"
#include "oracle/prove/reach.h"

namespace tempter::cuts {
namespace {

constexpr Uses kPosition = kSize | kStartCell | kCurrentCell | kNextCell;

/// One of the conditions that are joined by "or".
struct Reason {
  Term term;
  /// Where it is written, and whether it is the opposite of what is written there.
  const Node* source = nullptr;
  bool is_negated = false;
};

void add_reasons(const Term& term, bool negated, const Node* outer, bool outer_negated,
                 std::vector<Reason>& reasons) {
  // What has no place of its own, such as the result of several returns, is shown by what holds it.
  const bool has_source = term.origin() != nullptr;
  const bool is_written_negated = has_source && term.is_same_cell() && term.origin()->text == "!=";
  const Node* source = has_source ? term.origin() : outer;
  const bool source_negated = has_source ? negated != is_written_negated : outer_negated;
  if (term.operation() == (negated ? "&&" : "||")) {
    for (const Term& part : term.operands())
      add_reasons(part, negated, source, source_negated, reasons);
  } else if (term.operation() == "!") {
    add_reasons(term.operands()[0], !negated, source, source_negated, reasons);
  } else if (!term.is(negated ? 1 : 0)) {
    reasons.push_back({negated ? term.negation() : term, source, source_negated});
  }
}

std::vector<Reason> reasons_in(const Term& term, const Node* source = nullptr,
                               bool is_negated = false) {
  std::vector<Reason> reasons;
  add_reasons(term, false, source, is_negated, reasons);
  return reasons;
}

/// Within the grid, and before the time is up.
bool never_holds_on_the_way(const Term& term) {
  if (term.uses(kNextCell) && term.uses(kCurrentCell)) return false;
  return term.is_understood() &&
         never_holds(parse_rule((term.uses(kNextCell) ? after_the_move(term) : term).text()));
}

bool is_bounds_test(const Term& term) {
  if (term.is_understood())
    return term.uses_only(kSize | kCurrentCell | kNextCell) && never_holds_on_the_way(term);
  // A neighbour that has no role, as `x + dx[i]`, or a cell's bit in a mask of visited cells.
  return term.uses(kPosition & ~kSize) &&
         term.uses_only(kPosition | kFixedTable | kOtherVariable | kOtherValue);
}

/// Tests of one cell's content, and of the bounds.
bool has_only_cell_tests(const Term& term) {
  if (term.is_logical()) {
    return std::ranges::all_of(term.operands(), has_only_cell_tests);
  }
  return term.is_same_cell() ||
         (term.uses(kCellContent) &&
          term.uses_only(kCellContent | kOtherValue | kLibraryFunction)) ||
         is_bounds_test(term) || is_bounds_test(term.negation());
}

bool is_cell_test(const Term& term) {
  if (term.uses(kCellContent)) return term.cells().size() == 1 && has_only_cell_tests(term);
  return is_bounds_test(term);
}

bool holds_only_on_the_door(const Term& term) {
  const std::string cell = term.uses(kNextCell) ? "n" : "";
  const auto differs = [&](const char* axis) {
    return Term::apply("!=", {Term::name(cell + axis), Term::name(std::string("d") + axis)});
  };
  return never_holds_on_the_way(
      Term::apply("&&", {term, Term::apply("||", {differs("x"), differs("y")})}));
}

bool is_end_of_input(const Term& term) {
  return term.uses_only(kSize | kTime) && !evaluate(parse_rule(term.text()), {}).value.is_zero() &&
         never_holds_on_the_way(term);
}

/// What every search has, and what no one would call a cut.
bool is_ordinary(const Term& term, const Fork& fork) {
  if (is_cell_test(term) || (fork.is_for_one_move && term.uses_only(kPosition | kDoorCell)))
    return true;
  if (!fork.is_in_search) {
    const bool is_about_the_maze = term.uses(kKnown | kCellContent | kOtherArray);
    if (term.is_understood()) return is_end_of_input(term);
    return fork.is_before_the_maze ||
           (!is_about_the_maze && term.uses(kLibraryFunction | kOtherValue));
  }
  if (fork.may_still_win) return !term.is_understood() || holds_only_on_the_door(term);
  return term.uses_only(kSize | kCurrentCell | kNextCell | kDoorCell) &&
         holds_only_on_the_door(term);
}

/// As `abs(i) == abs(j)` does among the nine cells around the current one.
bool only_picks_a_move(const Node& test) {
  const auto is_counter = [&](const Node* part) {
    const Node* loop = enclosing(test, NodeKind::Loop);
    for (; loop != nullptr; loop = enclosing(*loop, NodeKind::Loop)) {
      const std::vector<const Node*> start = subtree(loop->child(0));
      if (std::ranges::count(start, part->variable, &Node::variable) > 0) return true;
    }
    return false;
  };
  std::vector<const Node*> names = subtree(test);
  std::erase_if(names, [](const Node* part) { return part->variable == nullptr; });
  return !names.empty() && std::ranges::all_of(names, is_counter);
}

/// Also of the formulas that those formulas use.
std::vector<int> formula_lines_of(const Node& test) {
  std::vector<int> lines;
  std::vector<const Node*> parts = subtree(test);
  std::set<const Node*> seen;
  for (std::size_t next = 0; next < parts.size(); ++next) {
    const Variable* variable = parts[next]->variable;
    const Node* formula = variable != nullptr ? only_value(*variable) : nullptr;
    if (formula == nullptr || !formula->is(NodeKind::Binary) || !seen.insert(formula).second)
      continue;
    if (formula->line != test.line && std::ranges::count(lines, formula->line) == 0)
      lines.push_back(formula->line);
    std::ranges::copy(subtree(*formula), std::back_inserter(parts));
  }
  return lines;
}

bool are_in_different_branches(const Node& first, const Node& second) {
  for (const Node* test = enclosing(first, NodeKind::If); test != nullptr;
       test = enclosing(*test, NodeKind::If)) {
    if (is_within(second, *test))
      return !is_within(first, test->child(0)) &&
             is_within(first, test->child(1)) != is_within(second, test->child(1));
  }
  return false;
}

CutPlace place_of(const Fork& fork, bool is_on_next_cell, const std::vector<Win>& wins) {
  if (!fork.is_in_search) return CutPlace::BeforeSearch;
  if (wins.empty()) return CutPlace::BeforeDoorTest;
  const Win& win = wins.front();
  if (win.looks_ahead != is_on_next_cell)
    return is_on_next_cell ? CutPlace::BeforeDoorTest : CutPlace::AfterDoorTest;
  const bool skips_it = fork.wins_before == 0 && !fork.may_still_win &&
                        is_within(*win.node, *fork.passed_over) &&
                        !are_in_different_branches(*fork.condition, *win.node);
  return skips_it ? CutPlace::BeforeDoorTest : CutPlace::AfterDoorTest;
}

/// The parts of the guards that say something about a winning path.
std::vector<Guard> telling_guards(const std::vector<Guard>& guards) {
  std::vector<Guard> parts;
  for (const Guard& guard : guards) {
    for (const Reason& exit : reasons_in(guard.holds.negation())) {
      if (!is_cell_test(exit.term)) parts.push_back({exit.term.negation(), guard.encloses});
    }
  }
  return parts;
}

Candidate candidate_for(const Term& reason, const Fork& fork, const std::vector<Guard>& guards,
                        const Roles& roles) {
  Candidate candidate{.fork = &fork};
  const bool on_next = candidate.is_on_next_cell =
      reason.uses(kNextCell) || std::ranges::any_of(guards, [](const Guard& guard) {
        return guard.encloses && guard.holds.is_understood() && guard.holds.uses(kNextCell);
      });
  const auto fits = [&](const Term& term) {
    return term.is_understood() && !term.uses(on_next ? kCurrentCell : kNextCell);
  };
  const auto as_rule = [&](const Term& term) { return on_next ? after_the_move(term) : term; };
  if (!fits(reason) || fork.is_for_one_move) {
    candidate.cut.obstacle =
        reason.is_understood() ? CutObstacle::OneMoveOnly : obstacle_in(reason);
    candidate.cut.obstacle_text = reason.obstacle();
    return candidate;
  }
  Term enclosing = Term::number(1);
  if (on_next || (fork.is_in_search && roles.starts_at_neighbours))
    enclosing = Term::apply(">", {Term::name("step"), Term::number(0)});
  Term reached = enclosing;
  for (const Guard& guard : guards) {
    if (!fits(guard.holds)) {
      if (guard.encloses) candidate.left_out = guard.holds;
      continue;
    }
    reached = Term::apply("&&", {reached, as_rule(guard.holds)});
    if (guard.encloses) enclosing = Term::apply("&&", {enclosing, as_rule(guard.holds)});
  }
  candidate.rule = Term::apply("&&", {enclosing, as_rule(reason)});
  candidate.rule_if_reached = Term::apply("&&", {reached, as_rule(reason)});
  if (!candidate.rule.is_understood()) candidate.cut.obstacle = CutObstacle::Arithmetic;
  return candidate;
}

}  // namespace

Term after_the_move(const Term& term) {
  return term.renamed([](const Term& name) {
    if (name.uses(kNextCell)) return Term::name(name.text().substr(1));
    return name.uses(kStepCount) ? name.plus(-1) : name;
  });
}

CutObstacle obstacle_in(const Term& term) {
  if (term.uses(kCellContent | kOtherArray)) return CutObstacle::Grid;
  if (term.uses(kOwnFunction | kLibraryFunction)) return CutObstacle::Function;
  if (term.uses(kOtherVariable | kFixedTable)) return CutObstacle::Variable;
  return term.is_understood() ? CutObstacle::OneMoveOnly : CutObstacle::Arithmetic;
}

std::vector<Candidate> candidates_in(const Reading& reading, const Roles& roles,
                                     const Outline& outline) {
  std::vector<Candidate> candidates;
  for (const Fork& fork : reading.forks) {
    std::vector<Guard> guards = telling_guards(fork.guards);
    for (const Reason& reason : reasons_in(fork.gives_up, fork.condition, !fork.gives_up_if)) {
      const bool picks_a_move =
          fork.is_in_search && !reason.term.is_understood() && only_picks_a_move(*reason.source);
      if (!picks_a_move && !is_ordinary(reason.term, fork)) {
        Candidate candidate = candidate_for(reason.term, fork, guards, roles);
        const std::string source(outline.text_of(*reason.source));
        candidate.cut.line = reason.source->line;
        candidate.cut.text = source;
        candidate.cut.formula_lines = formula_lines_of(*reason.source);
        candidate.cut.is_negated = reason.is_negated;
        candidate.cut.place = place_of(fork, candidate.is_on_next_cell, reading.wins);
        // A helper may be called for each of the four moves.
        const auto repeats = [&](const Candidate& other) {
          return other.cut.line == candidate.cut.line && other.cut.text == source &&
                 other.rule.text() == candidate.rule.text();
        };
        if (std::ranges::none_of(candidates, repeats)) candidates.push_back(std::move(candidate));
      }
      if (!is_cell_test(reason.term)) guards.push_back({reason.term.negation(), false});
    }
  }
  return candidates;
}

}  // namespace tempter::cuts
