// Plain structs as bytes. A struct becomes the list of its fields, in CBOR, which unlike JSON text
// also holds bytes that are no UTF-8. A checksum goes in front.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "base/files.h"

/// Names all the fields of a struct, in order. It stops compiling when the struct gains a field, so
/// that none can be forgotten.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and names
#define TEMPTER_FIELDS(Type, ...)      \
  inline auto fields_of(Type& value) { \
    auto& [__VA_ARGS__] = value;       \
    return std::tie(__VA_ARGS__);      \
  }
// NOLINTEND(bugprone-macro-parentheses)

namespace tempter {
namespace packing {

using Tree = nlohmann::json;

template <class Value>
concept IsStruct = requires(Value& value) { fields_of(value); };
template <class Value>
concept IsOptional = std::is_same_v<Value, std::optional<typename Value::value_type>>;
template <class Value>
concept IsList = std::is_same_v<Value, std::vector<typename Value::value_type>>;

/// It changes nothing, but `fields_of` also serves for reading.
template <class Value>
Tree to_tree(Value& value) {
  if constexpr (IsStruct<Value>) {
    Tree list = Tree::array();
    std::apply([&](auto&... field) { (list.push_back(to_tree(field)), ...); }, fields_of(value));
    return list;
  } else if constexpr (IsOptional<Value>) {
    return value ? to_tree(*value) : Tree();
  } else if constexpr (IsList<Value>) {
    Tree list = Tree::array();
    for (auto& each : value) list.push_back(to_tree(each));
    return list;
  } else {
    return value;
  }
}

template <class Value>
void from_tree(const Tree& tree, Value& value) {
  if constexpr (IsStruct<Value>) {
    std::size_t next = 0;
    std::apply([&](auto&... field) { (from_tree(tree.at(next++), field), ...); }, fields_of(value));
  } else if constexpr (IsOptional<Value>) {
    if (!tree.is_null()) from_tree(tree, value.emplace());
  } else if constexpr (IsList<Value>) {
    for (const Tree& each : tree) from_tree(each, value.emplace_back());
  } else {
    tree.get_to(value);
  }
}

}  // namespace packing

/// `label` goes into the checksum, so the bytes cannot be read under another label.
template <class Value>
std::string packed(Value value, const std::string& label) {
  std::string bytes;
  packing::Tree::to_cbor(packing::to_tree(value), bytes);
  return content_hash(label + bytes) + bytes;
}

inline bool is_packed_as(std::string_view bytes, const std::string& label) {
  const std::size_t digits = std::min(content_hash("").size(), bytes.size());
  return bytes.substr(0, digits) == content_hash(label + std::string(bytes.substr(digits)));
}

/// Nothing if the bytes are damaged.
template <class Value>
std::optional<Value> unpacked(std::string_view bytes, const std::string& label) {
  if (!is_packed_as(bytes, label)) return std::nullopt;
  const std::string_view body = bytes.substr(content_hash("").size());
  try {
    Value value;
    packing::from_tree(packing::Tree::from_cbor(body), value);
    return value;
  } catch (const packing::Tree::exception&) {
    return std::nullopt;
  }
}

}  // namespace tempter
