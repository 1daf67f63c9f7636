// Each edit makes some choice simpler and leaves the earlier ones alone, so shrinking ends.
#include <algorithm>
#include <map>

#include "base/switches.h"
#include "judge/custom/grammar/edits.h"

namespace tempter::grammar {
namespace {

/// An input that stays larger than this fails for its size, and finer edits would teach nothing.
constexpr std::size_t kPiecesOfAList = 32;
constexpr std::size_t kPlacesEditedAlone = 300;
/// A number with more bits is halved, and no bits below these are tried one by one.
constexpr int kStepsInANumber = 64;

bool is_number(const Choice& choice) {
  return choice.statement->action == Action::Integer || choice.statement->action == Action::Float;
}

/// The character that the pattern lists first among those that may stand in place of this one.
char simplest_like(char character, const Regex& regex) {
  if (regex.members[static_cast<unsigned char>(character)]) return regex.usual_members[0];
  for (const Regex& part : regex.parts) {
    const char simplest = simplest_like(character, part);
    if (simplest != character) return simplest;
  }
  return character;
}

std::vector<std::string> simpler_texts(const Choice& choice) {
  std::vector<std::string> texts;
  if (!choice.statement->regex) return texts;
  std::string plain = choice.text;
  for (std::size_t at = 0; at < plain.size(); ++at) {
    plain[at] = simplest_like(plain[at], *choice.statement->regex);
    if (plain[at] == choice.text[at] || texts.size() >= kPiecesOfAList) continue;
    texts.push_back(choice.text);
    texts.back()[at] = plain[at];
  }
  if (texts.size() > 1) texts.insert(texts.begin(), plain);
  return texts;
}

std::vector<std::string> simpler_numerals(const std::string& numeral) {
  const Number value = Number::parse(numeral);
  const Number whole = value < 0 ? value.ceiling() : value.floor();
  std::vector<std::string> numerals;
  if (numeral != "0") numerals.emplace_back("0");
  if (whole.magnitude() > 2) numerals.insert(numerals.end(), {"1", "2"});
  if (value < 0) numerals.push_back(numeral.substr(1));
  const std::size_t point = numeral.find('.');
  if (point != std::string::npos && numeral.find_first_of("eE") == std::string::npos) {
    numerals.push_back(whole.key());
    for (std::size_t end = point + 2; end < std::min(numeral.size(), point + 8); ++end) {
      numerals.push_back(numeral.substr(0, end));
    }
  }
  Number step = whole / 2;
  for (int steps = 0; step != 0 && steps < kStepsInANumber; ++steps, step = step / 2) {
    numerals.push_back((whole - step).key());
  }
  return numerals;
}

class Simplifier {
 public:
  Simplifier(Choices& choices, const Roles& roles) : places_(places_in(choices)), roles_(roles) {}

  std::vector<Edit> edits() && {
    const std::size_t edited = std::min(places_.size(), kPlacesEditedAlone);
    add_pass("remove parts", [&] {
      for (std::size_t at = 0; at < edited; ++at) add_removals(at);
    });
    add_pass("shrink structures", [&] {
      for (std::size_t at = 0; at < edited; ++at) add_structure_edits(at);
    });
    add_pass("lower many values", [&] { add_edits_of_many(); });
    add_pass("simplify one value", [&] {
      for (std::size_t at = 0; at < edited; ++at) add_replacements(at);
    });
    return std::move(edits_);
  }

 private:
  void add_pass(std::string_view name, const std::function<void()>& add_edits) {
    const Technique technique{"shrink", name};
    const std::size_t first = edits_.size();
    if (technique.is_on()) add_edits();
    for (Edit& edit : std::span(edits_).subspan(first)) {
      edit = [technique, plain = std::move(edit)](Choices& choices) {
        technique.propose();
        plain(choices);
      };
    }
  }

  void add_removals(std::size_t at) {
    const std::size_t parts = parts_at(places_[at], roles_);
    const bool names_parts = roles_.of(*places_[at].choice->statement).is_bound;
    const auto add = [&](std::size_t first, std::size_t count) {
      for (const bool renumber : {false, true}) {
        if (renumber && !names_parts) continue;
        edits_.emplace_back([=, &roles = roles_](Choices& choices) {
          remove_parts(places_in(choices)[at], roles, first, count, renumber);
        });
      }
    };
    for (std::size_t kept = 1; kept < parts / 2; kept *= 8) add(kept, parts - kept);
    for (std::size_t count = std::max<std::size_t>(parts / 2, 1);
         count > 0 && parts / count <= kPiecesOfAList; count /= 2) {
      for (std::size_t end = parts; end >= count; end -= count) add(end - count, count);
    }
    // The very length at which a program's array overflows.
    for (std::size_t count = parts / kPiecesOfAList; count > 0; count /= 2)
      add(parts - count, count);
  }

