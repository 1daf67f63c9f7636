// A package of Codeforces' Polygon, which problem.xml describes.
#pragma once

#include "judge/custom/description.h"

namespace tempter::custom {

/// Its main solution is the reference. Throws InputError.
Description read_polygon_package(const fs::path& folder);

}  // namespace tempter::custom
