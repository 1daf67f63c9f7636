// Lays a test set out as a judge wants it. docs/test-sets.md lists the files.
#pragma once

#include <array>

#include "base/files.h"
#include "problems/bone/testset/selection.h"

namespace tempter {

enum class PackageFormat : std::uint8_t { Plain, Kattis, Domjudge };
inline constexpr std::array<std::string_view, 3> kPackageFormatNames{"plain", "kattis", "domjudge"};

/// Throws InputError unless `folder` is absent or empty.
void require_unused(const fs::path& folder);

/// Returns the path to hand to a judge. If it fails, it leaves nothing behind.
fs::path write_package(const fs::path& folder, PackageFormat format,
                       const std::vector<TestFile>& files);

/// Whether the ICPC format allows the name of `folder`.
bool is_package_name(const fs::path& folder);

}  // namespace tempter
