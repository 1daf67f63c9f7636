// Holds every command to what each release did. The README beside the data describes its form.
#include <algorithm>
#include <set>

#include "tests/support/support.h"

namespace tempter {
namespace {

/// Each folder has only what its release added to those before it.
const std::vector<fs::path> kReleases{source_path("tests/data/release-1.0.0"),
                                      source_path("tests/data/release-6df41ca")};

std::vector<std::string> departures(const Json& pinned, const Json& actual,
                                    const std::string& where = "");

bool satisfies_scalar(const Json& pinned, const Json& actual) {
  if (pinned == "<present>") return true;
  if (pinned == "<string>") return actual.is_string();
  if (pinned == "<integer>") return actual.is_number_integer();
  if (pinned == "<number>") return actual.is_number();
  if (pinned == "<boolean>") return actual.is_boolean();
  if (pinned == "<array>") return actual.is_array();
  return pinned == actual;
}

bool includes_entry(const Json& list, const Json& pinned) {
  return std::any_of(list.begin(), list.end(),
                     [&](const Json& entry) { return departures(pinned, entry).empty(); });
}

std::vector<std::string> list_departures(const Json& pinned, const Json& actual,
                                         const std::string& where) {
  if (!actual.is_array()) return {where + " is no list"};
  std::vector<std::string> found;
  if (pinned.is_object() && pinned.contains("<includes>")) {
    for (const Json& entry : pinned["<includes>"]) {
      if (!includes_entry(actual, entry)) found.push_back(where + " lacks " + entry.dump());
    }
    return found;
  }
  if (pinned.is_array() ? actual.size() != pinned.size() : actual.empty())
    return {fmt::format("{} has {} entries", where, actual.size())};
  for (std::size_t index = 0; index < actual.size(); ++index) {
    std::ranges::move(departures(pinned.is_array() ? pinned[index] : pinned["<each>"],
                                 actual[index], fmt::format("{}[{}]", where, index)),
                      std::back_inserter(found));
  }
  return found;
}

/// Each place where `actual` has lost or changed what is pinned. It may have more fields.
std::vector<std::string> departures(const Json& pinned, const Json& actual,
                                    const std::string& where) {
  if (pinned.is_array() || pinned.contains("<each>") || pinned.contains("<includes>"))
    return list_departures(pinned, actual, where);
  if (!pinned.is_object()) {
    if (satisfies_scalar(pinned, actual)) return {};
    return {fmt::format("{} is {}, and was {}", where, actual.dump(), pinned.dump())};
  }
  std::vector<std::string> found;
  for (const auto& [name, value] : pinned.items()) {
    const std::string field = fmt::format("{}.{}", where, name);
    if (actual.contains(name)) {
      std::ranges::move(departures(value, actual[name], field), std::back_inserter(found));
    } else {
      found.push_back(field + " is gone");
    }
  }
  return found;
}

TEST(PinnedJson, MayGainFieldsAndMayNotLoseOrChangeOne) {
  const Json pinned = Json::parse(R"({"a": 1, "b": "<string>", "c": {"<each>": {"d": null}},
                                      "e": {"<includes>": ["f"]}, "g": []})");
  const Json same =
      Json::parse(R"({"a": 1, "b": "", "c": [{"d": null, "new": 1}], "e": ["new", "f"],
                                    "g": [], "new": 1})");
  EXPECT_THAT(departures(pinned, same), IsEmpty());
  for (const auto& [change, message] :
       {std::pair(R"({"a": null})", ".a is gone"), std::pair(R"({"a": 2})", ".a is 2, and was 1"),
        std::pair(R"({"b": 3})", ".b is 3, and was \"<string>\""),
        std::pair(R"({"c": [{"new": 1}]})", ".c[0].d is gone"),
        std::pair(R"({"c": []})", ".c has 0 entries"),
        std::pair(R"({"e": ["new"]})", ".e lacks \"f\""),
        std::pair(R"({"g": [1]})", ".g has 1 entries"),
        std::pair(R"({"g": 1})", ".g is no list")}) {
    Json changed = same;
    changed.merge_patch(Json::parse(change));  // in which null removes a field
    EXPECT_THAT(departures(pinned, changed), ElementsAre(message));
  }
}

using ReleasedFlags = InFolder;

TEST_F(ReleasedFlags, AreAllStillTaken) {
  Json commands = Json::object();
  for (const fs::path& release : kReleases) {
    const Json added = Json::parse(read(release / "flags.json"));
    for (const auto& [command, flags] : added.items()) {
      for (const auto& [flag, names] : flags.items()) {
        Json& all = commands[command][flag];
        if (names.is_array() && all.is_null()) all = Json::array();
        for (const Json& name : names) all.push_back(name);
      }
    }
  }
  ASSERT_EQ(commands.size(), 15U);
  for (const auto& [command, flags] : commands.items()) {
    const std::string help = tempter({command, "--help"}).output;
    std::vector<std::string> words{command};
    for (const auto& [flag, names] : flags.items()) {
      words.push_back(names.is_null() ? flag : flag + "=1");
      for (const Json& name : names) EXPECT_THAT(help, HasSubstr(name.get<std::string>()));
    }
    // The parser complains of the first word that it does not take.
    words.emplace_back("--never-released");
    EXPECT_THAT(tempter(words).errors, HasSubstr(command + " has no option --never-released"));
  }
}

std::vector<fs::path> recorded_runs() {
  std::vector<fs::path> files;
  for (const fs::path& release : kReleases)
    std::ranges::copy(files_below(release / "runs"), std::back_inserter(files));
  return files;
}

class ReleasedRuns : public InFolder, public testing::WithParamInterface<fs::path> {};

TEST_P(ReleasedRuns, KeepTheirStatusAndFields) {
  const std::set<std::string> with_libfuzzer{"fuzz", "fuzz_submission", "faults_score",
                                             "sweep_and_merge", "stored_campaign"};
  if (with_libfuzzer.contains(GetParam().stem())) {
    SKIP_WITHOUT_LIBFUZZER();
  }
  for (const fs::path& release : kReleases)
    fs::copy(release / "inputs", path("."), fs::copy_options::recursive);
  for (const Json& pinned : Json::parse(read(GetParam()))) {
    SCOPED_TRACE(pinned["words"].dump());
    const RunResult result = tempter(pinned["words"].get<std::vector<std::string>>());
    ASSERT_EQ(result.code, pinned["status"]) << result.output << result.errors;
    Json actual{{"output", result.output}, {"output_hash", content_hash(result.output)}};
    if (pinned.contains("json")) actual["json"] = Json::parse(result.output);
    for (const char* part : {"output", "output_hash", "json"}) {
      if (!pinned.contains(part)) continue;
      EXPECT_THAT(departures(pinned[part], actual[part], part), IsEmpty());
    }
    for (const Json& file : pinned.value("writes", Json::array()))
      EXPECT_NE(read(file.get<std::string>()), "");
    const Json starts = pinned.value("starts", Json::object());
    for (const auto& [file, text] : starts.items())
      EXPECT_THAT(read(file), StartsWith(text.get<std::string>()));
  }
}

INSTANTIATE_TEST_SUITE_P(Release1, ReleasedRuns, testing::ValuesIn(recorded_runs()),
                         [](const auto& run) { return run.param.stem().string(); });

}  // namespace
}  // namespace tempter
