#include "oracle/prove/path_table.h"

#include "oracle/geometry.h"

namespace tempter {
namespace {

std::vector<PathTablePart> list_parts() {
  std::vector<PathTablePart> parts;
  for (int rows = limits::kMinLegalSide; rows <= limits::kMaxLegalSide; ++rows) {
    for (int cols = rows; cols <= limits::kMaxLegalSide; ++cols) {
      for (int index = 0; index < rows * cols; ++index) {
        const Maze grid(rows, cols, 1, {index / cols, index % cols}, {});
        bool is_new = true;
        for (int symmetry = 0; symmetry < kSymmetries; ++symmetry)
          is_new = is_new && part_with_start_of(parts, transformed(grid, symmetry)) == nullptr;
        if (is_new) parts.push_back({grid, parts.empty() ? 0 : parts.back().end_entry()});
      }
    }
  }
  return parts;
}

}  // namespace

const std::vector<PathTablePart>& path_table_parts() {
  static const std::vector<PathTablePart> parts = list_parts();
  return parts;
}

const PathTablePart* part_with_start_of(const std::vector<PathTablePart>& parts, const Maze& maze) {
  for (const PathTablePart& part : parts) {
    if (part.grid.rows() == maze.rows() && part.grid.cols() == maze.cols() &&
        part.grid.start() == maze.start()) {
      return &part;
    }
  }
  return nullptr;
}

}  // namespace tempter
