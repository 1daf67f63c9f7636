// Finds the subscripts outside an array that a failure depends on. One copy of the program checks
// every subscript, and each run chooses the lines on which a bad one is sent to a spare element.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/scan.h"
#include "judge/explain/causes/explainers.h"
#include "judge/explain/outline/queries.h"

namespace tempter {
namespace {

constexpr std::string_view kStrayMark = "tempter-outside ";

/// An element of an array of fixed size, with all its subscripts: `grid[x][y]`.
struct Access {
  const Node* element = nullptr;
  const Node* array = nullptr;
  std::vector<const Node*> subscripts;
};

/// The first time that an access was outside its array.
struct StrayAccess {
  std::size_t access = 0;
  std::vector<std::int64_t> subscripts;
};

std::optional<Access> access_at(const Node& node) {
  if (!node.is(NodeKind::Index) || node.in_constant || !node.has_own_text ||
      node.type.kind == TypeKind::Array || enclosing(node, NodeKind::Function) == nullptr) {
    return std::nullopt;
  }
  Access access{&node, &node, subscripts_of(node)};
  while (access.array->is(NodeKind::Index)) access.array = &access.array->child(0);
  if (access.array->variable == nullptr || !access.array->has_own_text) return std::nullopt;
  const std::vector<std::int64_t>& sizes = access.array->variable->type.sizes;
  // The address just past the end is legal, as in sort(&a[0], &a[n]).
  if (sizes.size() != access.subscripts.size() || std::ranges::count(sizes, 0) > 0 ||
      node.parent->is(NodeKind::Unary, "&") ||
      !std::ranges::all_of(access.subscripts, &Node::has_own_text)) {
    return std::nullopt;
  }
  return access;
}

/// Those that lie inside another are left out.
std::vector<Access> accesses_in(const Outline& outline) {
  std::vector<Access> accesses;
  for (const Node& node : outline.nodes()) {
    if (!accesses.empty() && accesses.back().element->range.holds(node.range)) continue;
    if (std::optional<Access> access = access_at(node)) accesses.push_back(std::move(*access));
  }
  return accesses;
}

/// TEMPTER_GUARDS holds the byte that fills the spare element, as its distance from '!', and then
/// '1' or '0' for each access.
std::string checked_text(const Outline& outline, const Access& access, std::size_t number) {
  std::string declared;
  std::string outside = "0";
  std::string element(outline.text_of(*access.array));
  std::string first = element;
  std::string formats;
  std::string values;
  for (std::size_t at = 0; at < access.subscripts.size(); ++at) {
    const std::string name = fmt::format("tempter_at{}", at);
    declared += fmt::format("long {} = ({});", name, outline.text_of(*access.subscripts[at]));
    outside +=
        fmt::format(" || {0} < 0 || {0} >= {1}", name, access.array->variable->type.sizes[at]);
    element += "[" + name + "]";
    first += "[0]";
    formats += " %ld";
    values += ", " + name;
  }
  return fmt::format(
      R"((*({{ {declared} void* tempter_place = (void*)&{element}; if ({outside}) {{ {write})"
      R"( extern char* tempter_setting(const char*) __asm__("getenv");)"
      R"( static long double tempter_spare[sizeof({first}) / sizeof(long double) + 1];)"
      R"( static int tempter_told; char tempter_text[200];)"
      R"( const char* tempter_guards = tempter_setting("TEMPTER_GUARDS");)"
      R"( if (!tempter_told++) tempter_write(2, tempter_text, __builtin_snprintf(tempter_text, 200,)"
      R"( "{mark}{number}{formats}\n"{values}));)"
      R"( if (tempter_guards[{number} + 1] == '1') {{ tempter_place = __builtin_memset()"
      R"(tempter_spare, 0, sizeof({first})); *(char*)tempter_place = tempter_guards[0] - '!'; }} }})"
      R"( (__typeof__(&{first}))tempter_place; }})))",
      fmt::arg("declared", declared), fmt::arg("element", element), fmt::arg("outside", outside),
      fmt::arg("write", kWriteDeclaration), fmt::arg("first", first), fmt::arg("mark", kStrayMark),
      fmt::arg("number", number), fmt::arg("formats", formats), fmt::arg("values", values));
}

std::vector<StrayAccess> strays_in(std::string_view errors, const std::vector<Access>& accesses) {
  std::vector<StrayAccess> strays;
  while (!(errors = after(errors, kStrayMark)).empty()) {
    std::vector<std::int64_t> numbers;
    for (const std::string_view word : words_in(take_until(errors, "\n"))) {
      std::from_chars(word.data(), word.data() + word.size(), numbers.emplace_back());
    }
    if (numbers.empty()) continue;
    const auto access = static_cast<std::size_t>(numbers[0]);
    if (access < accesses.size() && numbers.size() == accesses[access].subscripts.size() + 1) {
      strays.push_back({access, {numbers.begin() + 1, numbers.end()}});
    }
  }
  return strays;
}

/// What a guarded read gives: 0, 1, or a character that the program knows, such as its wall.
std::vector<char> fillers_for(const Outline& outline) {
  constexpr std::size_t kMostFillers = 8;
  std::vector<char> fillers{0, 1};
  for (const Node& node : outline.nodes()) {
    if (!node.is(NodeKind::Number) || !outline.text_of(node).starts_with('\'')) continue;
    const auto letter = static_cast<char>(node.value.value_or(0));
    if (letter > ' ' && std::ranges::count(fillers, letter) == 0) fillers.push_back(letter);
  }
  fillers.resize(std::min(fillers.size(), kMostFillers));
  return fillers;
}

class GuardSearch {
 public:
  GuardSearch(const FailingRun& failing, const Program& checked, std::vector<Access> accesses)
      : failing_(failing), checked_(checked), accesses_(std::move(accesses)) {}

