#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

namespace tempter {

/// By `key`, with equal values in the order that they had. clang warns inside libstdc++ 12's own
/// std::stable_sort.
template <class Value, class Key>
void sort_stably(std::vector<Value>& values, Key key) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) {
    return std::pair(std::invoke(key, values[index]), index);
  });
  std::vector<Value> sorted;
  sorted.reserve(values.size());
  for (const std::size_t index : order) sorted.push_back(std::move(values[index]));
  values = std::move(sorted);
}

}  // namespace tempter
