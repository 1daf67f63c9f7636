#include <csignal>

#include "cli/commands/commands.h"

int main(int argc, char** argv) {
  // Past `ulimit -f`, a write must fail with an error that can be reported.
  std::signal(SIGXFSZ, SIG_IGN);
  return static_cast<int>(tempter::run_command_line({argv + 1, argv + argc}));
}
