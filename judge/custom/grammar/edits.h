// Changes to the recorded choices of an input. Playing them back repairs what they leave unfit.
#pragma once

#include <functional>
#include <span>

#include "judge/custom/grammar/choices.h"
#include "judge/custom/grammar/roles.h"

namespace tempter::grammar {

/// It is applied to a copy of the choices for which it was made.
using Edit = std::function<void(Choices&)>;

/// A choice, with those of the same round.
struct Place {
  Choice* choice = nullptr;
  Choices* round = nullptr;
};

/// In the order of the input.
std::vector<Place> places_in(Choices& choices);

/// How many rounds or characters can be taken out at this place: those of a WHILE or a text, or
/// those that a count stands for.
std::size_t parts_at(const Place& place, const Roles& roles);

/// Takes out `count` of them from `first`, in everything that has the same count. With `renumber`,
/// the values that are bounded by that count are taken to name those parts, as in a graph.
void remove_parts(const Place& place, const Roles& roles, std::size_t first, std::size_t count,
                  bool renumber);

/// Merges the ends of edge number `index` of the loop at `edges`, so that a tree stays a tree.
void contract_edge(Choices& choices, std::size_t edges, const Roles& roles, std::size_t index);

/// Takes out one round of the loop at `list`, and closes the gap that its value leaves among the
/// others, so that a permutation stays one.
void remove_and_rank(Choices& choices, std::size_t list, const Roles& roles, std::size_t index);

/// Repeats one of them.
void repeat_part(const Place& place, const Roles& roles, std::size_t index);

/// Edits that make the input simpler, the boldest first.
std::vector<Edit> simplifications(Choices& choices, const Roles& roles);

/// One random change. `hints` are numbers that are worth trying.
void mutate_choices(Choices& choices, const Roles& roles, std::span<const int> hints,
                    Random& random);

}  // namespace tempter::grammar
