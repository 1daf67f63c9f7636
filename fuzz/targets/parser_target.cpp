// libFuzzer target: raw bytes to the lenient reader and the strict validator.
#include "fuzz/parser_check.h"
#include "fuzz/targets/target_support.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tempter;
  begin_input(as_text(data, size));
  restart_watchdog();
  const auto rule = broken_parser_rule(as_text(data, size));
  stop_watchdog();
  if (rule) {
    auto& noticed = target_status().noticed.parser_rule;
    rule->copy(noticed.data(), noticed.size() - 1);
    abort_with("mismatch:parser:" + std::string(*rule));
  }
  return 0;
}
