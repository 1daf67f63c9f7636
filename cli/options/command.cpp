#include "cli/options/command.h"

#include <forward_list>

namespace tempter {

std::string_view lasting_text(std::string text) {
  static std::forward_list<std::string> texts;
  return texts.emplace_front(std::move(text));
}

}  // namespace tempter
