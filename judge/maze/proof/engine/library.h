// Models of the library's functions. A call of any other ends the proof.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "judge/maze/proof/engine/machine.h"

namespace tempter::prover {

/// One call, in which every pointer is a single address.
struct LibraryCall {
  Machine& machine;
  State& state;
  std::string_view name;
  const std::vector<Value>& arguments;

  // These refuse an argument that is missing or of another type.
  Value argument(std::size_t index, Content content = Content::Integer) const;
  Address address(std::size_t index) const {
    return Address::of(argument(index, Content::Pointer).bits());
  }
  std::int64_t number(std::size_t index) const;

  Value load(Address from, int width = 8, Content content = Content::Integer) const {
    return machine.load(state, from.pointer(), width, content);
  }
  void store(Address to, Value value) const {
    machine.store(state, to.pointer(), value, Content::Integer);
  }
  /// Up to its closing zero.
  std::vector<Value> characters_at(Address text) const;
  std::string constant_text_at(Address text) const;
  /// Of the global at which the argument points, such as "std::cin".
  std::string_view object_name(std::size_t index) const;
  /// Of the type that the call gives.
  Value result(std::int64_t number) const;
  Value any_result() const;
};

struct Model {
  /// A function has the model if its name is this, or for C++ if it holds each part between bars.
  std::string_view pattern;
  /// Nothing if the path does not go on after the call.
  std::optional<Value> (*run)(const LibraryCall&);
  /// If not -1, this argument is a single number too.
  int size_argument = -1;
};

// In input.cpp, output.cpp and strings.cpp.
std::span<const Model> input_models();
std::span<const Model> output_models();
std::span<const Model> memory_models();

/// Resumes whatever follows from the call.
void call_library(Machine& machine, State state, const Function& function,
                  std::vector<Value> arguments);

/// Whether it is abs or one of its like.
bool is_magnitude(std::string_view name);
/// Fills in std::cin, stdin and their like.
void set_up_library_object(ObjectId id, Object& object);

/// The first global is the prover's own. It holds what the current case has printed, and whether
/// std::cin has failed.
inline constexpr Address kPrinted{{Region::Global}, 0};
inline constexpr Address kHasCinFailed{{Region::Global}, 1};
/// Where the text at kPrinted is this one, which is "", "YES\n" or "NO\n".
Bdd has_printed(const State& state, std::string_view text);

}  // namespace tempter::prover
