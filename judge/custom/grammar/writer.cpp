#include "judge/custom/grammar/writer.h"

#include <algorithm>

#include "base/interrupt.h"
#include "base/switches.h"
#include "judge/custom/grammar/graphs.h"
#include "judge/custom/grammar/value_writer.h"

namespace tempter::grammar {
namespace {

/// Enough to meet, nearly always, an ASSERT that one draw in fifty meets.
constexpr int kRetriesInABlock = 200;
/// Past this length counts are drawn at their least, and at three times it they are halved.
constexpr std::int64_t kBytesForEachCount = 100;
/// Statements that may be run and undone, beyond a few times those that are kept.
constexpr std::int64_t kWastedSteps = 100'000;
/// Another mutation is cheaper than a long repair of this one.
constexpr std::int64_t kWastedStepsOfAMutant = 300;
/// A loop that writes nothing, such as the test of a huge number for a prime, ends within a second.
constexpr std::int64_t kStepsOfAnyInput = 3'000'000;
constexpr std::int64_t kStepsForEachByte = 20;
constexpr std::int64_t kMostSteps = 60'000'000;

constexpr Technique kGraphs{"mutator", "construct a graph"};

const Choice* choice_for(const Statement& statement, const Choices* recorded) {
  if (!recorded) return nullptr;
  const auto found = std::ranges::find(*recorded, &statement, &Choice::statement);
  return found == recorded->end() ? nullptr : &*found;
}

class InputWriter {
 public:
  InputWriter(const Syntax& syntax, const Roles& roles, const Writing& writing, Random& random)
      : roles_(roles),
        writing_(writing),
        evaluator_(syntax, syntax.variable_names.size() + roles.unique_tests.size(), true),
        drawer_(random, writing.scale),
        full_bytes_(writing.recorded || writing.aim.statement
                        ? kLongestInputBytes / 3
                        : std::min(kBytesForEachCount * (writing.scale.count + 2),
                                   kLongestInputBytes / 3)) {}

  std::variant<std::string, Obstacle> write(const Block& statements) {
    if (run(statements, writing_.recorded)) return std::move(text_);
    return Obstacle{failure_, failed_->line, failed_->spelling, cause_};
  }

 private:
  struct Checkpoint {
    std::size_t length;
    Variables::Mark variables;
    Symbols possible;
    std::int64_t kept_steps;
  };

  bool fail(const Statement& statement, Obstacle::Kind kind) {
    failed_ = &statement;
    failure_ = kind;
    return false;
  }

  bool run(const Block& block, const Choices* recorded) {
    const std::size_t base = checkpoints_.size();
    std::optional<std::size_t> redrawn;
    std::size_t at = 0;
    for (int retries = 0; at < block.size();) {
      checkpoints_.push_back({text_.size(), evaluator_.variables().mark(), possible_, kept_steps_});
      if (run_guarded(block[at], at == redrawn ? nullptr : recorded)) {
        ++at;
        continue;
      }
      redrawn = ++retries <= kRetriesInABlock ? statement_to_redraw(block, at) : std::nullopt;
      if (!redrawn) break;
      at = *redrawn;
      go_back_to(base + at);
      drawer_.restyle(block[at]);
      drawer_.set_retrying(true);
    }
    if (redrawn) drawer_.set_retrying(false);
    checkpoints_.resize(base);
    return at == block.size();
  }

  void go_back_to(std::size_t index) {
    const Checkpoint& checkpoint = checkpoints_[index];
    text_.resize(checkpoint.length);
    evaluator_.variables().undo_to(checkpoint.variables);
    possible_ = checkpoint.possible;
    most_kept_steps_ = std::max(most_kept_steps_, kept_steps_);
    kept_steps_ = checkpoint.kept_steps;
    checkpoints_.resize(index);
  }

  std::optional<std::size_t> statement_to_redraw(const Block& block, std::size_t failing) {
    if (!writing_.retries || !has_steps_left() ||
        steps_ > (writing_.recorded ? kWastedStepsOfAMutant : kWastedSteps) +
                     4 * std::max(most_kept_steps_, kept_steps_)) {
      return std::nullopt;
    }
    const VariableSet& blamed = roles_.of(*failed_).depends_on;
    std::optional<std::size_t> chosen;
    for (std::size_t at = failing + 1; at-- > 0;) {
      const Role& role = roles_.of(block[at]);
      const bool matters = failure_ == Obstacle::Kind::TooLong
                               ? role.is_count && block[at].reads_value()
                               : is_wrong_symbol_ || overlap(role.writes, blamed);
      if (!role.chooses || !matters) continue;
      chosen = at;
      // A statement with a body has had its own retries, so an earlier one is the likelier cause.
      if (drawer_.random().percent(at == failing && !block[at].body.empty() ? 25 : 65)) break;
    }
    return chosen;
  }

