#include "judge/custom/grammar/edits.h"

#include <algorithm>

#include "judge/custom/grammar/regex.h"

namespace tempter::grammar {
namespace {

bool is_count_at(const Place& place, const Roles& roles) {
  const Statement& statement = *place.choice->statement;
  return statement.action == Action::Integer && roles.of(statement).is_count;
}

/// Calls `visit(choice, its role)` for what follows a count in its round, until it is read again.
template <class Visitor>
void for_each_after(const Place& count, const Roles& roles, const Visitor& visit) {
  const VariableSet& variable = roles.of(*count.choice->statement).writes;
  const std::span later(count.choice + 1, count.round->data() + count.round->size());
  for (Choice& choice : later) {
    if (choice.statement->action != Action::If &&
        overlap(roles.of(*choice.statement).writes, variable)) {
      return;
    }
    std::span one(&choice, 1);
    for_each_choice(one, [&](Choice& inner, auto&) { visit(inner, roles.of(*inner.statement)); });
  }
}

/// Applies `change` to the rounds or characters that `parts_at` counts.
template <class Change>
void change_parts(const Place& place, const Roles& roles, std::int64_t growth,
                  const Change& change) {
  const auto change_own = [&](Choice& choice) {
    if (choice.statement->is_loop()) {
      change(choice.rounds);
    } else {
      change(choice.text);
    }
  };
  if (!is_count_at(place, roles)) {
    change_own(*place.choice);
    return;
  }
  place.choice->text = (Number::parse(place.choice->text) + growth).key();
  const VariableSet& count = roles.of(*place.choice->statement).writes;
  for_each_after(place, roles, [&](Choice& choice, const Role& role) {
    if (overlap(role.sized_by, count)) change_own(choice);
  });
}

/// The latest place before `at` whose value is one of `variables`.
const Place* count_before(const std::vector<Place>& places, std::size_t at,
                          const VariableSet& variables, const Roles& roles) {
  while (at-- > 0) {
    const Statement& statement = *places[at].choice->statement;
    if (statement.action == Action::Integer && overlap(roles.of(statement).writes, variables))
      return &places[at];
  }
  return nullptr;
}

}  // namespace

std::vector<Place> places_in(Choices& choices) {
  std::vector<Place> places;
  for_each_choice(choices,
                  [&](Choice& choice, Choices& round) { places.push_back({&choice, &round}); });
  return places;
}

std::size_t parts_at(const Place& place, const Roles& roles) {
  const Choice& choice = *place.choice;
  if (is_count_at(place, roles)) {
    return static_cast<std::size_t>(Number::parse(choice.text).clamped(0, kUnbounded));
  }
  if (choice.statement->action == Action::While) return choice.rounds.size();
  return choice.statement->action == Action::Pattern ? choice.text.size() : 0;
}

void remove_parts(const Place& place, const Roles& roles, std::size_t first, std::size_t count,
                  bool renumber) {
  const auto removed = static_cast<std::int64_t>(count);
  change_parts(place, roles, -removed, [&](auto& parts) {
    const auto at = [&](std::size_t index) {
      return parts.begin() + static_cast<std::ptrdiff_t>(std::min(index, parts.size()));
    };
    parts.erase(at(first), at(first + count));
  });
  if (!renumber) return;
  const VariableSet& bound = roles.of(*place.choice->statement).writes;
  for_each_after(place, roles, [&](Choice& choice, const Role& role) {
    if (choice.statement->action != Action::Integer || !overlap(role.bounded_by, bound)) return;
    const Number name = Number::parse(choice.text);
    if (name > static_cast<std::int64_t>(first)) choice.text = (name - removed).key();
  });
}

void contract_edge(Choices& choices, std::size_t edges, const Roles& roles, std::size_t index) {
  const std::vector<Place> places = places_in(choices);
  Choice& loop = *places[edges].choice;
  const Role& role = roles.of(*loop.statement);
  const Statement& end = *loop.rounds[index][0].statement;
  const Place* vertices = count_before(places, edges, roles.of(end).bounded_by, roles);
  const Place* edge_count = count_before(places, edges, role.sized_by, roles);
  const auto* first_name = std::get_if<Number>(&end.arguments[0].constant);
  if (!vertices || !edge_count || !first_name || !role.edge) return;
  const auto end_of = [&](const Statement* read) {
    return Number::parse(std::ranges::find(loop.rounds[index], read, &Choice::statement)->text);
  };
  const auto [kept, gone] = std::minmax({end_of(role.edge->first), end_of(role.edge->second)});

  const VariableSet& bound = roles.of(*vertices->choice->statement).writes;
  const auto place_of_gone = static_cast<std::size_t>((gone - *first_name).clamped(0, kUnbounded));
  loop.rounds.erase(loop.rounds.begin() + static_cast<std::ptrdiff_t>(index));
  if (edge_count != vertices)
    edge_count->choice->text = (Number::parse(edge_count->choice->text) - 1).key();
  vertices->choice->text = (Number::parse(vertices->choice->text) - 1).key();
  for_each_after(*vertices, roles, [&, kept = kept, gone = gone](Choice& choice, const Role& own) {
    if (&choice != &loop && overlap(own.sized_by, bound) && place_of_gone < choice.rounds.size())
      choice.rounds.erase(choice.rounds.begin() + static_cast<std::ptrdiff_t>(place_of_gone));
    if (choice.statement->action != Action::Integer || !overlap(own.bounded_by, bound)) return;
    const Number name = Number::parse(choice.text);
    choice.text = (name == gone ? kept : name - (name > gone ? 1 : 0)).key();
  });
}

void remove_and_rank(Choices& choices, std::size_t list, const Roles& roles, std::size_t index) {
  const std::vector<Place> places = places_in(choices);
  Choice& loop = *places[list].choice;
  const Place* count = count_before(places, list, roles.of(*loop.statement).sized_by, roles);
  if (!count) return;
  const Number gone = Number::parse(loop.rounds[index][0].text);
  for (Choices& round : loop.rounds) {
    if (const Number value = Number::parse(round[0].text); value > gone)
      round[0].text = (value - 1).key();
  }
  remove_parts(*count, roles, index, 1, false);
}

void repeat_part(const Place& place, const Roles& roles, std::size_t index) {
  change_parts(place, roles, 1, [&](auto& parts) {
    if (index >= parts.size()) return;
    auto copy = parts[index];
    parts.insert(parts.begin() + static_cast<std::ptrdiff_t>(index), std::move(copy));
  });
}

}  // namespace tempter::grammar
