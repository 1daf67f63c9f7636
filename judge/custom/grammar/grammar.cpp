#include "judge/custom/grammar/grammar.h"

#include <cmath>

namespace tempter::grammar {
namespace {

constexpr int kAttemptsAtAnInput = 4;
constexpr int kAttemptsAtAMutant = 8;
/// For the parts that a mutation adds.
constexpr std::int64_t kCountInAMutant = 4;

}  // namespace

Grammar::Grammar(std::string_view source, std::string file_name)
    : file_name_(std::move(file_name)),
      syntax_(parse_syntax(source, file_name_)),
      roles_(syntax_) {}

std::optional<Violation> Grammar::violation_in(std::string_view input) const {
  return read_input(syntax_, input, nullptr);
}

std::optional<Choices> Grammar::choices_in(std::string_view input) const {
  Choices choices;
  if (read_input(syntax_, input, &choices)) return std::nullopt;
  return choices;
}

std::variant<std::string, Obstacle> Grammar::write_legal(const Writing& writing,
                                                         Random& random) const {
  std::variant<std::string, Obstacle> written = write_input(syntax_, roles_, writing, random);
  if (const auto* text = std::get_if<std::string>(&written)) {
    if (const std::optional<Violation> violation = violation_in(*text)) {
      return Obstacle{Obstacle::Kind::NothingFits, violation->grammar_line, violation->statement,
                      ""};
    }
  }
  return written;
}

std::variant<std::string, Obstacle> Grammar::generate(const Scale& scale, Random& random,
                                                      bool* was_capped) const {
  Writing writing{.scale = scale, .was_capped = was_capped};
  for (int attempt = 1;; ++attempt) {
    std::variant<std::string, Obstacle> written = write_legal(writing, random);
    const auto* obstacle = std::get_if<Obstacle>(&written);
    if (!obstacle || attempt == kAttemptsAtAnInput ||
        (obstacle->kind == Obstacle::Kind::TooLong && scale.count < kCountInAMutant)) {
      return written;
    }
    // The ASSERTs may rule out all that is as small as was asked.
    writing.scale.magnitude.reset();
    if (scale.count < kCountInAMutant) writing.scale.count = 2 * writing.scale.count + 1;
  }
}

Bounds Grammar::bounds() const {
  Bounds all;
  for_each_statement(syntax_.statements, [&](const Statement& read) {
    if (read.action == Action::Integer || (read.regex && read.regex->longest < kUnbounded))
      all.insert({{&read, false}, {&read, true}});
  });
  return all;
}

Bounds Grammar::bounds_reached_by(std::string_view input) const {
  Bounds reached;
  return read_input(syntax_, input, nullptr, &reached) ? Bounds() : reached;
}

std::optional<std::string> Grammar::aimed_at(Bound bound, const Scale& scale,
                                             Random& random) const {
  std::variant<std::string, Obstacle> written = write_legal({.scale = scale, .aim = bound}, random);
  auto* text = std::get_if<std::string>(&written);
  return text ? std::optional(std::move(*text)) : std::nullopt;
}

std::optional<std::string> Grammar::play_back(const Choices& choices, const Scale& scale,
                                              Random& random) const {
  std::variant<std::string, Obstacle> written = write_legal({scale, &choices}, random);
  auto* text = std::get_if<std::string>(&written);
  return text ? std::optional(std::move(*text)) : std::nullopt;
}

std::optional<std::string> Grammar::mutant(std::string_view parent, std::span<const int> hints,
                                           Random& random) const {
  const std::optional<Choices> original = choices_in(parent);
  for (int attempt = 0; original && attempt < kAttemptsAtAMutant; ++attempt) {
    Choices choices = *original;
    for (int left = random.one_of({1, 1, 2, 4}); left > 0; --left) {
      mutate_choices(choices, roles_, hints, random);
    }
    Scale scale{kCountInAMutant, std::nullopt};
    if (random.percent(60)) scale.magnitude = random.one_of({3, 10, 100});
    std::optional<std::string> text = play_back(choices, scale, random);
    if (text && *text != parent) return text;
  }
  return std::nullopt;
}

std::vector<Candidate> Grammar::smaller_forms(const std::string& input) const {
  std::optional<Choices> choices = choices_in(input);
  if (!choices) return {};
  std::vector<Edit> edits = simplifications(*choices, roles_);
  const auto original =
      std::make_shared<const std::pair<std::string, Choices>>(input, std::move(*choices));
  std::vector<Candidate> candidates;
  candidates.reserve(edits.size());
  for (Edit& edit : edits) {
    candidates.emplace_back([this, original,
                             edit = std::move(edit)]() -> std::optional<std::string> {
      Choices edited = original->second;
      edit(edited);
      Random fixed(0);
      std::variant<std::string, Obstacle> written = write_legal({{0, 0}, &edited, false}, fixed);
      auto* text = std::get_if<std::string>(&written);
      if (!text || text->size() > original->first.size() || *text == original->first) return {};
      return std::move(*text);
    });
  }
  return candidates;
}

Scale growing_scale(std::size_t index, std::size_t inputs, std::int64_t top, Random& random) {
  if (index == 0) return {0, 0};
  // Most inputs are small, where failures are as common and much easier to read.
  const double progress = static_cast<double>(index + 1) / static_cast<double>(inputs);
  Scale scale{1 + std::llround(std::pow(static_cast<double>(top), progress * progress)), {}};
  const int spread = random.one_of({0, 0, 1, 1, 3, 10, 1000});
  if (spread > 0) scale.magnitude = spread * scale.count;
  return scale;
}

}  // namespace tempter::grammar