  bool run_guarded(const Statement& statement, const Choices* recorded) {
    ++steps_;
    ++kept_steps_;
    is_wrong_symbol_ = false;
    try {
      return run(statement, recorded);
    } catch (const EvaluationError& error) {
      cause_ = error.what();
      return fail(statement, Obstacle::Kind::NoValue);
    }
  }

  bool run(const Statement& statement, const Choices* recorded) {
    switch (statement.action) {
      case Action::Text:
        return append(statement, evaluator_.text(statement.arguments[0]));
      case Action::End:
        return restrict_next(statement, Symbols().set(kEndOfInput));
      case Action::Assert:
        values_.forget_elements(statement);
        return decide(statement, true) || fail(statement, Obstacle::Kind::FalseAssertion);
      case Action::Set:
      case Action::Unset:
        evaluator_.run_set_or_unset(statement);
        return keeps_unique(statement);
      case Action::Repeat:
      case Action::While:
        return run_loop(statement, choice_for(statement, recorded));
      case Action::If: {
        const Choice* choice = choice_for(statement, recorded);
        const bool wanted = choice ? !choice->text.empty() : drawer_.outcome(statement);
        return run(decide(statement, wanted) ? statement.body : statement.otherwise, recorded);
      }
      default:
        return write_value(statement, choice_for(statement, recorded));
    }
  }

  /// The outcome of a statement's test. It is the wanted one if the next symbol can make it so.
  bool decide(const Statement& statement, bool wanted) {
    const Symbols when_true = evaluator_.when_true(statement.arguments[0], possible_);
    const bool outcome = wanted ? when_true.any() : when_true == possible_;
    possible_ &= outcome ? when_true : ~when_true;
    return outcome;
  }

  bool restrict_next(const Statement& statement, const Symbols& symbols) {
    is_wrong_symbol_ = (possible_ & symbols).none();
    if (is_wrong_symbol_) return fail(statement, Obstacle::Kind::NothingFits);
    possible_ &= symbols;
    return true;
  }

  bool append(const Statement& statement, const std::string& text) {
    if (text.empty()) return true;
    if (!restrict_next(statement, Symbols().set(static_cast<unsigned char>(text[0])))) return false;
    possible_.set();
    text_ += text;
    bytes_written_ += std::ssize(text);
    evaluator_.allow_for(bytes_written_);
    return true;
  }

  bool keeps_unique(const Statement& setter) {
    const Statement* broken = values_.note_elements(setter);
    return !broken || fail(*broken, Obstacle::Kind::FalseAssertion);
  }

  bool write_value(const Statement& read, const Choice* choice) {
    // A recorded number is brought within its bounds.
    static const std::array<std::string, 2> beyond{"-1e400", "1e400"};
    const bool is_aimed = &read == writing_.aim.statement && read.action == Action::Integer &&
                          !std::exchange(has_aimed_, true);
    const std::string* recorded = is_aimed ? &beyond[writing_.aim.is_upper ? 1 : 0]
                                  : choice ? &choice->text
                                           : nullptr;
    std::optional<WrittenValue> written = values_.write({read, recorded, rounds_left_, is_full()});
    if (!written) return fail(read, Obstacle::Kind::NothingFits);
    if (is_full() && roles_.of(read).is_count) note_cap();
    if (!append(read, written->text)) return false;
    evaluator_.assign_target(read, std::move(written->value));
    return keeps_unique(read);
  }

  bool has_steps_left() const {
    return steps_ <= std::min(kMostSteps, kStepsOfAnyInput + kStepsForEachByte * bytes_written_);
  }

  void note_cap() const {
    if (writing_.was_capped != nullptr) *writing_.was_capped = true;
  }

  bool is_full() const { return std::ssize(text_) > full_bytes_; }

  bool fits(const Statement& loop, std::int64_t length) {
    const bool can_be_shorter = drawer_.scale().count > 0;
    if (length <= (can_be_shorter ? 3 * full_bytes_ : kLongestInputBytes) && has_steps_left()) {
      return true;
    }
    drawer_.halve_counts();
    note_cap();
    return fail(loop, Obstacle::Kind::TooLong);
  }

