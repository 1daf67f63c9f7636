// Finds what holds of a field in every sample: orders, distinct values, matrices and graphs.
#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "judge/custom/infer/sightings.h"

namespace tempter::custom {
namespace {

using grammar::Number;
using Series = std::span<const Sighting>;

/// With more different values or characters, one that stands once is no mark.
constexpr std::size_t kMostValuesBesideAMark = 8;
constexpr std::size_t kFewestCellsAroundAMark = 6;

std::vector<Series> parts_of(const Sightings& seen, std::size_t Sighting::* key) {
  std::vector<Series> parts;
  for (auto first = seen.begin(); first != seen.end();) {
    const auto end = std::find_if(first, seen.end(),
                                  [&](const Sighting& each) { return each.*key != (*first).*key; });
    parts.emplace_back(std::exchange(first, end), end);
  }
  return parts;
}

/// The strongest comparison that holds in each of the pairs that it is shown.
class CommonComparison {
 public:
  void add(std::string_view left, std::string_view right) {
    const std::strong_ordering order = Number::parse(left) <=> Number::parse(right);
    has_less_ = has_less_ || std::is_lt(order);
    has_equal_ = has_equal_ || std::is_eq(order);
    has_greater_ = has_greater_ || std::is_gt(order);
  }

  std::string text() const {
    if (has_less_ == has_greater_) return has_less_ && !has_equal_ ? "!=" : "";
    return std::string(has_less_ ? "<" : ">") + (has_equal_ ? "=" : "");
  }

