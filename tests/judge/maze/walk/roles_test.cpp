#include "judge/maze/roles/roles.h"

#include "base/scan.h"
#include "judge/maze/walk/probes.h"
#include "oracle/reference.h"
#include "tests/support/traced_program.h"

namespace tempter {
namespace {

using testing::IsSupersetOf;

/// Such as "x=row+1" and "grid=map[][]".
std::vector<std::string> role_words(const Roles& roles) {
  constexpr std::array kNames{
      "n", "m",   "T",   "walls", "open", "S.row", "S.col",     "S",        "D.row",    "D.col",
      "D", "row", "col", "cell",  "step", "left",  "open-left", "next.row", "next.col", "next"};
  std::vector<std::string> words;
  words.reserve(roles.numbers.size());
  for (const Role& role : roles.numbers) {
    words.push_back(fmt::format("{}={}{}", role.slot->text(),
                                kNames.at(static_cast<std::size_t>(role.quantity)),
                                role.offset == 0 ? "" : fmt::format("{:+}", role.offset)));
  }
  if (roles.grid)
    words.push_back(fmt::format("grid={}+{}", roles.grid->array->pattern, roles.grid->origin.row));
  if (roles.marks)
    words.push_back(fmt::format("marks={}:{}", roles.marks->array->pattern, roles.marks->marked));
  if (roles.flag) words.push_back("flag=" + roles.flag->slot->text());
  if (roles.search != nullptr) words.push_back("search=" + roles.search->text);
  if (roles.case_loop != nullptr) words.push_back(fmt::format("loop={}", roles.case_loop->line));
  if (roles.searches_from_door) words.emplace_back("from-door");
  return words;
}

std::vector<std::string> roles_in_style(const std::string& file, std::string_view from = "",
                                        std::string_view to = "") {
  std::string source = read_file(source_path("corpus/styles/" + file));
  if (!from.empty()) replace_all(source, from, to);
  return role_words(find_roles(*TracedProgram(file, source).tracer));
}

TEST(Roles, FiveProbesHaveAPathAndThreeHaveNone) {
  std::vector<bool> answers;
  for (const Maze& maze : probe_mazes()) answers.push_back(reference().confirmed(maze));
  EXPECT_THAT(answers, ElementsAre(true, true, true, true, true, false, false, false));
}

TEST(Roles, AreFoundInEveryStyle) {
  const std::vector<std::pair<std::string, std::string_view>> expected{
      {"border_of_walls.c",
       "x=row+1 y=col+1 time=step n=n m=m t=T endx=D.row+1 endy=D.col+1 x=S.row+1 y=S.col+1 "
       "sum=open grid=map[][]+1 marks=map[][]:0 flag=flag search=find loop=47"},
      {"global_counter.c",
       "i=row j=col passed=step ni=next.row nj=next.col row=n col=m seconds=T si=S.row sj=S.col "
       "di=D.row dj=D.col dots=open-2 grid=room[][]+0 marks=mark[][]:1 search=try_from loop=36"},
      {"bit_mask.cpp", "at=cell step=step n=n m=m t=T target=D source=S search=reach loop=24"},
      {"struct_countdown.cpp",
       "p.r=row p.c=col left=left q.r=next.row q.c=next.col rows=n cols=m dog.c=S.col dog.r=S.row "
       "door.c=D.col door.r=D.row b.c=D.col b.r=D.row T=T blocks=open grid=maze[][]+0 "
       "marks=used[][]:1 search=go loop=47"},
      {"class_with_vectors.cpp",
       "row=row col=col steps=step from.first=D.row from.second=D.col limit=T goal.first=S.row "
       "goal.second=S.col open=open n=n m=m t=T grid=grid[][]+0 marks=seen[][]:1 search=search "
       "loop=78 from-door"},
      {"global_lists.py",
       "x=row y=col step=step nx=next.row ny=next.col n=n m=m t=T wall=walls sx=S.row sy=S.col "
       "ex=D.row ey=D.col grid=maze[][]+0 marks=vis[][]:1 flag=flag search=dfs loop=28"}};
  for (const auto& [file, words] : expected) {
    EXPECT_EQ(fmt::format("{}", fmt::join(roles_in_style(file), " ")), words);
  }
}

TEST(Roles, ComeFromValuesAndNotFromNames) {
  EXPECT_THAT(roles_in_style("global_lists.py", "ex, ey = i, j", "ey, ex = i, j"),
              IsSupersetOf({"ex=D.col", "ey=D.row"}));
  EXPECT_THAT(roles_in_style("global_lists.py", "wall += 1", "wall += 2"),
              Not(testing::Contains(StartsWith("wall="))));
}

TEST(Roles, AreFoundInAProgramThatCrashes) {
  EXPECT_THAT(roles_in_style("global_lists.py", "nx >= n or", ""),
              IsSupersetOf({"x=row", "step=step", "n=n", "marks=vis[][]:1"}));
}

}  // namespace
}  // namespace tempter
