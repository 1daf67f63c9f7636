// The format of a class file is chapter 4 of the Java Virtual Machine Specification.
#include "judge/languages/java/java_classes.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <tuple>

#include "base/errors.h"

namespace tempter {
namespace {

/// Stands among the classes that some code uses.
constexpr const char* kJavaInput = "standard input";

struct JavaClass {
  bool is_public = false;
  bool has_main = false;
  std::set<std::string> used_by_main;
  std::set<std::string> used_by_the_rest;
};

class ClassFileReader {
 public:
  explicit ClassFileReader(std::string_view bytes) : rest_(bytes) {}

  JavaClass read() {
    take(8);  // the magic number and the version
    read_constants();
    JavaClass found;
    found.is_public = (number(2) & kPublic) != 0;
    take(2);  // its own name
    found.used_by_the_rest.emplace(text(constant(number(2)).first));
    take(2 * number(2));  // interfaces
    for (std::size_t fields = number(2); fields > 0; --fields) read_member(found);
    for (std::size_t methods = number(2); methods > 0; --methods) read_member(found);
    return found;
  }

 private:
  static constexpr std::size_t kPublic = 1;
  static constexpr std::size_t kStatic = 8;
  enum Tag : std::uint8_t { Text = 1, Long = 5, Double = 6, Field = 9, InterfaceMethod = 11 };

  struct Constant {
    std::size_t tag = 0;
    std::size_t first = 0;
    std::size_t second = 0;
    std::string_view text;
  };

  static std::size_t big_endian(std::string_view bytes) {
    std::size_t value = 0;
    for (const char byte : bytes) value = value << 8 | static_cast<unsigned char>(byte);
    return value;
  }

  std::string_view take(std::size_t count) {
    if (count > rest_.size()) throw HarnessError("javac wrote a class file that is cut short");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::size_t number(std::size_t bytes) { return big_endian(take(bytes)); }
  Constant constant(std::size_t index) const {
    return index < constants_.size() ? constants_[index] : Constant{};
  }
  std::string_view text(std::size_t index) const { return constant(index).text; }

  void read_constants() {
    // By tag. A text gives its own length.
    static const std::map<std::size_t, std::size_t> sizes{{5, 8},  {6, 8},  {7, 2},  {8, 2},
                                                          {15, 3}, {16, 2}, {19, 2}, {20, 2}};
    constants_.resize(number(2));
    for (std::size_t index = 1; index < constants_.size(); ++index) {
      Constant& next = constants_[index];
      next.tag = number(1);
      if (next.tag == Text) {
        next.text = take(number(2));
        continue;
      }
      next.first = number(2);
      next.second = number((sizes.contains(next.tag) ? sizes.at(next.tag) : 4) - 2);
      if (next.tag == Long || next.tag == Double) ++index;
    }
  }

  /// Takes any byte that could be an instruction on a field or a method for one. A false match adds
  /// a class that another method of the same class uses, which only blurs the ranking.
  void add_uses(std::string_view code, std::set<std::string>& used) const {
    constexpr std::size_t kGetStatic = 0xB2;
    constexpr std::size_t kInvokeInterface = 0xB9;
    for (std::size_t at = 0; at + 2 < code.size(); ++at) {
      const std::size_t instruction = big_endian(code.substr(at, 1));
      if (instruction < kGetStatic || instruction > kInvokeInterface) continue;
      const Constant member = constant(big_endian(code.substr(at + 1, 2)));
      if (member.tag < Field || member.tag > InterfaceMethod) continue;
      const std::string owner(text(constant(member.first).first));
      const std::string_view name = text(constant(member.second).first);
      const bool is_input =
          name == "in" && (owner == "java/lang/System" || owner == "java/io/FileDescriptor");
      used.insert(is_input ? kJavaInput : owner);
      if (name == "main") used.insert(owner + ".main");
    }
  }

  void read_member(JavaClass& found) {
    const bool is_static = (number(2) & kStatic) != 0;
    const std::string_view name = text(number(2));
    const std::string_view type = text(number(2));
    const bool is_main = is_static && name == "main" && type == "([Ljava/lang/String;)V";
    found.has_main = found.has_main || is_main;
    for (std::size_t attributes = number(2); attributes > 0; --attributes) {
      const bool is_code = text(number(2)) == "Code";
      const std::string_view content = take(number(4));
      if (is_code) add_uses(content, is_main ? found.used_by_main : found.used_by_the_rest);
    }
  }

  std::string_view rest_;
  std::vector<Constant> constants_;
};

using JavaUses = std::map<std::string, std::set<std::string>>;

/// The program's own code that `start` leads to, and standard input if that does.
void add_reached(const JavaUses& uses, const std::string& start, std::set<std::string>& reached) {
  const auto found = uses.find(start);
  if (found == uses.end() || !reached.insert(start).second) return;
  for (const std::string& next : found->second) add_reached(uses, next, reached);
}

}  // namespace

std::vector<std::string> java_entry_classes(const fs::path& folder, std::string_view file_stem) {
  JavaUses uses{{kJavaInput, {}}};
  std::map<std::string, bool> is_public;
  for (fs::path file : fs::exists(folder) ? files_below(folder) : std::vector<fs::path>()) {
    JavaClass found = ClassFileReader(read_file(file)).read();
    const std::string name = file.replace_extension().lexically_relative(folder).string();
    found.used_by_main.insert(name);
    uses[name] = std::move(found.used_by_the_rest);
    uses[name + ".main"] = std::move(found.used_by_main);
    if (found.has_main) is_public[name] = found.is_public;
  }
  const auto rank = [&](const std::string& name) {
    std::set<std::string> reached;
    add_reached(uses, name + ".main", reached);
    const std::string simple = fs::path(name).filename().string();
    const bool is_nested = simple.find('$') != std::string::npos;
    return std::tuple(simple == "Main", is_public.at(name) && !is_nested, simple == file_stem,
                      reached.contains(kJavaInput), reached.size(), name);
  };
  std::vector<std::string> names;
  names.reserve(is_public.size());
  for (const auto& entry : is_public) names.push_back(entry.first);
  std::ranges::sort(names, std::greater(), rank);
  for (std::string& name : names) std::ranges::replace(name, '/', '.');
  return names;
}

}  // namespace tempter
