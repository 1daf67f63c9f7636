#include "judge/custom/grammar/roles.h"

#include <algorithm>
#include <span>

namespace tempter::grammar {
namespace {

/// For each variable, those from which it is made.
using Sources = std::vector<VariableSet>;

void add_all(VariableSet& to, const VariableSet& more) { to.insert(more.begin(), more.end()); }

VariableSet variables_in(std::span<const Expression> expressions) {
  VariableSet found;
  for (const Expression& expression : expressions) {
    if (expression.operation == Operation::Variable) found.insert(expression.variable);
    add_all(found, variables_in(expression.operands));
  }
  return found;
}

bool asks_what_is_next(const Expression& test) {
  return test.operation == Operation::NextIsOneOf || test.operation == Operation::AtEnd ||
         std::ranges::any_of(test.operands, asks_what_is_next);
}

VariableSet with_sources(VariableSet variables, const Sources& sources) {
  for (std::size_t before = 0; before != variables.size();) {
    before = variables.size();
    for (const VariableId id : VariableSet(variables)) add_all(variables, sources[id]);
  }
  return variables;
}

/// The tests that must all be true for `test` to be.
std::vector<const Expression*> conjuncts_of(const Expression& test) {
  if (test.operation != Operation::And) return {&test};
  std::vector<const Expression*> all = conjuncts_of(test.operands[0]);
  for (const Expression* more : conjuncts_of(test.operands[1])) all.push_back(more);
  return all;
}

std::optional<Operation> relation_seen_from(std::size_t side, Operation relation) {
  switch (relation) {
    case Operation::Less:
      return side == 0 ? relation : Operation::Greater;
    case Operation::LessOrEqual:
      return side == 0 ? relation : Operation::GreaterOrEqual;
    case Operation::Greater:
      return side == 0 ? relation : Operation::Less;
    case Operation::GreaterOrEqual:
      return side == 0 ? relation : Operation::LessOrEqual;
    case Operation::Equal:
      return relation;
    case Operation::InArray:
      return side == 0 ? std::optional(relation) : std::nullopt;
    default:
      return std::nullopt;
  }
}

class RoleFinder {
 public:
  RoleFinder(const Syntax& syntax, Roles& roles)
      : all_(syntax.statements),
        roles_(roles),
        influences_(syntax.variable_names.size()),
        computed_from_(syntax.variable_names.size()) {}

  void find() {
    survey(all_, {});
    find_demands(all_);
    VariableSet counts;
    VariableSet bounds;
    for_each_statement(all_, [&](const Statement& statement) {
      find_dependencies(statement);
      add_all(counts, role(statement).sized_by);
      add_all(bounds, role(statement).bounded_by);
      if (statement.action == Action::Assert) find_unique_tests(statement);
      if (statement.action == Action::Repeat) find_edge(statement);
      if (statement.action == Action::Set) find_bounded_sums(statement);
    });
    for_each_statement(all_, [&](const Statement& statement) {
      role(statement).is_count = overlap(role(statement).writes, counts);
      role(statement).is_bound = overlap(role(statement).writes, bounds);
    });
  }

 private:
  Role& role(const Statement& statement) { return roles_.by_id[statement.id]; }

  /// `control` decides whether and how often the block runs.
  void survey(const Block& block, const VariableSet& control) {
    for (const Statement& statement : block) {
      Role& own = role(statement);
      const VariableSet used = variables_in(statement.arguments);
      own.depends_on = control;
      add_all(own.depends_on, used);
      own.looks_ahead = std::ranges::any_of(statement.arguments, asks_what_is_next);
      own.chooses = statement.reads_value() || own.looks_ahead;
      for (const Expression& target : statement.targets) {
        own.writes.insert(target.variable);
        add_all(influences_[target.variable], own.depends_on);
        add_all(influences_[target.variable], variables_in(target.operands));
        if (!statement.reads_value()) add_all(computed_from_[target.variable], used);
      }
      for (const Block* inner : {&statement.separator, &statement.body, &statement.otherwise}) {
        survey(*inner, own.depends_on);
        for (const Statement& part : *inner) {
          add_all(own.writes, role(part).writes);
          own.chooses = own.chooses || role(part).chooses;
        }
      }
    }
  }

  void find_dependencies(const Statement& statement) {
    Role& own = role(statement);
    own.depends_on = with_sources(own.depends_on, influences_);
    if (statement.action == Action::Repeat && own.chooses) {
      own.sized_by = variables_in(statement.arguments);
    }
    if (statement.reads_value()) own.bounded_by = variables_in(statement.arguments);
    for (const Demand& demand : own.demands) {
      if (demand.is_on_length) add_all(own.sized_by, variables_in({demand.other, 1}));
    }
    own.sized_by = with_sources(own.sized_by, computed_from_);
    own.bounded_by = with_sources(own.bounded_by, computed_from_);
  }

  void find_demands(std::span<const Statement> block) {
    for (std::size_t at = 0; at < block.size(); ++at) {
      const Statement& statement = block[at];
      if (statement.reads_value() && !statement.targets.empty()) {
        VariableSet changed;
        collect_demands(statement, block.subspan(at + 1), {}, changed);
      }
      find_demands(statement.body);
      find_demands(statement.otherwise);
    }
  }

