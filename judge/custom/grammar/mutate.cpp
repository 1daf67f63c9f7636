#include <algorithm>

#include "base/switches.h"
#include "judge/custom/grammar/edits.h"

namespace tempter::grammar {
namespace {

/// Playing back brings a number within its bounds, so this stands for either limit.
constexpr std::string_view kBeyondAnyLimit = "1e40";

void draw_again(const Place& place) {
  place.round->erase(place.round->begin() + (place.choice - place.round->data()));
}

bool is_numeric(const Choice& choice) {
  return choice.statement->reads_value() && choice.statement->action != Action::Pattern;
}

void mutate_number(Choice& choice, const Choice& other, bool is_count, std::span<const int> hints,
                   Random& random) {
  Number value = Number::parse(choice.text);
  const int nearby = random.one_of({-1, 0, 0, 1});
  const int way = random.below(is_count ? 4 : 9);
  if (way == 0 && !hints.empty()) {
    value = Number(random.pick(hints)) + nearby;
  } else if (way == 1) {
    value = random.percent(50) ? value * 2 : value / 2;
  } else if (way == 4 && is_numeric(other)) {
    value = Number::parse(other.text) + nearby;
  } else if (way == 5) {
    value = Number::parse(kBeyondAnyLimit) * random.one_of({-1, 0, 1, 1});
  } else if (way == 6) {
    value = -value;
  } else if (way == 7 && is_numeric(other)) {
    value = value + Number::parse(other.text) * random.one_of({-1, 1});
  } else if (way == 8 && !value.is_integer()) {
    value = value + Number(random.between(-9, 9)).as_float() / 100;
  } else {
    value = value + random.one_of({-3, -2, -1, -1, 1, 1, 2, 3});
  }
  choice.text = value.text();
}

void collect_members(const Regex& regex, std::string& members) {
  members += regex.usual_members;
  for (const Regex& part : regex.parts) collect_members(part, members);
}

void mutate_text(Choice& choice, const Choice& other, Random& random) {
  std::string& text = choice.text;
  if (text.empty() || (other.statement->action == Action::Pattern && random.percent(30))) {
    text = other.text;
    return;
  }
  std::string members = text.substr(0, 1);
  if (choice.statement->regex) collect_members(*choice.statement->regex, members);
  char& changed = text[static_cast<std::size_t>(random.below(text.size()))];
  if (random.percent(70)) {
    changed = random.pick(members);
  } else {
    std::swap(changed, text[static_cast<std::size_t>(random.below(text.size()))]);
  }
}

void mutate_rounds(std::vector<Choices>& rounds, Random& random) {
  if (rounds.empty()) return;
  Choices& one = rounds[static_cast<std::size_t>(random.below(rounds.size()))];
  Choices& another = rounds[static_cast<std::size_t>(random.below(rounds.size()))];
  switch (random.below(4)) {
    case 0:
      std::swap(one, another);
      break;
    case 1:
      one = Choices(another);
      break;
    case 2:
      std::ranges::reverse(rounds);
      break;
    default:
      one.clear();
  }
}

}  // namespace

void mutate_choices(Choices& choices, const Roles& roles, std::span<const int> hints,
                    Random& random) {
  const std::vector<Place> places = places_in(choices);
  if (places.empty()) return;
  // The few values at the top of an input matter more than any one in a long list.
  const std::size_t among =
      random.percent(25) ? std::min(choices.size(), places.size()) : places.size();
  const Place& place = places[static_cast<std::size_t>(random.below(among))];
  Choice& choice = *place.choice;
  const Choice& other = *random.pick(places).choice;
  const std::size_t parts = parts_at(place, roles);
  const auto mutate = [](std::string_view name, const std::function<void()>& change) {
    const Technique technique{"mutator", name};
    if (!technique.is_on()) return;
    technique.propose();
    change();
  };
  if (parts > 0 && random.percent(50)) {
    const auto index = static_cast<std::size_t>(random.below(parts));
    if (random.percent(60)) {
      mutate("repeat a part", [&] { repeat_part(place, roles, index); });
    } else {
      mutate("remove a part", [&] { remove_parts(place, roles, index, 1, false); });
    }
  } else if (choice.statement->is_loop()) {
    mutate("reorder rounds", [&] { mutate_rounds(choice.rounds, random); });
  } else if (!choice.statement->reads_value() || random.percent(20)) {
    mutate("draw again", [&] { draw_again(place); });
  } else if (is_numeric(choice)) {
    mutate("change a number", [&] {
      mutate_number(choice, other, roles.of(*choice.statement).is_count, hints, random);
    });
  } else {
    mutate("change a text", [&] { mutate_text(choice, other, random); });
  }
}

}  // namespace tempter::grammar
