// libFuzzer target: raw bytes to the parsers that read a user's text. The first byte chooses one.
// Each must accept the text or throw InputError, with no crash and no undefined behaviour.
#include <array>

#include "base/errors.h"
#include "judge/custom/grammar/grammar.h"
#include "judge/custom/infer/guess.h"
#include "judge/intake/excerpts.h"
#include "judge/intake/students.h"
#include "judge/languages/c_family/c_links.h"
#include "judge/languages/languages.h"
#include "judge/languages/syntax/tree.h"
#include "oracle/prove/rule.h"

namespace tempter {
namespace {

void read_as_grammar(const std::string& text) {
  grammar::Grammar(text, "g.ctd").violation_in("2\n1 a\n");
}

void read_as_sample(const std::string& text) {
  const std::array samples{text + "\n"};
  for (const custom::Form& form : custom::infer_forms(samples))
    grammar::Grammar(custom::grammar_source(custom::with_guessed_limits(form, custom::Reach::Bold)),
                     "");
}

void read_as_post(const std::string& text) {
  const SourceFile file(text);
  for (const FoundProgram& found : programs_in(file, languages()))
    links_of(code_of(file, found.excerpt));
}

void read_as_name(const std::string& text) { Students({text}, {text}).owner_of(text); }
void read_as_rule(const std::string& text) { parse_rule(text); }
void read_as_outline(const std::string& text) {
  const Spelling cpp;
  Outline::read("int a = b + 1;", cpp, text);
}

constexpr std::array kReaders{read_as_grammar, read_as_sample, read_as_post,
                              read_as_name,    read_as_rule,   read_as_outline};

}  // namespace
}  // namespace tempter

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  try {
    tempter::kReaders.at(data[0] % tempter::kReaders.size())({data + 1, data + size});
  } catch (const tempter::InputError&) {
    return 0;
  }
  return 0;
}
