#include "fuzz/store/corpus.h"

#include "base/errors.h"
#include "embedded/fuzz.h"
#include "fuzz/generate/mutator.h"
#include "fuzz/targets/protocol.h"
#include "oracle/text/case_reader.h"

namespace tempter {

std::vector<Resource> shipped_corpus() {
  std::vector<Resource> inputs = fuzz_files().below("corpus/");
  std::erase_if(inputs, [](const Resource& input) { return !input.path.ends_with(".in"); });
  return inputs;
}

std::vector<Cases> inputs_in(const fs::path& corpus, int max_side) {
  std::vector<Cases> inputs;
  for (const fs::path& file : files_below(corpus)) {
    try {
      Cases cases = parse_cases(read_file(file));
      if (!cases.empty() && all_within(cases, max_side)) inputs.push_back(std::move(cases));
    } catch (const InputError&) {
      continue;  // a damaged entry costs only itself
    }
  }
  return inputs;
}

void require_space(const fs::path& folder) {
  const ScratchFolder probe(folder);
  write_file(probe.path() / "space", std::string(kMaxInputBytes, ' '));
}

Cases regression_of(const Fault& fault) {
  return parse_cases(fuzz_files().content(fmt::format("corpus/regressions/{}.in", fault.name)));
}

}  // namespace tempter
