// A package's YAML files.
#pragma once

#include <yaml-cpp/yaml.h>

#include <map>

#include "base/errors.h"
#include "base/files.h"
#include "base/scan.h"

namespace tempter::custom {

/// A YAML file that may be absent. Its faults are InputErrors with the file and the line.
class Settings {
 public:
  explicit Settings(fs::path file, const std::map<std::string, std::string>& constants = {})
      : file_(std::move(file)) {
    if (!fs::exists(file_)) return;
    try {
      std::string text = read_file(file_);
      for (const auto& [name, value] : constants) replace_all(text, name, value);
      root_ = YAML::Load(text);
    } catch (const YAML::Exception& error) {
      throw InputError("{}:{}: {}", file_.string(), error.mark.line + 1, error.msg);
    }
    if (!root_.IsMap() && !root_.IsNull()) fail(root_, "expected lines such as 'name: value'");
  }

  /// A null node if it is absent.
  YAML::Node at(const char* key, const char* inner_key = nullptr) const {
    const YAML::Node outer = child(root_, key);
    return inner_key ? child(outer, inner_key) : outer;
  }

  /// A list, or the words of a text.
  std::vector<std::string> words(const YAML::Node& node) const {
    std::vector<std::string> all;
    if (node.IsMap()) fail(node, "expected a word or a list of words");
    if (node.IsSequence()) {
      for (const YAML::Node& item : node) all.push_back(item.Scalar());
    }
    for (const std::string_view word : split(node.Scalar(), " \t\n")) {
      if (!word.empty()) all.emplace_back(word);
    }
    return all;
  }

  [[noreturn]] void fail(const YAML::Node& node, std::string_view fault) const {
    throw InputError("{}:{}: {}", file_.string(), node.Mark().line + 1, fault);
  }

  std::string place_of(const YAML::Node& node) const {
    return fmt::format("{}:{}", file_.string(), node.Mark().line + 1);
  }

  static YAML::Node child(const YAML::Node& parent, const std::string& key) {
    return parent.IsMap() && parent[key] ? parent[key] : YAML::Node();
  }

 private:
  fs::path file_;
  YAML::Node root_;
};

}  // namespace tempter::custom
