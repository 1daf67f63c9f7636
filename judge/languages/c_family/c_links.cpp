#include "judge/languages/c_family/c_links.h"

#include <algorithm>
#include <string_view>

#include "base/scan.h"
#include "judge/intake/source_code.h"

namespace tempter {
namespace {

bool says(std::string_view code, std::string_view word) { return !find_word(code, word).empty(); }

/// In doubt it is false: a header that joins in vain costs only the faulty line.
bool is_only_true_at_home(std::string_view directive) {
  if (says(directive, "ONLINE_JUDGE")) return says(directive, "ifndef") || has_text(directive, "!");
  return says(directive, "ifdef") && (has_text(directive, "LOCAL") ||
                                      has_text(directive, "DEBUG") || has_text(directive, "HOME"));
}

/// Notes the quoted includes, and blanks every directive in `code`.
std::vector<QuotedInclude> take_directives(std::string_view source, std::string& code) {
  std::vector<QuotedInclude> includes;
  // For each open #if, whether the branch is one that only the author builds.
  std::vector<bool> is_authors;
  bool continues = false;
  for (const std::string_view line : split(source, "\n")) {
    const auto offset = static_cast<std::size_t>(line.data() - source.data());
    const std::string_view bare = trimmed(std::string_view(code).substr(offset, line.size()));
    if (!continues && !bare.starts_with('#')) continue;
    const std::string_view word = continues ? "" : leading_word(trimmed(bare.substr(1)));
    if (word.starts_with("if")) is_authors.push_back(is_only_true_at_home(bare));
    if (word.starts_with("el") && !is_authors.empty()) is_authors.back() = false;
    if (word == "endif" && !is_authors.empty()) is_authors.pop_back();
    if (word == "include" && line.find('"') < line.find('<')) {
      std::string_view quoted = after(line, "\"");
      includes.push_back({offset + line.find('"') + 1, std::string(take_until(quoted, "\"")),
                          std::ranges::count(is_authors, true) > 0});
    }
    continues = bare.ends_with('\\');
    code.replace(offset, line.size(), line.size(), ' ');
  }
  return includes;
}

/// The name that ends `head`, with its class if it has one.
std::string qualified_name(std::string_view head, std::string_view enclosing_class) {
  head = trimmed(head);
  std::string name(word_before(head, head.size()));
  if (const std::vector<std::size_t> at = find_word(head, "operator"); !at.empty()) {
    name = "operator";
    head = head.substr(0, at[0] + name.size());
  }
  head = trimmed(head.substr(0, head.size() - name.size()));
  if (head.ends_with('~')) {
    name.insert(0, "~");
    head.remove_suffix(1);
  }
  if (head.ends_with("::")) enclosing_class = word_before(head, head.size() - 2);
  return enclosing_class.empty() ? name : std::string(enclosing_class) + "::" + name;
}

class DeclarationReader {
 public:
  DeclarationReader(std::string_view code, CLinks& links) : rest_(code), links_(links) {}

  void read() {
    while (!rest_.empty()) {
      const std::size_t end = std::min(rest_.find_first_of(";{}"), rest_.size() - 1);
      const std::string_view head = trimmed(rest_.substr(0, end));
      const char mark = rest_[end];
      rest_.remove_prefix(end + 1);
      if (mark == '}' && !scopes_.empty()) scopes_.pop_back();
      if (mark == ';') note(head, false);
      if (mark == '{') open(head);
    }
  }

 private:
  struct Scope {
    std::string_view name;
    bool is_class = false;
  };

  bool in_class() const { return !scopes_.empty() && scopes_.back().is_class; }

  void open(std::string_view head) {
    const bool is_plain = head.find_first_of("(=") == std::string_view::npos;
    if (is_plain && (says(head, "namespace") || head == "extern")) {
      scopes_.push_back({says(head, "namespace") ? word_before(head, head.size()) : ""});
      return;
    }
    for (const std::string_view keyword : {"class", "struct"}) {
      const std::vector<std::size_t> at = find_word(head, keyword);
      if (!is_plain || at.empty() || says(head, "enum")) continue;
      scopes_.push_back({leading_word(trimmed(head.substr(at.back() + keyword.size()))), true});
      return;
    }
    if (!says(head, "enum")) note(head, true);
    for (int depth = 1; depth > 0 && !rest_.empty(); rest_.remove_prefix(1)) {
      if (rest_[0] == '{') ++depth;
      if (rest_[0] == '}') --depth;
    }
  }

  void note(std::string_view head, bool has_body) {
    if (head.empty() || says(head, "typedef") || says(head, "using")) return;
    const std::string_view before_bracket = head.substr(0, head.find('('));
    const bool is_function = before_bracket.size() < head.size() &&
                             (!has_text(before_bracket, "=") || says(head, "operator"));
    const bool is_private = !in_class() && says(before_bracket, "static");
    if (is_function) {
      const bool is_member = in_class() && !says(head, "friend");
      std::string name = qualified_name(before_bracket, is_member ? scopes_.back().name : "");
      // "game::walk" is defined for the "walk" that a namespace declares.
      if (has_body && !is_private && !in_class() && has_text(name, "::")) {
        links_.defined.emplace("::" + std::string(after(name, "::")));
      }
      if (!has_body && !in_class() && !scopes_.empty() && !scopes_.back().name.empty()) {
        links_.declared.insert("::" + name);
      }
      if (!is_private) (has_body ? links_.defined : links_.declared).insert(std::move(name));
    } else if (!in_class() && !is_private && (says(head, "extern") || !says(head, "const"))) {
      const bool is_declaration = says(head, "extern") && !has_text(head, "=");
      for (std::string_view variable : split(head, ",")) {
        (is_declaration ? links_.declared : links_.defined)
            .insert(qualified_name(take_until(variable, "[="), ""));
      }
    }
  }

  std::string_view rest_;
  CLinks& links_;
  std::vector<Scope> scopes_;
};

}  // namespace

CLinks links_of(const std::string& source) {
  std::string code = bare_code_with_includes(source);
  CLinks links{.includes = take_directives(source, code)};
  DeclarationReader(code, links).read();
  links.defined.erase("");
  return links;
}

}  // namespace tempter