  void add_structure_edits(std::size_t at) {
    const std::vector<Choices>& rounds = places_[at].choice->rounds;
    if (rounds.size() < 2 || rounds[0].empty() || rounds[0][0].statement->action != Action::Integer)
      return;
    const bool is_graph = roles_.of(*places_[at].choice->statement).edge.has_value();
    const bool is_permutation = !roles_.of(*rounds[0][0].statement).completes.empty() &&
                                rounds[1][0].statement == rounds[0][0].statement;
    if (!is_graph && !is_permutation) return;
    for (std::size_t index = std::min(rounds.size(), kPlacesEditedAlone); index-- > 0;) {
      edits_.emplace_back([=, &roles = roles_](Choices& choices) {
        (is_graph ? contract_edge : remove_and_rank)(choices, at, roles, index);
      });
    }
  }

  /// Values that hold each other in place can often be changed together.
  void add_edits_of_many() {
    std::map<std::size_t, std::vector<std::size_t>> by_statement;
    std::map<std::string, std::vector<std::size_t>> by_value;
    std::vector<std::size_t> all;
    for (std::size_t at = 0; at < places_.size(); ++at) {
      const Choice& choice = *places_[at].choice;
      if (!is_number(choice) || roles_.of(*choice.statement).is_count) continue;
      all.push_back(at);
      by_statement[choice.statement->id].push_back(at);
      if (at < kPlacesEditedAlone) by_value[choice.text].push_back(at);
    }
    add_edits_of(all);
    for (auto& group : by_statement) add_edits_of(std::move(group.second));
    for (auto& group : by_value) add_edits_of(std::move(group.second));
  }

  void add_edits_of(std::vector<std::size_t> indices) {
    if (indices.size() < 2) return;
    std::vector<Number> sizes;
    sizes.reserve(indices.size());
    for (const std::size_t at : indices) {
      sizes.push_back(Number::parse(places_[at].choice->text).magnitude().floor());
    }
    std::ranges::sort(sizes);
    sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
    const auto group = std::make_shared<const std::vector<std::size_t>>(std::move(indices));
    const auto add = [&](const std::function<Number(const Number&)>& smaller_size) {
      edits_.emplace_back([=](Choices& choices) {
        const std::vector<Place> places = places_in(choices);
        for (const std::size_t at : *group) {
          const Number value = Number::parse(places[at].choice->text);
          const Number size = value.magnitude().floor();
          const Number smaller = std::clamp(smaller_size(size), Number(), size);
          places[at].choice->text = (value < 0 ? -smaller : smaller).key();
        }
      });
    };
    add([](const Number&) { return 0; });
    add([sizes](const Number& size) {
      return std::ranges::upper_bound(sizes, size) - sizes.begin();
    });
    for (const int divisor : {1000, 10, 2}) add([=](const Number& size) { return size / divisor; });
    // Ever finer steps, as a step that works is repeated, and steps of 1 alone would never end.
    const int bits = sizes.back().bits();
    for (int shift = 2; shift < std::min(bits, kStepsInANumber); ++shift) {
      add([divisor = Number(2).power(shift)](const Number& size) { return size - size / divisor; });
    }
    if (bits <= kStepsInANumber) add([](const Number& size) { return size - 1; });
  }

  void add_replacements(std::size_t at) {
    const Choice& choice = *places_[at].choice;
    std::vector<std::string> texts;
    if (is_number(choice)) {
      texts = simpler_numerals(choice.text);
    } else if (choice.statement->action == Action::Pattern) {
      texts = simpler_texts(choice);
    } else if (roles_.of(*choice.statement).looks_ahead && !choice.text.empty()) {
      texts.emplace_back();
    }
    for (std::string& text : texts) {
      edits_.emplace_back([at, text = std::move(text)](Choices& choices) {
        places_in(choices)[at].choice->text = text;
      });
    }
  }

  std::vector<Place> places_;
  const Roles& roles_;
  std::vector<Edit> edits_;
};

}  // namespace

std::vector<Edit> simplifications(Choices& choices, const Roles& roles) {
  return Simplifier(choices, roles).edits();
}

}  // namespace tempter::grammar
