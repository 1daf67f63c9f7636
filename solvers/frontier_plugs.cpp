#include "solvers/frontier_plugs.h"

namespace tempter::plugs {
namespace {

constexpr State kNone = 0;
constexpr State kOpens = 1;
constexpr State kCloses = 2;
constexpr State kAnchored = 3;

State plug_at(State state, int slot) { return (state >> (2 * slot)) & 3; }

State with_plug(State state, int slot, State plug) {
  return (state & ~(State{3} << (2 * slot))) | (plug << (2 * slot));
}

/// The slot of the other end of the loose piece at `slot`.
int partner_of(State state, int slot) {
  const State own = plug_at(state, slot);
  const int direction = own == kOpens ? 1 : -1;
  for (int depth = 1; depth > 0;) {
    slot += direction;
    const State plug = plug_at(state, slot);
    if (plug == kOpens || plug == kCloses) depth += plug == own ? 1 : -1;
  }
  return slot;
}

/// Collects moves. Slot `col` is the cell's left edge before and its lower edge after; slot
/// `col + 1` is its upper edge before and its right edge after.
class MoveBuilder {
 public:
  MoveBuilder(State state, int col, int width)
      : state_(state),
        rest_(with_plug(with_plug(state, col, kNone), col + 1, kNone)),
        col_(col),
        last_column_(col + 1 == width) {}

  Moves build(CellKind kind) {
    const State left = plug_at(state_, col_);
    const State up = plug_at(state_, col_ + 1);
    if (left == kNone && up == kNone) {
      begin_here(kind);
    } else if (left != kNone && up != kNone) {
      if (kind == CellKind::Floor) join(left, up);
    } else if (kind == CellKind::Floor) {
      carry_on(left | up);
    } else if (kind == CellKind::End) {
      anchor(left != kNone ? col_ : col_ + 1);
    }
    return moves_;
  }

 private:
  void add(State rest, State down, State right, bool uses_cell = true) {
    if (last_column_ && right != kNone) return;
    State next = with_plug(with_plug(rest, col_, down), col_ + 1, right);
    if (last_column_) next <<= 2;  // the next row begins with an empty left edge
    const int exits = (down != kNone ? kExitDown : 0) | (right != kNone ? kExitRight : 0);
    moves_.list[moves_.count++] = {next, static_cast<std::uint8_t>(exits), uses_cell};
  }

  void begin_here(CellKind kind) {
    if (kind == CellKind::End) {
      carry_on(kAnchored);
      return;
    }
    add(rest_, kNone, kNone, false);
    if (kind == CellKind::Floor) add(rest_, kOpens, kCloses);
  }

  void carry_on(State plug) {
    add(rest_, plug, kNone);
    add(rest_, kNone, plug);
  }

  /// The piece at `slot` meets S, D or a piece that leads to one.
  void anchor(int slot) {
    if (plug_at(state_, slot) != kAnchored) {
      add(with_plug(rest_, partner_of(state_, slot), kAnchored), kNone, kNone);
    } else if (rest_ == kEmpty) {
      moves_.list[moves_.count++] = {kComplete, 0, true};
    }
  }

  void join(State left, State up) {
    if (left == kAnchored || up == kAnchored) {
      anchor(left == kAnchored ? col_ + 1 : col_);
    } else if (left == up) {
      // Of the two far ends, the inner one changes sides.
      const int inner = partner_of(state_, left == kOpens ? col_ + 1 : col_);
      add(with_plug(rest_, inner, left), kNone, kNone);
    } else if (left == kCloses) {
      add(rest_, kNone, kNone);
    }  // otherwise both are ends of one piece, and joining them would close a loop
  }

  State state_;
  State rest_;
  int col_;
  bool last_column_;
  Moves moves_;
};

}  // namespace

Moves moves_from(State state, int col, int width, CellKind kind) {
  if (state == kComplete) return {{Move{kComplete, 0, false}}, 1};
  return MoveBuilder(state, col, width).build(kind);
}

}  // namespace tempter::plugs
