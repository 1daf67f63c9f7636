#include "judge/explain/repair/patch.h"

#include <algorithm>
#include <map>

#include "base/scan.h"
#include "base/sorting.h"

namespace tempter {
namespace {

struct Splice {
  Range range;
  std::string text;
  /// Among insertions at one offset: what follows an inner statement comes before what follows the
  /// statement around it.
  int order = 0;
};

/// All that happens at one statement.
struct StatementChanges {
  std::vector<std::string> before;
  std::vector<std::string> after;
  bool removed = false;
};

std::string indented(std::string code, const std::string& indent) {
  replace_all(code, "\n", "\n" + indent);
  return code;
}

class Splicer {
 public:
  Splicer(const Outline& outline, const Style& style)
      : outline_(outline), source_(outline.source()), style_(style) {}

  void replace(const Change& change) {
    const std::string indent(indentation_at(source_, change.range.begin));
    const bool is_statement = change.node != nullptr &&
                              change.node->is(NodeKind::ExpressionStatement) &&
                              change.range == change.node->range;
    splices_.push_back({change.range, is_statement ? indented(change.code, indent) : change.code});
  }

  void change_statement(const Node& statement, const StatementChanges& changes) {
    const Node& parent = *statement.parent;
    const bool is_indented = !outline_.rules().has_braces;
    const bool is_bare_body = parent.is(NodeKind::If) || parent.is(NodeKind::Loop);
    std::string indent(indentation_at(source_, statement.range.begin));
    bool has_own_line = begins_line(source_, statement.range.begin);
    const bool is_alone = is_bare_body || (is_indented && parent.children.size() == 1);
    if (changes.removed && is_alone && changes.before.empty() && changes.after.empty()) {
      splices_.push_back({statement.range, std::string(outline_.spelling().empty_statement)});
      return;
    }
    if (is_indented && !has_own_line && parent.children.front() == &statement) {
      indent += style_.indent;
      const std::size_t gap = source_.find_last_not_of(' ', statement.range.begin - 1) + 1;
      splices_.push_back({{gap, statement.range.begin}, "\n" + indent, -1});
      has_own_line = true;
    }
    const bool ends_line = has_own_line && is_last_on_line(statement);
    const std::string gap_before = has_own_line ? "\n" + indent : " ";
    const std::string gap_after = ends_line ? "\n" + indent : " ";
    if (is_bare_body && !is_indented) add_braces(statement, ends_line);
    for (const std::string& code : changes.before) {
      insert(statement.range.begin, indented(code, indent) + gap_before, statement.id);
    }
    const std::size_t end =
        ends_line ? line_end(source_, statement.range.end) : statement.range.end;
    for (const std::string& code : changes.after) {
      insert(end, gap_after + indented(code, indent), -2 * statement.id - 1);
    }
    if (changes.removed) remove(statement, ends_line, !changes.before.empty());
  }

  Patched result() {
    sort_stably(splices_, [](const Splice& splice) {
      return std::tuple(splice.range.begin, splice.range.end, splice.order);
    });
    Patched result{"", {0, 1}};
    std::size_t done = 0;
    const auto copy_until = [&](std::size_t end) {
      for (; done < end; ++done) {
        result.source += source_[done];
        if (source_[done] == '\n') result.original_lines.push_back(outline_.line_at(done + 1));
      }
    };
    for (const Splice& splice : splices_) {
      copy_until(splice.range.begin);
      result.source += splice.text;
      result.original_lines.insert(result.original_lines.end(),
                                   std::ranges::count(splice.text, '\n'),
                                   outline_.line_at(splice.range.begin));
      done = std::max(done, splice.range.end);
    }
    copy_until(source_.size());
    return result;
  }

 private:
  void insert(std::size_t offset, std::string text, int order) {
    splices_.push_back({{offset, offset}, std::move(text), order});
  }

  bool is_last_on_line(const Node& statement) const {
    const std::size_t end = statement.range.end;
    const std::string_view rest = trimmed(source_.substr(end, line_end(source_, end) - end));
    return rest.empty() || rest.starts_with(outline_.spelling().comment);
  }

  void add_braces(const Node& body, bool has_own_lines) {
    if (!has_own_lines) {
      insert(body.range.begin, "{ ", body.id - 1);
      insert(body.range.end, " }", -2 * body.id);
      return;
    }
    const std::size_t head_end = source_.find_last_not_of(" \t\n", body.range.begin - 1) + 1;
    const std::string outer = "\n" + std::string(indentation_at(source_, body.parent->range.begin));
    const std::size_t head = line_begin(source_, head_end);
    const bool has_comment = has_text(source_.substr(head, head_end - head), "//");
    insert(head_end, style_.brace_on_own_line || has_comment ? outer + "{" : " {", 0);
    insert(line_end(source_, body.range.end), outer + "}", -2 * body.id);
  }

  void remove(const Node& statement, bool has_own_lines, bool follows_insertion) {
    Range range = statement.range;
    if (has_own_lines && !follows_insertion && begins_line(source_, range.begin)) {
      // The newline before it goes, so that whatever is inserted after it keeps its place.
      range = {line_begin(source_, range.begin), line_end(source_, range.end)};
      if (range.begin > 0) {
        --range.begin;
      } else if (range.end < source_.size()) {
        ++range.end;
      }
    } else {
      const char* filling = !outline_.rules().has_braces ? "; " : " ";
      range.end = std::min(source_.find_first_not_of(filling, range.end), source_.size());
    }
    splices_.push_back({range, ""});
  }

  const Outline& outline_;
  std::string_view source_;
  const Style& style_;
  std::vector<Splice> splices_;
};

bool takes_text(const Change& change) {
  return change.action == Action::Replace || change.action == Action::Remove;
}

bool is_lost_by(const Change& change, const Change& taker) {
  if (!takes_text(taker)) return false;
  if (!takes_text(change)) return taker.range.holds(change.range) && taker.range != change.range;
  return change.range == taker.range ||
         (change.range.begin < taker.range.end && taker.range.begin < change.range.end);
}

}  // namespace

Patched patched(const Outline& outline, const Style& style, const std::vector<Edit>& edits,
                const EditSet& chosen) {
  Splicer splicer(outline, style);
  std::map<int, StatementChanges> statements;
  std::vector<std::string_view> declared;
  for (const std::size_t index : chosen) {
    for (const Change& change : edits[index].changes) {
      if (change.action == Action::Declare) {
        if (std::ranges::count(declared, change.code) > 0) continue;
        declared.push_back(change.code);
      }
      if (change.action == Action::Replace || change.node == nullptr) {
        splicer.replace(change);
        continue;
      }
      StatementChanges& here = statements[change.node->id];
      if (change.action == Action::Remove) {
        here.removed = true;
      } else {
        (change.action == Action::InsertAfter ? here.after : here.before).push_back(change.code);
      }
    }
  }
  for (const auto& [id, changes] : statements) {
    splicer.change_statement(outline.nodes()[id], changes);
  }
  return splicer.result();
}

bool overlap(const Edit& one, const Edit& other) {
  return std::ranges::any_of(one.changes, [&](const Change& mine) {
    return std::ranges::any_of(other.changes, [&](const Change& theirs) {
      return is_lost_by(mine, theirs) || is_lost_by(theirs, mine);
    });
  });
}

int line_of(const Outline& outline, const Change& change) {
  return outline.line_at(change.action == Action::InsertAfter ? change.range.end - 1
                                                              : change.range.begin);
}

}  // namespace tempter
