// The helper `tempter-prove`. judge/maze/proof/protocol.h says how it is called.
#include <iostream>
#include <iterator>

#include "judge/maze/proof/engine/learner.h"
#include "judge/maze/proof/engine/probe.h"
#include "judge/maze/proof/protocol.h"

namespace tempter::prover {
namespace {

Outcome outcome_for(const std::string& bitcode_file, const std::string& sample) {
  limit_work(kMostWork);
  try {
    const Code code = load_code(bitcode_file);
    Outcome outcome = prove(code);
    limit_work(work_spent() + kMostWorkOfAStep);
    if (outcome.status != Status::NotProved) outcome.sample_output = output_for(code, sample);
    return outcome;
  } catch (const Refusal& refusal) {
    return {.reason = refusal.reason};
  }
}

}  // namespace
}  // namespace tempter::prover

int main(int count, char** arguments) try {
  using namespace tempter::prover;
  if (count != 2) return 2;
  Outcome outcome = outcome_for(arguments[1], {std::istreambuf_iterator<char>(std::cin), {}});
  outcome.work = work_spent();
  std::cout << nlohmann::json(outcome).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace)
            << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 3;
}
