#include "judge/explain/trace/reports.h"

#include <algorithm>
#include <ranges>

#include "judge/explain/outline/queries.h"
#include "judge/explain/trace/protocol.h"

namespace tempter {
namespace {

class ReportReader {
 public:
  explicit ReportReader(const WatchList& watched)
      : watched_(watched),
        nodes_(watched.outline().nodes()),
        written_after_(nodes_.size()),
        latest_(nodes_.size()) {
    for (const Node& node : nodes_) {
      if (watched.array_of(node) != nullptr && is_written(node)) {
        written_after_[static_cast<std::size_t>(last_report_before_write(node).id)].push_back(
            &node);
      }
    }
    trace_.frames.emplace_back();
    calls_.emplace_back();
  }

  bool read(std::uint64_t code, std::int64_t value) {
    const std::size_t subject = code / trace_protocol::kReports;
    const std::size_t report = code % trace_protocol::kReports;
    if (report == trace_protocol::kChange) {
      if (subject >= watched_.slots().size()) return false;
      add(EventKind::Change, calls_.back().statement, value).slot = &watched_.slots()[subject];
      return true;
    }
    if (subject == 0 || subject >= nodes_.size()) return false;
    const Node& node = nodes_[subject];
    if (report == trace_protocol::kEnter) return enter(node);
    if (report == trace_protocol::kLeave) return leave(node);
    if (report == trace_protocol::kValue) {
      take_value(node, value);
      return true;
    }
    if (!is_statement(node)) return false;
    calls_.back().statement = &node;
    add(EventKind::Statement, &node, 0);
    if (node.is(NodeKind::Return)) frame().result = node.child(0).value;
    note_writes(node);
    return true;
  }

  Trace finish() {
    for (const Call& call : calls_) {
      trace_.frames[static_cast<std::size_t>(call.frame)].end = trace_.events.size();
    }
    return std::move(trace_);
  }

 private:
  struct Call {
    int frame = 0;
    const Node* statement = nullptr;
    /// What its evaluations hid of its callers' `latest_`.
    std::vector<std::pair<std::size_t, std::optional<std::int64_t>>> hidden;
  };
  struct Latest {
    int frame = -1;
    std::optional<std::int64_t> value;
  };

  /// The report after which all is known of a write to `element`.
  const Node& last_report_before_write(const Node& element) const {
    const Node& user = *element.parent;
    const bool reports_result = watched_.outline().rules().assignments_have_values &&
                                (user.is(NodeKind::Assignment) || user.is(NodeKind::Unary)) &&
                                user.text != "&";
    if (reports_result) return user;
    const std::vector<const Node*> subscripts = element_subscripts(element);
    for (const Node* subscript : std::views::reverse(subscripts)) {
      if (!subscript->value) return *subscript;
    }
    const Node* statement = statement_of(element);
    return statement != nullptr ? *statement : element;
  }

  Frame& frame() { return trace_.frames[static_cast<std::size_t>(calls_.back().frame)]; }

  Event& add(EventKind kind, const Node* node, std::int64_t value) {
    return trace_.events.emplace_back(
        Event{.kind = kind, .frame = calls_.back().frame, .node = node, .value = value});
  }

  bool enter(const Node& function) {
    if (!function.is(NodeKind::Function)) return false;
    trace_.frames.push_back(
        {.function = &function, .parent = calls_.back().frame, .begin = trace_.events.size()});
    // The call is what gives the parameters their values.
    const Node* call = calls_.back().statement;
    calls_.push_back({.frame = static_cast<int>(trace_.frames.size()) - 1, .statement = call});
    add(EventKind::Enter, &function, 0);
    return true;
  }

  bool leave(const Node& function) {
    if (frame().function != &function) return false;
    add(EventKind::Leave, &function, 0);
    frame().end = trace_.events.size();
    frame().returned = true;
    const int parent = frame().parent;
    for (const auto& [node, value] : calls_.back().hidden) latest_[node] = {parent, value};
    calls_.pop_back();
    return true;
  }

  std::optional<std::int64_t> value_of(const Node* node) const {
    if (node == nullptr) return std::nullopt;
    if (node->value) return node->value;
    const Latest& latest = latest_[static_cast<std::size_t>(node->id)];
    return latest.frame == calls_.back().frame ? latest.value : std::nullopt;
  }

  Element element_of(const Node& node) const {
    Element element{.array = watched_.array_of(node)};
    if (element.array == nullptr) return element;
    std::size_t position = 0;
    for (const Node* subscript : element_subscripts(node)) {
      const std::optional<std::int64_t> at = value_of(subscript);
      if (!at) return {};
      // A wild subscript stays wild, and sums of a few of them still fit an int.
      constexpr std::int64_t kFar = 1 << 24;
      element.at.at(position++) = static_cast<int>(std::clamp(*at, -kFar, kFar));
    }
    return element;
  }

  void take_value(const Node& node, std::int64_t value) {
    const auto id = static_cast<std::size_t>(node.id);
    Call& call = calls_.back();
    if (latest_[id].frame != call.frame && call.frame != 0) {
      call.hidden.emplace_back(
          id, latest_[id].frame == frame().parent ? latest_[id].value : std::nullopt);
    }
    latest_[id] = {call.frame, value};
    Event& event = add(EventKind::Value, &node, value);
    event.slot = watched_.slot_of(node);
    event.element = element_of(node);
    if (node.parent->is(NodeKind::Return)) frame().result = value;
    note_writes(node);
  }

  void note_writes(const Node& report) {
    for (const Node* target : written_after_[static_cast<std::size_t>(report.id)]) {
      const Element element = element_of(*target);
      if (element.array == nullptr) continue;
      const bool is_result = &report == target->parent;
      std::optional<std::int64_t> value = value_of(is_result ? &report : assigned_value(*target));
      if (value && is_result && report.is_postfix) {
        const std::uint64_t change = report.text == "++" ? 1 : UINT64_MAX;
        value = static_cast<std::int64_t>(static_cast<std::uint64_t>(*value) + change);
      }
      add(value ? EventKind::Write : EventKind::UnseenWrite, target, value.value_or(0)).element =
          element;
    }
  }

  const WatchList& watched_;
  const std::vector<Node>& nodes_;
  std::vector<std::vector<const Node*>> written_after_;
  /// The last value of each expression, for the subscripts of the element that is used next.
  std::vector<Latest> latest_;
  std::vector<Call> calls_;
  Trace trace_;
};

}  // namespace

Trace read_reports(const WatchList& watched, std::span<const std::int64_t> words) {
  ReportReader reader(watched);
  bool makes_sense = true;
  for (std::size_t at = 0; makes_sense && at + 1 < words.size(); at += 2) {
    makes_sense = reader.read(static_cast<std::uint64_t>(words[at]), words[at + 1]);
  }
  Trace trace = reader.finish();
  trace.is_complete = makes_sense;
  return trace;
}

}  // namespace tempter