  /// `changed` gathers what is set between `read` and the statement in hand.
  void collect_demands(const Statement& read, std::span<const Statement> later, const Demand& way,
                       VariableSet& changed) {
    const Expression& target = read.targets[0];
    const auto is_known = [&](const Expression& expression) {
      return !overlap(variables_in({&expression, 1}), changed) && !asks_what_is_next(expression) &&
             !mentions(expression, target);
    };
    for (const Statement& statement : later) {
      if (overlap(variables_in({&target, 1}), changed)) return;
      if (statement.action == Action::Assert) {
        for (const Expression* test : conjuncts_of(statement.arguments[0])) {
          const std::optional<Demand> demand = demand_in(*test, target, way);
          if (demand && is_known(*demand->other)) role(read).demands.push_back(*demand);
        }
      } else if (statement.action == Action::If && is_known(statement.arguments[0])) {
        for (const bool outcome : {true, false}) {
          Demand guarded = way;
          guarded.guards.emplace_back(statement.arguments.data(), outcome);
          collect_demands(read, outcome ? statement.body : statement.otherwise, guarded, changed);
        }
      }
      add_all(changed, role(statement).writes);
    }
  }

  static bool mentions(const Expression& whole, const Expression& part) {
    return whole == part || std::ranges::any_of(whole.operands, [&](const Expression& operand) {
             return mentions(operand, part);
           });
  }

  static std::optional<Demand> demand_in(const Expression& test, const Expression& target,
                                         Demand demand) {
    for (const std::size_t side : {0, 1}) {
      const std::optional<Operation> relation = relation_seen_from(side, test.operation);
      if (!relation) continue;
      const Expression& own = test.operands[side];
      demand.is_on_length = own.operation == Operation::Length;
      if ((demand.is_on_length ? own.operands[0] : own) != target) continue;
      demand.relation = *relation;
      demand.other = &test.operands[1 - side];
      return demand;
    }
    return std::nullopt;
  }

  void find_edge(const Statement& loop) {
    std::vector<const Statement*> reads;
    for (const Statement& statement : loop.body) {
      if (statement.reads_value()) reads.push_back(&statement);
    }
    if (reads.size() >= 2 && reads[0]->action == Action::Integer &&
        reads[1]->action == Action::Integer && reads[0]->arguments == reads[1]->arguments &&
        !variables_in(reads[0]->arguments).empty() &&
        !overlap(variables_in(reads[0]->arguments), role(loop).writes)) {
      role(loop).edge = {reads[0], reads[1]};
    }
  }

  /// Null unless some ASSERT holds `sum` to at most a constant.
  const Expression* limit_on(const Expression& sum) const {
    const Expression* limit = nullptr;
    for_each_statement(all_, [&](const Statement& statement) {
      if (statement.action != Action::Assert) return;
      for (const Expression* test : conjuncts_of(statement.arguments[0])) {
        const std::optional<Demand> demand = demand_in(*test, sum, {});
        if (demand && demand->relation == Operation::LessOrEqual &&
            variables_in({demand->other, 1}).empty())
          limit = demand->other;
      }
    });
    return limit;
  }

  void find_bounded_sums(const Statement& set) {
    for (std::size_t at = 0; at < set.targets.size(); ++at) {
      const Expression& sum = set.targets[at];
      const std::vector<Expression>& terms = set.arguments[at].operands;
      if (set.arguments[at].operation != Operation::Add || std::ranges::count(terms, sum) != 1)
        continue;
      const Expression* limit = limit_on(sum);
      for_each_statement(all_, [&](const Statement& read) {
        if (limit && read.action == Action::Integer && read.id < set.id &&
            read.targets == std::vector{terms[terms[0] == sum ? 1 : 0]})
          role(read).bounded_sum = {&sum, limit};
      });
    }
  }

  void find_unique_tests(const Statement& assertion) {
    for (const Expression* test : conjuncts_of(assertion.arguments[0])) {
      if (test->operation != Operation::Unique) continue;
      const std::size_t index = roles_.unique_tests.size();
      roles_.unique_tests.push_back({test, &assertion});
      role(assertion).asserts.push_back(index);
      const VariableSet arrays = variables_in(test->operands);
      std::vector<std::pair<const Statement*, VariableId>> setters;
      for_each_statement(all_, [&](const Statement& statement) {
        for (const Expression& target : statement.targets) {
          if (statement.id < assertion.id && !target.operands.empty() &&
              arrays.contains(target.variable)) {
            setters.emplace_back(&statement, target.variable);
          }
        }
      });
      for (const auto& [setter, array] : setters) {
        if (array == setters.back().second) role(*setter).completes.push_back(index);
      }
    }
  }

  const Block& all_;
  Roles& roles_;
  Sources influences_;
  Sources computed_from_;
};

}  // namespace

bool overlap(const VariableSet& some, const VariableSet& others) {
  return std::ranges::any_of(some, [&](VariableId id) { return others.contains(id); });
}

Roles::Roles(const Syntax& syntax) : by_id(syntax.statement_count) {
  RoleFinder(syntax, *this).find();
}

}  // namespace tempter::grammar
