// From the few values that samples hold to the limits of a grammar, with or without a validator.
#pragma once

#include "judge/custom/infer/form.h"

namespace tempter::custom {

using InputTest = std::function<bool(const std::string&)>;

enum class Reach : std::uint8_t {
  /// Within the samples' values, and with every rule that they keep. Few such inputs are illegal.
  Near,
  /// Somewhat beyond those values, and without the rules that may hold by chance.
  Bold,
};

/// For want of a validator.
Form with_guessed_limits(Form form, Reach reach);

/// Of a few small inputs in that form, how many `is_good` passes, from 0 to 1.
double share_passing(const Form& form, const InputTest& is_good);

/// The likeliest form, unless `is_good` passes clearly more inputs of another. It may be empty.
std::optional<Form> best_form(std::span<const std::string> samples, const InputTest& is_good);

/// Widens the limits of `form` to what `is_legal` allows, and drops the rules that it does not
/// insist on, by asking it about changed samples.
void probe_limits(Form& form, std::span<const std::string> samples, const InputTest& is_legal);

/// With one line end after each line, and no blanks before it.
std::string without_stray_blanks(std::string_view sample);

}  // namespace tempter::custom
