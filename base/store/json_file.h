#pragma once

#include <nlohmann/json.hpp>

#include "base/errors.h"
#include "base/store/findings.h"

namespace tempter {

using Json = nlohmann::ordered_json;

inline std::string json_text(const Json& value) {
  return value.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

/// Checks the format version and hands the object to `convert`. Any failure, a missing field
/// included, is an InputError that names the file.
template <class Convert>
auto read_json_file(const fs::path& path, Convert convert) {
  try {
    const Json value = Json::parse(read_file(path, 1));
    const int format = value.at("format");
    if (format != kFormatVersion) {
      throw InputError("{}: has format {}, and this release reads format {}; upgrade Tempter",
                       path.string(), format, kFormatVersion);
    }
    return convert(value);
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw InputError("{}: is damaged: {}", path.string(), cause.substr(cause.find(' ') + 1));
  }
}

}  // namespace tempter
