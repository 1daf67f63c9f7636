#include "judge/custom/packages/polygon.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <pugixml.hpp>
#include <regex>

#include "base/errors.h"
#include "base/places.h"
#include "base/scan.h"

namespace tempter::custom {
namespace {

class PolygonReader {
 public:
  explicit PolygonReader(const fs::path& folder)
      : folder_(folder), text_(read_file(folder / "problem.xml", limits::kMaxSourceMb)) {
    if (const pugi::xml_parse_result parsed = document_.load_buffer(text_.data(), text_.size());
        !parsed)
      fail_at(parsed.offset, parsed.description());
  }

  Description read() {
    const pugi::xml_node problem = document_.child("problem");
    const pugi::xml_node assets = problem.child("assets");
    refuse_other_kinds(problem);
    found_.package = real_place(folder_);
    if (fs::is_directory(folder_ / "files")) found_.include_folder = real_place(folder_ / "files");
    read_file_names(problem.child("judging"));
    const pugi::xml_node tests =
        problem.child("judging").find_child_by_attribute("testset", "name", "tests");
    if (!tests) fail(problem, "there is no testset called 'tests'");
    found_.time_limit = amount_in(tests, "time-limit", 3.6e6) / 1000;
    found_.memory_limit_mb =
        static_cast<int>(std::max(1.0, amount_in(tests, "memory-limit", 0x1p36) / 0x1p20));
    read_tests(tests);
    if (const pugi::xml_node checker = assets.child("checker")) found_.checker = source_of(checker);
    for (const pugi::xpath_node& validator :
         assets.select_nodes("validator | validators/validator"))
      found_.validators.push_back(source_of(validator.node()));
    for (const pugi::xml_node solution : assets.child("solutions").children("solution")) {
      const std::string_view tag = solution.attribute("tag").value();
      if (tag == "do-not-run") continue;
      (tag == "main"       ? found_.references
       : tag == "accepted" ? found_.accepted
                           : found_.rejected)
          .push_back(source_of(solution));
    }
    return std::move(found_);
  }

 private:
  [[noreturn]] void fail_at(std::ptrdiff_t offset, std::string_view fault) const {
    const auto before = std::string_view(text_).substr(
        0, static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0)));
    throw InputError("{}:{}: {}", (folder_ / "problem.xml").string(),
                     std::ranges::count(before, '\n') + 1, fault);
  }
  [[noreturn]] void fail(pugi::xml_node node, std::string_view fault) const {
    fail_at(node.offset_debug(), fault);
  }

  void refuse_other_kinds(pugi::xml_node problem) const {
    const std::array<std::pair<const char*, const char*>, 4> kinds{
        {{"assets/interactor", "interactive"},
         {"judging[@run-count > 1]", "run in several passes"},
         {"judging/testset/tests/test[@points > 0]", "scored"},
         {"files/resources/file[assets/asset/@name = 'solution']", "built with a grader"}}};
    for (const auto& [query, kind] : kinds) {
      if (const pugi::xml_node node = problem.select_node(query).node())
        fail(node, fmt::format("this problem is {}, and Tempter judges only pass-fail problems "
                               "that read one input and write one output",
                               kind));
    }
  }

  void read_file_names(pugi::xml_node judging) {
    const fs::path input = judging.attribute("input-file").value();
    const fs::path output = judging.attribute("output-file").value();
    if ((input.empty() || input == "stdin") && (output.empty() || output == "stdout")) return;
    found_.file_io = input.stem().string();
    if (input != found_.file_io + ".in" || output != found_.file_io + ".out")
      fail(judging,
           "programs use files here, and Tempter can give them only a pair such as sum.in and "
           "sum.out");
  }

  double amount_in(pugi::xml_node parent, const char* name, double most) const {
    const double amount = parent.child(name).text().as_double();
    if (std::isnan(amount) || amount < 1 || amount > most)
      fail(parent, fmt::format("{} must be a number from 1 to {:.0f}", name, most));
    return amount;
  }

  /// A package is a stranger's, so its paths must not lead to the user's own files.
  fs::path within_package(pugi::xml_node node, const std::string& written) const {
    fs::path path = folder_ / written;
    if (written.empty() || !is_within(real_place(path), found_.package))
      fail(node, fmt::format("the path '{}' is not within the package", written));
    return path;
  }

  fs::path source_of(pugi::xml_node program) const {
    return within_package(program, program.child("source").attribute("path").value());
  }

  fs::path numbered_path(pugi::xml_node pattern, int number) const {
    static const std::regex form("([^%]*)%0?([1-9]?)d([^%]*)");
    const std::string written(trimmed(pattern.text().get()));
    std::smatch parts;
    if (!std::regex_match(written, parts, form))
      fail(pattern, "expected a pattern such as tests/%02d");
    return within_package(pattern, fmt::format("{}{:0{}}{}", parts.str(1), number,
                                               std::stoi("0" + parts.str(2)), parts.str(3)));
  }

  void read_tests(pugi::xml_node set) {
    int number = 0;
    for (const pugi::xml_node test : set.child("tests").children("test")) {
      const fs::path input = numbered_path(set.child("input-path-pattern"), ++number);
      const fs::path answer = set.child("answer-path-pattern").empty()
                                  ? ""
                                  : numbered_path(set.child("answer-path-pattern"), number);
      if (!fs::exists(input))
        fail(test, fmt::format(
                       "{} is missing. Download the full package, which holds the generated tests",
                       input.string()));
      found_.tests.push_back({input, fs::exists(answer) ? answer : ""});
    }
  }

  fs::path folder_;
  std::string text_;
  pugi::xml_document document_;
  Description found_;
};

}  // namespace

Description read_polygon_package(const fs::path& folder) { return PolygonReader(folder).read(); }

}  // namespace tempter::custom
