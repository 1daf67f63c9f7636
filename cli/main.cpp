#include "cli/commands/commands.h"

int main(int argc, char** argv) {
  return static_cast<int>(tempter::run_command_line({argv + 1, argv + argc}));
}
