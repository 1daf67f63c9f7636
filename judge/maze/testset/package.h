// Lays a test set out as a judge wants it. docs/test-sets.md lists the files.
#pragma once

#include <array>
#include <map>

#include "base/files.h"
#include "judge/maze/testset/selection.h"

namespace tempter {

enum class PackageFormat : std::uint8_t { Plain, Kattis, Domjudge, Numbered, Icpc };
inline constexpr std::array<std::string_view, 5> kPackageFormatNames{"plain", "kattis", "domjudge",
                                                                     "numbered", "icpc"};

/// Whether it has a statement and a validator, and not only the tests.
bool is_whole_package(PackageFormat format);

/// What the test at `index` is called in that format, without an extension.
std::string test_name(PackageFormat format, const std::vector<TestFile>& files, std::size_t index);

/// Throws InputError unless `folder` is absent or empty.
void require_unused(const fs::path& folder);

/// Into a folder that is absent or empty, by their paths there. They appear together.
void write_new_files(const fs::path& folder, const std::map<std::string, std::string>& files);

/// Returns the path to hand to a judge. If it fails, it leaves nothing behind.
fs::path write_package(const fs::path& folder, PackageFormat format,
                       const std::vector<TestFile>& files);

/// Whether the ICPC format allows the name of `folder`.
bool is_package_name(const fs::path& folder);

}  // namespace tempter
