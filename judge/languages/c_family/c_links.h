// What a file of C or C++ needs from other files and offers to them, by a light reading of its
// text.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace tempter {

struct QuotedInclude {
  /// Of the name between the quotes.
  std::size_t offset = 0;
  std::string name;
  /// It stands under `#ifdef LOCAL` or `#ifndef ONLINE_JUDGE`, so the judge never sees it.
  bool is_for_debugging = false;
};

struct CLinks {
  std::vector<QuotedInclude> includes;
  /// Functions with no body here, and extern variables. A member is written as "Grid::read".
  std::set<std::string> declared;
  /// The functions with a body and the variables that other files can see.
  std::set<std::string> defined;
};

CLinks links_of(const std::string& source);

}  // namespace tempter