  /// Rounds to play back in place of new ones, or of far too few.
  std::optional<Choice> constructed_graph(const Statement& loop, const Choice* choice) {
    constexpr std::int64_t kMostEdges = 1'000'000;
    const Role& role = roles_.of(loop);
    if (!role.edge || !kGraphs.is_on()) return std::nullopt;
    const auto [from, to] = *role.edge;
    const std::int64_t count = evaluator_.count(loop.arguments[0]);
    const Number first = evaluator_.number(from->arguments[0]).ceiling();
    const std::int64_t vertices =
        (evaluator_.number(from->arguments[1]) - first + 1).clamped(0, kMostEdges);
    const bool may_be_a_tree = count == vertices - 1;
    if (vertices < 2 || count > kMostEdges || count < vertices / 2 ||
        (choice && 2 * std::ssize(choice->rounds) >= count) ||
        drawer_.random().percent(may_be_a_tree ? 3 : 35)) {
      return std::nullopt;
    }
    const bool is_rooted = !roles_.of(*to).demands.empty() || !roles_.of(*to).completes.empty();
    Choice graph{&loop};
    for (const auto& [one, other] : drawn_edges(static_cast<int>(vertices), static_cast<int>(count),
                                                is_rooted, drawer_.random()))
      graph.rounds.push_back({{from, (first + one).key()}, {to, (first + other).key()}});
    return graph;
  }

  bool run_loop(const Statement& loop, const Choice* choice) {
    const std::int64_t outer_rounds_left = rounds_left_;
    if (outer_rounds_left == 0 || drawer_.random().percent(20)) drawer_.restyle(loop.body);
    const std::optional<Choice> graph = constructed_graph(loop, choice);
    const bool is_done = run_rounds(loop, graph ? &*graph : choice);
    rounds_left_ = outer_rounds_left;
    return is_done;
  }

  std::int64_t wanted_rounds(const Statement& loop, const Choice* choice) {
    if (loop.action == Action::Repeat) return evaluator_.count(loop.arguments[0]);
    if (choice) return std::ssize(choice->rounds);
    // A grammar often allows an empty list where the problem does not.
    return is_full() || !roles_.of(loop).chooses ? 1 : drawer_.count(1, kUnbounded);
  }

  bool run_rounds(const Statement& loop, const Choice* choice) {
    const std::int64_t count = wanted_rounds(loop, choice);
    const Variables::Mark start = evaluator_.variables().mark();
    const std::int64_t length_before = std::ssize(text_);
    for (std::int64_t round = 0;; ++round) {
      throw_if_interrupted();
      evaluator_.assign_target(loop, Number(round));
      if (loop.action == Action::Repeat ? round == count : !decide(loop, round < count))
        return true;
      rounds_left_ = std::max<std::int64_t>(count - round - 1, 0);
      // A loop that ends on a value, such as a last line of zeros, must come to draw that value.
      if (round >= count) drawer_.restyle(loop.body);
      const Choices* inner = choice && round < std::ssize(choice->rounds)
                                 ? &choice->rounds[static_cast<std::size_t>(round)]
                                 : nullptr;
      if ((round > 0 && !run(loop.separator, inner)) || !run(loop.body, inner)) return false;
      evaluator_.variables().drop_marks_after(start);
      // Where the rounds cannot become shorter, the first one foretells the length of all.
      const bool foretells = round == 0 && !roles_.of(loop).is_count;
      const std::int64_t to_come =
          foretells ? (std::ssize(text_) - length_before) * rounds_left_ : 0;
      if (!fits(loop, std::ssize(text_) + to_come)) return false;
    }
  }

  const Roles& roles_;
  const Writing& writing_;
  Evaluator evaluator_;
  Drawer drawer_;
  ValueWriter values_{roles_, evaluator_, drawer_};
  std::int64_t full_bytes_;

  std::string text_;
  /// What the tests that looked ahead allow to come next.
  Symbols possible_ = Symbols().set();
  std::int64_t rounds_left_ = 0;
  std::vector<Checkpoint> checkpoints_;
  /// Both count what was undone too.
  std::int64_t bytes_written_ = 0;
  std::int64_t steps_ = 0;
  std::int64_t kept_steps_ = 0;
  std::int64_t most_kept_steps_ = 0;

  const Statement* failed_ = nullptr;
  Obstacle::Kind failure_ = Obstacle::Kind::NothingFits;
  bool is_wrong_symbol_ = false;
  bool has_aimed_ = false;
  std::string cause_;
};

}  // namespace

std::variant<std::string, Obstacle> write_input(const Syntax& syntax, const Roles& roles,
                                                const Writing& writing, Random& random) {
  return InputWriter(syntax, roles, writing, random).write(syntax.statements);
}

}  // namespace tempter::grammar