 private:
  bool has_less_ = false;
  bool has_equal_ = false;
  bool has_greater_ = false;
};

std::string order_of(const Sightings& seen) {
  CommonComparison common;
  for (std::size_t at = 1; at < seen.size(); ++at) {
    if (seen[at - 1].series == seen[at].series) common.add(seen[at - 1].token, seen[at].token);
  }
  return common.text() == "!=" ? "" : common.text();
}

std::vector<std::string_view> cells_of(Series run, bool are_characters) {
  std::vector<std::string_view> cells;
  for (const Sighting& each : run) {
    const std::size_t step = are_characters ? 1 : each.token.size();
    for (std::size_t at = 0; at < each.token.size(); at += step)
      cells.push_back(each.token.substr(at, step));
  }
  return cells;
}

std::set<std::string> singles_in(const Sightings& seen, bool are_characters) {
  std::optional<std::set<std::string>> common;
  std::size_t most_cells = 0;
  for (const Series run : parts_of(seen, &Sighting::run)) {
    std::map<std::string, std::size_t> times;
    const std::size_t cells = cells_of(run, are_characters).size();
    for (const std::string_view cell : cells_of(run, are_characters)) ++times[std::string(cell)];
    if (times.size() > kMostValuesBesideAMark) return {};
    most_cells = std::max(most_cells, cells >= 2 * times.size() ? cells : 0);
    std::set<std::string> singles;
    for (const auto& [value, count] : times) {
      if (count == 1 && (!common || common->contains(value))) singles.insert(value);
    }
    common = singles;
  }
  return common && common->size() <= 3 && most_cells >= kFewestCellsAroundAMark
             ? *common
             : std::set<std::string>();
}

void find_matrix_rules(Rules& rules, const Sightings& seen, bool are_characters) {
  bool is_symmetric = true;
  std::set<std::string_view> on_diagonal;
  std::set<std::string_view> elsewhere;
  std::size_t longest = 0;
  for (const Series run : parts_of(seen, &Sighting::run)) {
    const std::vector<std::string_view> cells = cells_of(run, are_characters);
    const auto side = static_cast<std::size_t>(std::sqrt(cells.size()));
    longest = std::max(longest, side);
    for (std::size_t at = 0; at < side * side; ++at) {
      is_symmetric = is_symmetric && cells[at] == cells[at % side * side + at / side];
      (at % (side + 1) == 0 ? on_diagonal : elsewhere).insert(cells[at]);
    }
  }
  rules.is_symmetric = is_symmetric && longest > 2;
  if (on_diagonal.size() != 1 || longest <= 2) return;
  rules.diagonal = *on_diagonal.begin();
  rules.is_diagonal_apart = !elsewhere.contains(*on_diagonal.begin()) && elsewhere.size() > 1;
}

/// Nothing if some token names no vertex. The vertices are counted by `earlier[counter]`.
std::optional<Graph> graph_in(const Sightings& seen, std::size_t counter, int first_vertex) {
  constexpr std::int64_t kMostVertices = 100'000;
  Graph graph{"", true, true, true};
  for (const Series edges : parts_of(seen, &Sighting::series)) {
    const std::int64_t count = Number::parse(edges[0].earlier[counter]).clamped(0, kMostVertices);
    std::vector<std::int64_t> part(static_cast<std::size_t>(count));
    std::iota(part.begin(), part.end(), 0);
    const auto root_of = [&](std::int64_t vertex) {
      while (part[vertex] != vertex) vertex = part[vertex] = part[part[vertex]];
      return vertex;
    };
    std::set<std::pair<std::int64_t, std::int64_t>> pairs;
    std::int64_t parts = count;
    for (const Sighting& edge : edges) {
      const std::int64_t from =
          Number::parse(edge.before).clamped(-1, kMostVertices + 1) - first_vertex;
      const std::int64_t to =
          Number::parse(edge.token).clamped(-1, kMostVertices + 1) - first_vertex;
      if (std::min(from, to) < 0 || std::max(from, to) >= count || from == to) return std::nullopt;
      graph.is_simple = pairs.insert(std::minmax(from, to)).second && graph.is_simple;
      if (root_of(from) != root_of(to)) --parts;
      part[root_of(from)] = root_of(to);
    }
    graph.is_connected = graph.is_connected && parts == 1;
    graph.is_tree = graph.is_tree && parts == 1 && std::ssize(edges) == count - 1;
  }
  return graph;
}

void find_graph(Form& form, Field& to, const Sightings& seen, const std::vector<Field*>& earlier) {
  Field& from = *(&to - 1);
  const std::string edges = form.count_text(form.layout.rows[to.row].times.value_or(CountSource()));
  const int first_vertex = std::min(from.least, to.least) == 0 ? 0 : 1;
  for (std::size_t at = 0; at < earlier.size() && !to.rules.graph; ++at) {
    Field& counter = *earlier[at];
    if (counter.kind != Field::Kind::Integer || form.counts_tests(counter) || edges == counter.name)
      continue;
    std::optional<Graph> graph = graph_in(seen, at, first_vertex);
    // Pairs that leave most of the vertices out are more likely to be something else.
    if (!graph || std::max(from.most, to.most) * 2 < counter.most) continue;
    graph->vertices = counter.name;
    graph->is_tree = graph->is_tree && edges == counter.name + "-1";
    to.rules.graph = graph;
    counter.is_count = true;
    for (Field* end : {&from, &to}) {
      end->is_vertex = true;
      end->least = first_vertex;
      end->bound = counter.name + (first_vertex == 0 ? "-1" : "");
      end->rules = {.relation = end->rules.relation, .graph = end->rules.graph};
    }
    // In a rooted tree each child comes once.
    std::set<std::pair<std::size_t, std::string_view>> children;
    for (const Sighting& edge : seen) children.emplace(edge.series, edge.token);
    to.rules.is_distinct = graph->is_tree && children.size() == seen.size();
  }
}

}  // namespace

void find_rules(Form& form, std::size_t index, const Sightings& seen,
                const std::vector<Field*>& earlier) {
  Field& field = form.fields[index];
  const Row& row = form.layout.rows[field.row];
  Rules& rules = field.rules;
  const auto all = [&](const auto& test) { return std::ranges::all_of(seen, test); };
  const bool is_series =
      !form.stands_once(field) && !field.line_kind && !field.is_count && field.words.empty();
  std::set<std::pair<std::size_t, std::string_view>> different;
  rules.is_distinct = is_series && all([&](const Sighting& each) {
                        return different.emplace(each.series, each.token).second;
                      });
  const bool is_grid = row.times && (field.is_list || !field.length.empty());
  if (is_grid && (!field.is_list || field.kind != Field::Kind::Word))
    rules.singles = singles_in(seen, !field.length.empty());
  std::string width = field.is_list ? "" : field.length;
  if (field.is_list && field.kind == Field::Kind::Integer && row.list_length)
    width = form.count_text(*row.list_length);
  if (row.times && !width.empty() && form.count_text(*row.times) == width)
    find_matrix_rules(rules, seen, !field.is_list);
  if (field.kind != Field::Kind::Integer) return;

  rules.is_prime =
      all([](const Sighting& each) { return is_small_prime(Number::parse(each.token)); });
  const auto parity_of = [](const Sighting& each) { return (each.token.back() - '0') % 2; };
  if (all([&](const Sighting& each) { return parity_of(each) == parity_of(seen[0]); }))
    rules.parity = parity_of(seen[0]);
  if (is_series) rules.order = order_of(seen);

  const Field* before = field.column > (field.line_kind ? 1 : 0) ? &field - 1 : nullptr;
  if (field.is_list || form.stands_once(field) || !before || before->kind != Field::Kind::Integer)
    return;
  CommonComparison common;
  for (const Sighting& each : seen) common.add(each.before, each.token);
  // The weight of an edge has nothing to do with its end.
  if (!before->is_vertex) rules.relation = common.text();
  if (field.column != 1 || !row.times) return;
  std::set<std::tuple<std::size_t, std::string_view, std::string_view>> pairs;
  rules.are_pairs_distinct = all([&](const Sighting& each) {
    return pairs.emplace(each.series, each.before, each.token).second;
  });
  find_graph(form, field, seen, earlier);
}

}  // namespace tempter::custom
