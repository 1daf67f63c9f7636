#include "cli/report/words/diagnosis_text.h"

#include <fmt/format.h>

#include "base/encoding.h"

namespace tempter {
namespace {

std::string_view behind_cuts_text(const SoundCuts& cuts) {
  if (cuts.count && cuts.parity) return " behind correct count and parity cuts";
  if (cuts.count) return " behind a correct count cut";
  return cuts.parity ? " behind a correct parity cut" : "";
}

std::string pattern_text(const WrongAnswerPattern& pattern) {
  std::string kinds = fmt::format("{} false NO and {} false YES", with_commas(pattern.false_no),
                                  with_commas(pattern.false_yes));
  if (pattern.false_yes == 0) kinds = "only false NOs";
  if (pattern.false_no == 0) kinds = "only false YESes";
  return fmt::format("No one catalogued fault matches. Of {} it gets {} wrong: {}{}.",
                     counted(pattern.probes, "probe"),
                     with_commas(pattern.false_no + pattern.false_yes), kinds,
                     pattern.only_when_sides_differ ? ", and only when N differs from M" : "");
}

}  // namespace

std::vector<Sentence> diagnosis_text(const Diagnosis& diagnosis) {
  std::vector<Sentence> sentences;
  if (diagnosis.is_slow_on_wrong_parity) {
    sentences.emplace_back(
        "Its time goes on the nearly open mazes whose T has the wrong parity: with a T of 1 in "
        "those, it is in time.");
    sentences.emplace_back(
        "The parity cut answers them at once, and a search without it tries every walk.",
        Hints::Fix);
  }
  if (const Fault* fault = diagnosis.fault) {
    sentences.emplace_back(fmt::format("Behaves like {}{} on all {}. {}", fault->name,
                                       behind_cuts_text(diagnosis.behind),
                                       counted(diagnosis.probes, "probe"), fault->description));
  }
  if (diagnosis.pattern) sentences.emplace_back(pattern_text(*diagnosis.pattern));
  return sentences;
}

}  // namespace tempter
