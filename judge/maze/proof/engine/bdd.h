// Conditions as binary decision diagrams, through BuDDy. Diagrams are never freed one by one, so a
// Bdd is a plain number that is valid until `restart_diagrams`, or until it is forgotten.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace tempter::prover {

class Bdd {
 public:
  Bdd() = default;
  explicit Bdd(bool holds) : root_(holds ? 1 : 0) {}
  /// A lower number is nearer to the root.
  static Bdd variable(int number);

  bool never() const { return root_ == 0; }
  bool always() const { return root_ == 1; }
  bool is_constant() const { return root_ < 2; }
  int id() const { return root_; }
  bool operator==(const Bdd&) const = default;

  Bdd operator&(Bdd other) const;
  Bdd operator|(Bdd other) const;
  Bdd operator^(Bdd other) const;
  /// This and not the other.
  Bdd operator-(Bdd other) const;
  Bdd operator~() const { return Bdd(true) - *this; }
  Bdd& operator&=(Bdd other) { return *this = *this & other; }
  Bdd& operator|=(Bdd other) { return *this = *this | other; }
  Bdd& operator-=(Bdd other) { return *this = *this - other; }
  Bdd implies(Bdd other) const { return choose(other, Bdd(true)); }
  Bdd choose(Bdd then, Bdd otherwise) const;

  /// Whether both can hold at once. It builds no diagram.
  bool meets(Bdd other) const;
  /// A smaller diagram that is the same wherever `care` holds.
  Bdd simplified(Bdd care) const;

  /// A value for each variable.
  using Point = std::vector<bool>;
  /// `point`, changed only where it must be for this to hold.
  Point point_near(Point point) const;
  bool holds_at(const Point& point) const;

 private:
  static Bdd kept(int root);

  int root_ = 0;
};

inline constexpr int kVariableCount = 3000;

void restart_diagrams();
std::size_t diagrams_made();
/// Frees all but the first `count`.
void forget_diagrams(std::size_t count);

/// Work is counted in nodes and in steps of the interpreter, so that it is the same on any machine.
/// Past the limit, a Refusal is thrown.
void limit_work(std::int64_t most);
void spend_work(std::int64_t steps);
std::int64_t work_spent();

}  // namespace tempter::prover
