// Walks every path of every open legal grid, and writes the table of path_table.h as C++.
#include <algorithm>
#include <array>
#include <cstdio>
#include <fstream>
#include <string>

#include "oracle/geometry.h"
#include "oracle/prove/path_table.h"

namespace tempter {
namespace {

/// Walks the tree of paths. Each node hands the ends of the paths below it up to its parent, so
/// the cost follows the number of nodes, and not that times their depth.
class PathWalker {
 public:
  using Ends = std::array<std::uint64_t, limits::kMaxLegalCells + 1>;

  PathWalker(const Maze& frame, std::uint64_t* doors) : cells_(frame.cells()), doors_(doors) {
    for (int index = 0; index < cells_; ++index) {
      const Cell cell = cell_at(frame, index);
      const int bit = std::countr_zero(Maze::bit(cell));
      index_[bit] = index;
      for (const Cell next : neighbours(cell)) {
        if (contains(frame, next)) beside_[bit] |= Maze::bit(next);
      }
    }
  }

  /// Leaves in ends_[step] the doors below this node, by T. Returns the largest such T.
  int visit(int bit, int step, std::uint64_t moves, std::uint64_t free) {
    Ends& mine = ends_[step];
    mine[step + 1] = moves;
    int longest = step + 1;
    for (; moves != 0; moves &= moves - 1) {
      const int next = std::countr_zero(moves);
      const std::uint64_t onward = beside_[next] & free;
      if (onward == 0) continue;
      const int reach = visit(next, step + 1, onward, free & ~(std::uint64_t{1} << next));
      for (int steps = step + 2; steps <= reach; ++steps) {
        mine[steps] = ends_[step + 1][steps] | (steps <= longest ? mine[steps] : 0);
      }
      longest = std::max(longest, reach);
    }
    std::uint64_t* const row =
        doors_ + static_cast<std::ptrdiff_t>(step * cells_ + index_[bit]) * cells_;
    for (int steps = step + 1; steps <= longest; ++steps) row[steps] |= mine[steps];
    return longest;
  }

 private:
  int cells_;
  std::uint64_t* doors_;
  std::array<int, limits::kMaxCells> index_{};
  std::array<std::uint64_t, limits::kMaxCells> beside_{};
  std::array<Ends, limits::kMaxLegalCells> ends_{};
};

void fill_part(const PathTablePart& part, std::vector<std::uint64_t>& table) {
  const Maze& grid = part.grid;
  const int cells = grid.cells();
  std::uint64_t first_moves = 0;
  for (const Cell next : neighbours(grid.start())) {
    if (contains(grid, next)) first_moves |= Maze::bit(next);
  }
  // The doors of the paths, by step, cell and T.
  std::vector<std::uint64_t> doors(static_cast<std::size_t>(cells) * cells * cells);
  PathWalker(grid, doors.data())
      .visit(std::countr_zero(Maze::bit(grid.start())), 0, first_moves,
             all_cells(grid) & ~Maze::bit(grid.start()));
  for (int state = 0; state < std::ssize(doors); ++state) {
    const Cell cell = cell_at(grid, state / cells % cells);
    for (std::uint64_t rest = doors[state]; rest != 0; rest &= rest - 1)
      table[part.entry(first_of(rest), state % cells, state / cells / cells)] |= Maze::bit(cell);
  }
}

/// One string, which a compiler reads far faster than a list of numbers.
std::string as_source(const std::vector<std::uint64_t>& table) {
  std::string source =
      "#include <string_view>\nnamespace tempter {\nstatic const char kPathTable[] = \"";
  const std::string_view bytes(reinterpret_cast<const char*>(table.data()),
                               sizeof table[0] * table.size());
  for (const unsigned char byte : bytes) {
    source += '\\';
    for (int shift = byte == 0 ? 0 : 6; shift >= 0; shift -= 3)
      source += static_cast<char>('0' + ((byte >> shift) & 7));
  }
  return source +
         "\";\nstd::string_view path_table_bytes() { return {kPathTable, sizeof kPathTable - 1}; "
         "}\n}\n";
}

}  // namespace
}  // namespace tempter

int main(int argc, char** argv) {
  using namespace tempter;
  if (argc != 2) {
    std::fputs("usage: tempter-table-writer FILE\n", stderr);
    return 2;
  }
  std::vector<std::uint64_t> table(path_table_parts().back().end_entry());
  for (const PathTablePart& part : path_table_parts()) fill_part(part, table);
  std::ofstream file(argv[1]);
  if (file << as_source(table) << std::flush) return 0;
  std::perror(argv[1]);
  return 1;
}
