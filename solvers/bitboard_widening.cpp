#include "solvers/bitboard_widening.h"

namespace tempter::bitboard {
namespace {

class Widener {
 public:
  explicit Widener(Board free) : free_(free) {}

  /// Returns its number of steps, or more than `most` if there is none that short.
  int lay_shortest(Board start, Board door, int most) {
    std::array<Board, limits::kMaxCells> within;
    int distance = 0;
    for (within[0] = door; (around(within[distance]) & start) == 0; ++distance) {
      if (distance + 1 >= most) return most + 1;
      within[distance + 1] = within[distance] | (around(within[distance]) & free_);
    }
    Board here = start;
    for (int left = distance; left >= 0; --left) {
      const Board next = lowest(around(here) & within[left]);
      next_[std::countr_zero(here)] = static_cast<std::uint8_t>(std::countr_zero(next));
      const Board both = here | next;
      across_ |= both & west(both);
      down_ |= both & north(both);
      free_ &= ~next;
      here = next;
    }
    return distance + 1;
  }

  bool widen() {
    const Board free_across = free_ & west(free_);
    const Board free_down = free_ & north(free_);
    if (const Board edges = across_ & south(free_across)) return push_out<1, -8>(lowest(edges));
    if (const Board edges = down_ & east(free_down)) return push_out<8, -1>(lowest(edges));
    if (const Board edges = across_ & north(free_across)) return push_out<1, 8>(lowest(edges));
    if (const Board edges = down_ & west(free_down)) return push_out<8, 1>(lowest(edges));
    return false;
  }

  void trace(Board start, int steps, Path& path) const {
    Path traced = path;  // a local copy stays in registers
    for (unsigned bit = std::countr_zero(start); steps > 0; --steps) {
      bit = next_[bit];
      traced.push(cell_at_bit(bit));
    }
    path = traced;
  }

 private:
  /// The edge joins `edge` to the cell `Along` bits on, and moves by `Aside` bits.
  template <int Along, int Aside>
  bool push_out(Board edge) {
    const int first = std::countr_zero(edge);
    const int from = next_[first] == first + Along ? first : first + Along;
    const int to = next_[from];
    next_[from] = static_cast<std::uint8_t>(from + Aside);
    next_[from + Aside] = static_cast<std::uint8_t>(to + Aside);
    next_[to + Aside] = static_cast<std::uint8_t>(to);

    const Board moved = std::rotl(edge, Aside);
    const Board side = Aside < 0 ? moved : edge;
    (Along == 1 ? across_ : down_) ^= edge | moved;
    (Along == 1 ? down_ : across_) |= side | side << Along;
    free_ &= ~(moved | moved << Along);
    return true;
  }

  Board free_;
  /// The path's edges, each marked at its left or upper cell.
  Board across_ = 0;
  Board down_ = 0;
  std::array<std::uint8_t, limits::kMaxCells> next_{};
};

}  // namespace

bool find_by_widening(Board start, Board door, Board free, int steps, Path& path) {
  Widener widener(free);
  int length = widener.lay_shortest(start, door, steps);
  while (length < steps && widener.widen()) length += 2;
  if (length == steps) widener.trace(start, steps, path);
  return length == steps;
}

}  // namespace tempter::bitboard
