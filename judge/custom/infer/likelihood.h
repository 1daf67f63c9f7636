// Chooses among forms that all fit the samples, by the principle of the shortest description: a
// form costs its own length, and that of the samples when they are written in it.
#pragma once

#include "judge/custom/infer/sightings.h"

namespace tempter::custom {

/// In bits. `sightings` are those of the form's fields.
double description_length(const Form& form, const std::vector<Sightings>& sightings);

}  // namespace tempter::custom
