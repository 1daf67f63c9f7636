#include "judge/custom/grammar/draw.h"

#include <algorithm>

namespace tempter::grammar {
namespace {

constexpr std::size_t kRecentValues = 8;
constexpr std::size_t kFewValues = 3;
constexpr int kPercentWithAVocabulary = 40;
constexpr std::int64_t kMostWords = 500;
/// Where a grammar sets no limit to a length or a loop, the problem surely has one.
constexpr std::int64_t kMostWhenUnbounded = 1000;

}  // namespace

Number simplest_between(const Number& least, const Number& most) {
  return std::clamp(Number(), least, most);
}

Drawer::Habit& Drawer::habit_of(const Statement& statement) {
  using enum Style;
  constexpr std::array kStyles{Even,    Even,     Even,      Even,   AnySize, Limits, NearMost,
                               AllMost, AllEqual, FewValues, Rising, Falling, Echo};
  const auto [place, is_new] = habits_.try_emplace(statement.id);
  if (is_new) {
    place->second.style = random_.pick(kStyles);
    place->second.percent_true = random_.one_of({10, 50, 50, 90});
  }
  return place->second;
}

void Drawer::restyle(const Block& block) {
  for_each_statement(block, [&](const Statement& statement) { habits_.erase(statement.id); });
}

void Drawer::restyle(const Statement& statement) {
  habits_.erase(statement.id);
  restyle(statement.body);
  restyle(statement.otherwise);
}

void Drawer::halve_counts() { scale_.count = std::min(scale_.count, greatest_count_) / 2; }

std::int64_t Drawer::count(std::int64_t least, std::int64_t most) {
  const std::int64_t room =
      std::min(most >= kUnbounded ? kMostWhenUnbounded : most - least, scale_.count);
  Number extra = room;
  if (random_.percent(is_retrying_ ? 60 : 10)) {
    extra = of_any_size(0, room);
  } else if (random_.percent(scale_.count == kLargest.count && !is_retrying_ ? 10 : 50)) {
    extra = Number::between(0, room, random_);
  }
  const std::int64_t drawn = extra.clamped(0, room);
  greatest_count_ = std::max(greatest_count_, drawn);
  return least + drawn;
}

std::int64_t Drawer::count(const Statement& read, std::int64_t least, std::int64_t most,
                           std::int64_t rounds_left) {
  Habit& habit = habit_of(read);
  std::int64_t drawn = count(least, most);
  if (!is_retrying_ && (rounds_left > 0 || habit.previous)) {
    if (scale_.has_least_rounds || habit.style == Style::Limits) drawn = least;
    if (habit.style == Style::FewValues || habit.style == Style::Echo) {
      drawn = std::min(drawn, least + random_.below(kFewValues));
    }
    if (habit.style == Style::AllEqual && habit.previous)
      drawn = habit.previous->clamped(least, most);
  }
  habit.previous = drawn;
  return drawn;
}

/// Each number of digits is as likely as any other.
Number Drawer::of_any_size(const Number& least, const Number& most) {
  const Number origin = simplest_between(least, most);
  const int bits = std::max((most - origin).bits(), (origin - least).bits());
  const Number reach = Number(2).power(random_.between(0, bits));
  return Number::between(std::max(least, origin - reach), std::min(most, origin + reach), random_);
}

Number Drawer::step_within(const Number& room, std::int64_t rounds_left) {
  const Number share = room / (rounds_left + 1);
  if (share > 0) return Number::between(0, std::min(room, share * 2), random_);
  return Number::between(0, rounds_left, random_) < room ? 1 : 0;
}

Number Drawer::integer(const Statement& read, Number least, Number most, std::int64_t rounds_left,
                       const Number& unit) {
  Habit& habit = habit_of(read);
  // A bound that follows the last value asks for a sorted list, which must leave room for its end.
  if (!habit.previous) habit.first_range = {least, most};
  if (habit.previous && rounds_left > 0) {
    if (least >= *habit.previous && least > habit.first_range.first)
      most = least + (most - least) / (rounds_left + 1) + (most > least ? 1 : 0);
    if (most <= *habit.previous && most < habit.first_range.second)
      least = most - (most - least) / (rounds_left + 1) - (most > least ? 1 : 0);
  }
  if (scale_.magnitude) {
    const Number origin = simplest_between(least, most);
    least = std::max(least, origin - unit * *scale_.magnitude);
    most = std::min(most, origin + unit * *scale_.magnitude);
  }
  Number drawn = std::clamp(styled(habit, least, most, rounds_left), least, most);
  habit.previous = drawn;
  if (habit.first_values.size() < kFewValues) habit.first_values.push_back(drawn);
  if (recent_.size() < kRecentValues) {
    recent_.push_back(drawn);
  } else {
    recent_[static_cast<std::size_t>(random_.below(kRecentValues))] = drawn;
  }
  return drawn;
}

Number Drawer::styled(Habit& habit, const Number& least, const Number& most,
                      std::int64_t rounds_left) {
  switch (habit.style) {
    case Style::AnySize:
      return of_any_size(least, most);
    case Style::Limits:
      return random_.pick(
          std::array{least, least, least + 1, most - 1, most, most, simplest_between(least, most)});
    case Style::NearMost:
      return most - of_any_size(0, (most - least) / 8);
    case Style::AllMost:
      return most;
    case Style::AllEqual:
      if (habit.previous) return *habit.previous;
      break;
    case Style::FewValues:
      if (habit.first_values.size() == kFewValues) return random_.pick(habit.first_values);
      break;
    case Style::Rising: {
      const Number from = std::clamp(habit.previous.value_or(least), least, most);
      return from + step_within(most - from, rounds_left);
    }
    case Style::Falling: {
      const Number from = std::clamp(habit.previous.value_or(most), least, most);
      return from - step_within(from - least, rounds_left);
    }
    case Style::Echo:
      if (!recent_.empty()) {
        const Number& heard = random_.pick(recent_);
        return heard + random_.one_of({-1, 0, 0, 1});
      }
      break;
    case Style::Even:
      break;
  }
  return Number::between(least, most, random_);
}

Drawer::Vocabulary& Drawer::vocabulary_of(const Statement& read) {
  const auto [place, is_new] = vocabularies_.try_emplace(read.id);
  if (is_new && random_.percent(kPercentWithAVocabulary)) {
    // With more words than the input has room for, none would be repeated.
    const std::int64_t most = std::min(kMostWords, scale_.count) + 2;
    place->second.size = static_cast<std::size_t>(of_any_size(0, most).clamped(0, most)) + 1;
  }
  return place->second;
}

std::string Drawer::text(const Statement& read, const Regex& regex, std::int64_t shortest,
                         std::int64_t longest) {
  Vocabulary& vocabulary = vocabulary_of(read);
  // Where the pattern is one character, its habit already favours a few.
  const bool keeps_to_it = vocabulary.size > 0 && regex.longest > 1;
  if (keeps_to_it && vocabulary.words.size() == vocabulary.size && !is_retrying_) {
    const std::string& word = random_.pick(vocabulary.words);
    if (std::ssize(word) >= shortest && std::ssize(word) <= longest &&
        longest_match(regex, word) == word.size())
      return word;
  }
  std::string drawn;
  append(drawn, habit_of(read), regex, shortest, longest);
  if (keeps_to_it && vocabulary.words.size() < vocabulary.size) vocabulary.words.push_back(drawn);
  return drawn;
}

char Drawer::character(Habit& habit, const std::string& members) {
  constexpr int kCommon = 250;
  if (members.size() == 1) return members[0];
  int total = 0;
  for (const char member : members) {
    std::uint8_t& weight = habit.weights[static_cast<unsigned char>(member)];
    if (weight == 0 && habit.style == Style::Even) weight = 1;
    if (weight == 0) {
      // About one or two members are common, however many there are.
      weight = random_.below(2 * members.size()) < 3 ? kCommon : random_.one_of({1, 1, 10, 60});
    }
    total += weight;
  }
  int drawn = random_.below(static_cast<std::size_t>(total));
  for (const char member : members) {
    drawn -= habit.weights[static_cast<unsigned char>(member)];
    if (drawn < 0) return member;
  }
  return members.back();
}

void Drawer::append(std::string& text, Habit& habit, const Regex& regex, std::int64_t shortest,
                    std::int64_t longest) {
  // What the parts that are still to come can add.
  std::int64_t rest_shortest = 0;
  std::int64_t rest_longest = 0;
  const std::size_t start = text.size();
  const auto append_part = [&](const Regex& part) {
    const auto done = static_cast<std::int64_t>(text.size() - start);
    rest_shortest -= part.shortest;
    rest_longest -= part.longest;
    append(text, habit, part, shortest - done - rest_longest,
           longest >= kUnbounded ? longest : longest - done - rest_shortest);
  };
  if (regex.kind == Regex::Kind::Characters) {
    text += character(habit, regex.usual_members);
  } else if (regex.kind == Regex::Kind::Alternatives) {
    std::vector<const Regex*> fitting;
    for (const Regex& part : regex.parts) {
      if (part.shortest <= longest && part.longest >= shortest) fitting.push_back(&part);
    }
    append(text, habit, fitting.empty() ? regex.parts[0] : *random_.pick(fitting), shortest,
           longest);
  } else if (regex.kind == Regex::Kind::Repeat && regex.longest > 0) {
    const Regex& part = regex.parts[0];
    const std::int64_t least =
        std::clamp((shortest + part.longest - 1) / part.longest, regex.least, regex.most);
    const bool is_limited = longest < kUnbounded && part.shortest > 0;
    const std::int64_t times = count(
        least, is_limited ? std::clamp(longest / part.shortest, least, regex.most) : regex.most);
    rest_shortest = times * part.shortest;
    rest_longest = times * part.longest;
    for (std::int64_t time = 0; time < times; ++time) append_part(part);
  } else if (regex.kind == Regex::Kind::Sequence) {
    for (const Regex& part : regex.parts) {
      rest_shortest += part.shortest;
      rest_longest += part.longest;
    }
    for (const Regex& part : regex.parts) append_part(part);
  }
}

}  // namespace tempter::grammar
