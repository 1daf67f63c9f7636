// The tokens that the samples have in each field, and the rules that those keep.
#pragma once

#include "judge/custom/infer/form.h"

namespace tempter::custom {

struct Sighting {
  std::string_view token;
  /// The token before it in its line.
  std::string_view before;
  /// Sightings in one list, or in one run of repeated rows, share this.
  std::size_t series = 0;
  /// The same for the run alone, so the lists of a matrix share it.
  std::size_t run = 0;
  /// Those of the earlier fields that stand once, in order.
  std::vector<std::string_view> earlier;
};
using Sightings = std::vector<Sighting>;

/// For each field of `form`. They point into `samples`.
std::vector<Sightings> sightings_of(const Form& form, std::span<const std::string> samples);

/// For a field that is described, as are those before it. `earlier` are as in a Sighting.
void find_rules(Form& form, std::size_t index, const Sightings& seen,
                const std::vector<Field*>& earlier);

}  // namespace tempter::custom
