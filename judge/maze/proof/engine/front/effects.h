// What a piece of code may read and change. The functions that it calls are followed, also through
// the library and back into the user's code, until nothing more is found.
#pragma once

#include <map>
#include <set>

#include "judge/maze/proof/engine/front/own_code.h"

namespace tempter::prover {

/// Places in memory.
struct Places {
  std::set<const clang::VarDecl*> variables;
  /// Through a pointer or a reference.
  bool has_any = false;
  /// Of the object whose member function runs, which may be any.
  bool has_members = false;
  /// The input and the output.
  bool has_streams = false;

  void add(const Places& other);
  bool operator==(const Places&) const = default;
};

struct Effects {
  /// Those that are changed too.
  Places used;
  Places changed;
  /// Not inside a call.
  Places changed_in_place;
  /// The globals that it names, even if only for their addresses.
  std::set<const clang::VarDecl*> named;
  bool runs_own_code = false;
  bool may_exit = false;

  void add(const Effects& other);
  void change(const Places& places);
  bool operator==(const Effects&) const = default;
};

class EffectAnalysis {
 public:
  explicit EffectAnalysis(const OwnCode& own);

  /// `is_result_kept` if a reference may be bound to it.
  Effects of(const clang::Stmt& code, bool is_result_kept = true);
  /// `function` is null if it is not known.
  Effects of_calling(const clang::FunctionDecl* function);
  /// Where the value of an expression is kept. `finding` gains what it takes to get there.
  Places place_of(const clang::Expr& expression, Effects& finding);

  bool overlap(const Places& one, const Places& other) const;
  bool clash(const Effects& one, const Effects& other) const {
    return overlap(one.changed, other.used) || overlap(other.changed, one.used);
  }

 private:
  void expose(const Places& places);
  Places place_of(const clang::ValueDecl& declaration, Effects& finding);
  /// The members that it touches are those of the object for which it is called.
  Effects of_call(const clang::CallExpr& call);
  /// Without those of its parts.
  Effects of_the_step_itself(const clang::Stmt& code);
  Effects summary_of(const clang::FunctionDecl& function);

  const OwnCode& own_;
  bool is_complete_ = false;
  std::map<const clang::FunctionDecl*, Effects> summaries_;
  std::vector<const clang::FunctionDecl*> functions_;
  /// A pointer or a reference may lead to these.
  std::set<const clang::VarDecl*> exposed_;
};

}  // namespace tempter::prover
