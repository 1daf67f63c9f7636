#include <fmt/core.h>

#include "base/scan.h"
#include "judge/custom/grammar/expression_parser.h"

namespace tempter::grammar {
namespace {

constexpr int kDeepestBlock = 100;

class StatementParser {
 public:
  StatementParser(std::string_view source, const std::string& file_name)
      : lexer_(source, file_name) {}

  Syntax whole() {
    Block statements = block(0);
    if (lexer_.peek().kind != Token::Kind::End) {
      lexer_.fail(lexer_.peek().line, lexer_.peek().text == "END"
                                          ? "this END closes no REP, WHILE or IF"
                                          : "this ELSE belongs to no IF");
    }
    statements.push_back({Action::End, count_++, lexer_.peek().line, "EOF"});
    return {std::move(statements), count_, expressions_.variable_names()};
  }

 private:
  Block block(int depth) {
    if (depth > kDeepestBlock) lexer_.fail(lexer_.peek().line, "too many blocks lie in each other");
    Block statements;
    while (lexer_.peek().kind != Token::Kind::End && lexer_.peek().text != "END" &&
           lexer_.peek().text != "ELSE") {
      Statement& added = statements.emplace_back(head(false));
      if (!added.is_loop() && added.action != Action::If) continue;
      added.body = block(depth + 1);
      if (added.action == Action::If && lexer_.accept("ELSE")) added.otherwise = block(depth + 1);
      if (lexer_.peek().kind == Token::Kind::End) {
        lexer_.fail(added.line, fmt::format("{} has no END", added.spelling));
      }
      lexer_.expect("END");
    }
    return statements;
  }

  /// A statement without its body.
  Statement head(bool is_separator) {
    const Token first = lexer_.peek();
    Statement statement{.id = count_++, .line = first.line};
    if (lexer_.accept("SPACE") || lexer_.accept("NEWLINE")) {
      statement.arguments.push_back({.constant = first.text == "SPACE" ? " " : "\n"});
    } else if (lexer_.accept("EOF")) {
      statement.action = Action::End;
    } else {
      statement.action = action_named(first.text);
      if (is_separator && (statement.is_loop() || statement.action == Action::If)) {
        lexer_.fail_expecting("a separator such as SPACE");
      }
      lexer_.take();
      lexer_.expect("(");
      arguments(statement, first.text);
      lexer_.expect(")");
    }
    statement.spelling = lexer_.source_since(first);
    return statement;
  }

  Action action_named(std::string_view keyword) const {
    if (keyword == "INT") return Action::Integer;
    if (keyword == "FLOAT" || keyword == "FLOATP") return Action::Float;
    if (keyword == "STRING") return Action::Text;
    if (keyword == "REGEX") return Action::Pattern;
    if (keyword == "ASSERT") return Action::Assert;
    if (keyword == "SET") return Action::Set;
    if (keyword == "UNSET") return Action::Unset;
    if (keyword == "REP" || keyword == "REPI") return Action::Repeat;
    if (keyword == "WHILE" || keyword == "WHILEI") return Action::While;
    if (keyword == "IF") return Action::If;
    lexer_.fail_expecting("a command such as INT, SPACE, NEWLINE or REP");
  }

  void arguments(Statement& statement, std::string_view keyword) {
    if (statement.is_loop()) {
      loop_arguments(statement, keyword.ends_with('I'));
    } else if (statement.reads_value()) {
      read_arguments(statement, keyword == "FLOATP" ? 4 : keyword == "REGEX" ? 1 : 2);
    } else if (statement.action == Action::Set) {
      do {
        statement.targets.push_back(expressions_.target());
        lexer_.expect("=");
        statement.arguments.push_back(expressions_.value());
      } while (lexer_.accept(","));
    } else if (statement.action == Action::Unset) {
      do {
        statement.targets.push_back(expressions_.name());
      } while (lexer_.accept(","));
    } else {
      statement.arguments.push_back(statement.action == Action::Text ? expressions_.value()
                                                                     : expressions_.test());
    }
  }

  void loop_arguments(Statement& loop, bool has_counter) {
    if (has_counter) {
      loop.targets.push_back(expressions_.target());
      lexer_.expect(",");
    }
    loop.arguments.push_back(loop.action == Action::Repeat ? expressions_.value()
                                                           : expressions_.test());
    if (lexer_.accept(",")) loop.separator.push_back(head(true));
  }

  void read_arguments(Statement& read, int count) {
    for (int index = 0; index < count; ++index) {
      if (index > 0) lexer_.expect(",");
      read.arguments.push_back(expressions_.value());
    }
    if (lexer_.accept(",")) read.targets.push_back(expressions_.target());
    if (read.action == Action::Float && lexer_.accept(",")) {
      read.notation = lexer_.peek().text == "FIXED" ? Notation::Fixed : Notation::Scientific;
      if (!lexer_.accept("FIXED") && !lexer_.accept("SCIENTIFIC")) {
        lexer_.fail_expecting("FIXED or SCIENTIFIC");
      }
    }
    const auto* pattern = std::get_if<std::string>(&read.arguments[0].constant);
    if (read.action != Action::Pattern || !pattern) return;
    try {
      read.regex = std::make_shared<const Regex>(parse_regex(*pattern));
    } catch (const EvaluationError& error) {
      lexer_.fail(read.line, error.what());
    }
  }

  Lexer lexer_;
  ExpressionParser expressions_{lexer_};
  std::size_t count_ = 0;
};

}  // namespace

Syntax parse_syntax(std::string_view source, const std::string& file_name) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::string plain(source.substr(source.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
  replace_all(plain, "\r\n", "\n");
  return StatementParser(plain, file_name).whole();
}

}  // namespace tempter::grammar
