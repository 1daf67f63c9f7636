#include "judge/custom/grammar/reader.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/interrupt.h"
#include "judge/custom/grammar/numeral.h"

namespace tempter::grammar {
namespace {

constexpr std::int64_t kStepsOfARound = 2;
constexpr std::size_t kBytesQuoted = 30;

class InputReader {
 public:
  InputReader(const Syntax& syntax, std::string_view input, Bounds* reached)
      : evaluator_(syntax, syntax.variable_names.size(), false),
        input_(input),
        rest_(input),
        reached_(reached) {
    evaluator_.allow_for(std::ssize(input));
  }

  std::optional<Violation> read(const Block& statements, Choices* record) {
    try {
      if (run(statements, record)) return std::nullopt;
    } catch (const EvaluationError& error) {
      violation_.kind = Violation::Kind::NoValue;
      violation_.cause = error.what();
    }
    const std::string_view before = input_.substr(0, input_.size() - rest_.size());
    violation_.line = 1 + static_cast<std::size_t>(std::ranges::count(before, '\n'));
    violation_.column = before.size() - (before.rfind('\n') + 1) + 1;
    violation_.grammar_line = current_->line;
    violation_.statement = current_->spelling;
    const std::size_t word = std::max<std::size_t>(1, rest_.find_first_of(" \t\r\n"));
    violation_.found = abbreviated(rest_.substr(0, word), kBytesQuoted);
    return violation_;
  }

 private:
  bool run(const Block& block, Choices* record) {
    return std::ranges::all_of(block, [&](const Statement& next) { return run(next, record); });
  }

  bool run(const Statement& statement, Choices* record) {
    current_ = &statement;
    switch (statement.action) {
      case Action::Text:
        return take_text(evaluator_.text(statement.arguments[0]));
      case Action::End:
        return rest_.empty();
      case Action::Integer:
      case Action::Float:
        return take_number(statement, record);
      case Action::Pattern:
        return take_pattern(statement, record);
      case Action::Assert:
        if (holds(statement)) return true;
        violation_.kind = Violation::Kind::FalseAssertion;
        return false;
      case Action::Set:
      case Action::Unset:
        evaluator_.run_set_or_unset(statement);
        return true;
      case Action::Repeat:
      case Action::While:
        return run_loop(statement, record ? &record->emplace_back(Choice{&statement}) : nullptr);
      case Action::If:
        break;
    }
    const bool is_true = holds(statement);
    if (record) record->push_back({&statement, is_true ? "true" : ""});
    return run(is_true ? statement.body : statement.otherwise, record);
  }

  bool holds(const Statement& statement) {
    const std::size_t next = rest_.empty() ? kEndOfInput : static_cast<unsigned char>(rest_[0]);
    return evaluator_.when_true(statement.arguments[0], Symbols().set(next)).any();
  }

  bool run_loop(const Statement& loop, Choice* record) {
    const std::int64_t count =
        loop.action == Action::Repeat ? evaluator_.count(loop.arguments[0]) : 0;
    for (std::int64_t round = 0;; ++round) {
      throw_if_interrupted();
      current_ = &loop;
      evaluator_.assign_target(loop, Number(round));
      if (loop.action == Action::Repeat ? round == count : !holds(loop)) return true;
      evaluator_.spend(kStepsOfARound);
      const std::size_t left = rest_.size();
      Choices* inner = record ? &record->rounds.emplace_back() : nullptr;
      if ((round > 0 && !run(loop.separator, inner)) || !run(loop.body, inner)) return false;
      if (record && rest_.size() == left && loop.action == Action::While) record->rounds.pop_back();
    }
  }

  bool take_text(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  void take_value(const Statement& read, std::size_t length, Value value, Choices* record) {
    if (record) record->push_back({&read, std::string(rest_.substr(0, length))});
    evaluator_.assign_target(read, std::move(value));
    rest_.remove_prefix(length);
  }

  void note_bounds(const Statement& read, const Number& size, const Number& least,
                   const Number& most) {
    if (reached_ != nullptr && size == least) reached_->insert({&read, false});
    if (reached_ != nullptr && size == most) reached_->insert({&read, true});
  }

  bool take_number(const Statement& read, Choices* record) {
    const NumberForm form = form_of(read, evaluator_);
    const std::size_t length = numeral_length(rest_, form);
    if (length == 0) return false;
    const Number number = Number::parse(rest_.substr(0, length));
    if (number < form.least || number > form.most) {
      violation_.kind = Violation::Kind::OutOfRange;
      violation_.least = abbreviated(form.least.text(), kBytesQuoted);
      violation_.most = abbreviated(form.most.text(), kBytesQuoted);
      return false;
    }
    if (form.is_integer) note_bounds(read, number, form.least, form.most);
    take_value(read, length, form.is_integer ? number : number.as_float(), record);
    return true;
  }

  bool take_pattern(const Statement& read, Choices* record) {
    const std::optional<std::size_t> length = longest_match(evaluator_.regex(read), rest_);
    if (length && read.regex)
      note_bounds(read, static_cast<std::int64_t>(*length), read.regex->shortest,
                  read.regex->longest);
    if (length) take_value(read, *length, std::string(rest_.substr(0, *length)), record);
    return length.has_value();
  }

  Evaluator evaluator_;
  std::string_view input_;
  std::string_view rest_;
  Bounds* reached_;
  const Statement* current_ = nullptr;
  Violation violation_;
};

}  // namespace

std::optional<Violation> read_input(const Syntax& syntax, std::string_view input, Choices* record,
                                    Bounds* reached) {
  return InputReader(syntax, input, reached).read(syntax.statements, record);
}

}  // namespace tempter::grammar