  std::optional<Evidence> cause() const {
    // If the checks alone hide the failure, guards can show nothing.
    const RunResult unguarded = run_with({}, 0, failing_.test());
    if (failing_.is_cured(unguarded)) return std::nullopt;
    std::set<const Variable*> tried;
    for (const StrayAccess& stray : strays_in(unguarded.errors, accesses_)) {
      const Variable* array = accesses_[stray.access].array->variable;
      if (!tried.insert(array).second) continue;
      if (auto found = cause_in(*array)) return found;
    }
    return std::nullopt;
  }

 private:
  using Guards = std::set<std::size_t>;

  RunResult run_with(const Guards& guards, char filler, const Test& test) const {
    std::string setting(accesses_.size(), '0');
    for (const std::size_t access : guards) setting[access] = '1';
    return failing_.run(
        checked_, test,
        {.environment = {"TEMPTER_GUARDS=" + (static_cast<char>(filler + '!') + setting)}});
  }

  /// A filler such as 'D' can turn this one answer by luck, but then it spoils others.
  bool spoils_other_cases(const Guards& guards, char filler) const {
    Random random(0);
    const Input cases = failing_.problem().fresh_cases(random);
    const Test test = cases.empty() ? failing_.sample() : failing_.problem().test_of(cases);
    const RunResult guarded = run_with(guards, filler, test);
    if (!guarded.succeeded()) return true;
    const RunResult before = run_with({}, 0, test);
    if (!before.succeeded()) return false;
    const Comparison old_answers = failing_.problem().compare(test, before.output);
    const Comparison new_answers = failing_.problem().compare(test, guarded.output);
    return (old_answers.flaw == OutputFlaw::None && new_answers.flaw != OutputFlaw::None) ||
           !std::ranges::includes(old_answers.wrong_cases, new_answers.wrong_cases);
  }

  std::optional<Evidence> cause_in(const Variable& array) const {
    Guards guards;
    for (std::size_t access = 0; access < accesses_.size(); ++access) {
      if (accesses_[access].array->variable == &array) guards.insert(access);
    }
    for (const char filler : fillers_for(failing_.outline())) {
      const RunResult run = run_with(guards, filler, failing_.test());
      if (!failing_.is_cured(run) || spoils_other_cases(guards, filler)) continue;
      return with_needed_guards(guards, filler, run);
    }
    return std::nullopt;
  }

  /// Drops each guard that the cure can do without.
  std::optional<Evidence> with_needed_guards(Guards guards, char filler,
                                             const RunResult& cured) const {
    const bool is_right = failing_.is_right(cured);
    std::vector<StrayAccess> needed;
    for (const StrayAccess& stray : strays_in(cured.errors, accesses_)) {
      if (guards.erase(stray.access) == 0) continue;
      const RunResult run = run_with(guards, filler, failing_.test());
      if (is_right ? failing_.is_right(run) : failing_.is_cured(run)) continue;
      guards.insert(stray.access);
      needed.push_back(stray);
    }
    if (needed.empty()) return std::nullopt;
    std::vector<const Node*> elements;
    elements.reserve(needed.size());
    for (const StrayAccess& stray : needed) elements.push_back(accesses_[stray.access].element);
    const Variable& array = *accesses_[needed[0].access].array->variable;
    const Node* written = elements[0];
    while (written->parent->is(NodeKind::Member)) written = written->parent;
    return Evidence{"out-of-bounds",
                    lines_of(elements),
                    Strength::Symptom,
                    {{"access", failing_.outline().text_of(*elements[0])},
                     {"array", array.name},
                     {"subscripts", needed[0].subscripts},
                     {"sizes", array.type.sizes},
                     {"is_write", is_written(*written)},
                     {"is_otherwise_right", is_right}}};
  }

  const FailingRun& failing_;
  const Program& checked_;
  std::vector<Access> accesses_;
};

}  // namespace

std::optional<Evidence> find_out_of_bounds(const FailingRun& failing) {
  std::vector<Access> accesses = accesses_in(failing.outline());
  std::vector<Rewrite> rewrites;
  rewrites.reserve(accesses.size());
  for (const Access& access : accesses) {
    rewrites.push_back(
        {access.element->range, checked_text(failing.outline(), access, rewrites.size())});
  }
  const auto checked = accesses.empty() ? nullptr : failing.rewritten(std::move(rewrites));
  if (!checked) return std::nullopt;
  return GuardSearch(failing, *checked, std::move(accesses)).cause();
}

}  // namespace tempter
