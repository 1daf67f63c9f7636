// Symbolic execution with merging. At a branch that can go both ways a state becomes two, and they
// become one again where their paths meet. On plain numbers this is an ordinary interpreter.
//
// Whatever C leaves undefined, and whatever is not modelled, ends the run with Unproved or Refusal.
// The one exception is a read just outside an array, or of an element with no value. That gives any
// value, and is noted as a proviso.
#pragma once

#include <map>
#include <set>

#include "judge/maze/proof/engine/facts.h"
#include "judge/maze/proof/engine/state.h"

namespace tempter::prover {

class Machine;

/// The text that the program reads: one case, or a whole file.
struct Input {
  std::vector<Value> characters;
  /// If not -1, the place of a number with one or two digits, whose first is left out below 10.
  int number_at = -1;
  Value number;
  /// Otherwise another case follows.
  bool is_last = false;
  bool begins_file = false;

  static Input of(std::string_view text, bool is_last, bool begins_file = false);
};

/// What runs have met that is no failure by itself.
struct Remarks {
  std::set<Proviso> provisos;
  enum class Stream : std::uint8_t { Stdin, Cin, Stdout, Cout, Unsynchronised };
  std::set<Stream> streams;
};

/// Whoever runs the machine. Each method may throw.
class Driver {
 public:
  virtual ~Driver() = default;

  /// True if it has dealt with the call, and has resumed whatever follows from it.
  virtual bool takes_call(Machine& /*machine*/, State& /*state*/, const Function& /*function*/,
                          const std::vector<Value>& /*arguments*/) {
    return false;
  }
  /// The innermost function returns. True if that ends the path.
  virtual bool takes_return(Machine& /*machine*/, State& /*state*/, Value /*result*/) {
    return false;
  }
  /// It may give a value that is the same on every legal maze, or one that covers more.
  virtual Value loaded(Machine& /*machine*/, const State& /*state*/, Address /*address*/,
                       Value value) {
    return value;
  }
  virtual void is_about_to_write(Machine& /*machine*/, const State& /*state*/, Address /*address*/,
                                 std::int64_t /*size*/, Bdd /*when*/) {}
  virtual void is_about_to_free(const State& /*state*/, ObjectId /*block*/) {}
  virtual void reads_unset(ObjectId /*object*/) {}
  virtual void prints(Machine& machine, State& state, Value character, Bdd when);
  /// The state stands before a call that would read from the next case. The path ends here.
  virtual void reaches_next_case(Machine& /*machine*/, State& /*state*/) {}
  /// Before the destructors of globals, and after them.
  virtual void exits(Machine& /*machine*/, State& /*state*/, Value /*status*/) {}
  virtual void ends(Machine& /*machine*/, State& /*state*/) {}
};

class Machine {
 public:
  /// As `first_free`, it settles every free choice in one way, so that there is only one path.
  static constexpr int kNoChoices = -1;

  /// `input` is null where nothing may be read. Variables from `first_free` on are the machine's.
  Machine(const Code& code, Driver& driver, const Facts& facts, const Input* input,
          Remarks& remarks, int first_free)
      : code_(code),
        driver_(driver),
        facts_(facts),
        input_(input),
        remarks_(remarks),
        next_free_(first_free) {}

  static State first_state(const Code& code);
  void schedule(State state);
  /// Until every path has ended.
  void run();

  /// Continues after the call at which `state` stands.
  void resume(State state, Value result);
  void exit(State state, Value status);

  /// Keeps the part of the path where `condition` holds. False if there is none.
  bool narrow(State& state, Bdd condition) const;
  /// Throws Unproved unless the facts rule out `bad` on the state's path.
  void rule_out(const State& state, Bdd bad, ReasonKind kind, std::string_view subject = "") const;
  [[noreturn]] static void refuse(const State& state, std::string_view what);
  /// A condition that may go either way, whatever else holds.
  Bdd free_choice() { return next_free_ == kNoChoices ? Bdd() : Bdd::variable(next_free_++); }
  Bdd is_true(Value value);

  // In access.cpp.
  Value load(const State& state, Value pointer, int width, Content content);
  void store(State& state, Value pointer, Value value, Content content, Bdd when = Bdd(true));
  /// Null, if it returns, where no maze takes this path.
  const Object* readable(const State& state, Address address, std::int64_t size) const;
  Object* writable(State& state, Address address, std::int64_t size, Bdd when = Bdd(true));
  void copy(State& state, Address to, Address from, std::int64_t size);

  const Code& code() const { return code_; }
  Driver& driver() const { return driver_; }
  const Facts& facts() const { return facts_; }
  const Input* input() const { return input_; }
  Remarks& remarks() const { return remarks_; }
  int first_free() const { return next_free_; }

 private:
  /// Each is false if the state has been scheduled, or its path has ended.
  bool step(State& state);
  bool jump(State& state, int target);
  bool branch(State& state, const Instruction& instruction);
  bool call(State& state, const Instruction& instruction);
  bool call(State& state, const Function& function, const std::vector<Value>& arguments);
  bool leave(State& state, Value result);
  bool is_next_to_run(State& state);
  void take_result(State& state, Value result) const;
  void run_next_exit_handler(State state);

  // In operations.cpp.
  Value result_of(State& state, const Instruction& instruction);
  Value defined(const State& state, const Computed& computed) const;
  Value element(const State& state, const Instruction& instruction) const;
  Value compare_pointers(const State& state, const Instruction& instruction) const;

  // In access.cpp.
  Value load_at(const State& state, Address address, int width, Content content, Bdd when);
  void note_proviso(const State& state, Bdd when, const Object& object, bool is_unset);
  /// For the object of a constructor, or of a destructor that `has_ended` it.
  void unset(State& state, Value pointer, std::int64_t size, bool has_ended);
  void refuse_escape(const State& state, Address target, Value pointer) const;

  const Code& code_;
  Driver& driver_;
  const Facts& facts_;
  const Input* input_;
  Remarks& remarks_;
  int next_free_;
  std::multimap<State::Place, State> waiting_;
};

}  // namespace tempter::prover
