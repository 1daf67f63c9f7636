cmake_minimum_required(VERSION 3.25)

file(STRINGS cmake/clang_versions.txt CLANG_VERSIONS REGEX "^[0-9]+$")
# Only clang has libFuzzer, so prefer it unless a compiler was chosen.
if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  list(TRANSFORM CLANG_VERSIONS PREPEND clang++- OUTPUT_VARIABLE clang_names)
  find_program(TEMPTER_CLANG NAMES ${clang_names})
  if(TEMPTER_CLANG)
    set(CMAKE_CXX_COMPILER ${TEMPTER_CLANG} CACHE FILEPATH "The C++ compiler")
  endif()
endif()
set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type")
# Without NDEBUG: a broken invariant must stop Tempter before it gives a wrong verdict.
set(CMAKE_CXX_FLAGS_RELEASE -O2 CACHE STRING "The flags of a release build")
# Parsing the standard headers once for several files cuts the build to a third.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile files in batches")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 28 CACHE STRING "Files in a batch")

project(tempter VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "Differential fuzzer and verifier for the judge problem Tempter of the Bone")

option(TEMPTER_TESTS "Build the tests" OFF)
option(TEMPTER_BENCHMARKS "Build the benchmarks" OFF)
option(TEMPTER_SANITIZE "Build everything with ASan and UBSan" OFF)
option(TEMPTER_COVERAGE "Build the fuzz targets for source coverage" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
include(GNUInstallDirs)
include(cmake/Embed.cmake)

find_package(Boost REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(seccomp REQUIRED libseccomp)
pkg_check_modules(archive REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(uchardet REQUIRED IMPORTED_TARGET uchardet)
pkg_check_modules(xxhash REQUIRED libxxhash)
pkg_check_modules(gmp REQUIRED IMPORTED_TARGET gmp)
# Static where it can be: each shared library adds to the start of every command and fuzz target.
find_library(UTF8PROC NAMES libutf8proc.a utf8proc REQUIRED)
find_library(YAML_CPP NAMES libyaml-cpp.a yaml-cpp REQUIRED)

include_directories(${PROJECT_SOURCE_DIR})
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers
                    -ffile-prefix-map=${PROJECT_SOURCE_DIR}/= -ffile-prefix-map=${PROJECT_BINARY_DIR}=.)
# A new warning of a compiler that Tempter was never tested with must not stop a user's build.
list(GET CLANG_VERSIONS 0 tested_clang)
if("${CMAKE_CXX_COMPILER_ID}-${CMAKE_CXX_COMPILER_VERSION}" MATCHES "^(Clang-${tested_clang}|GNU-12)\\.")
  add_compile_options(-Werror)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # gcc 12 raises these falsely inside std::string and std::optional.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized -Wno-stringop-overread)
endif()
set(SANITIZERS -fsanitize=address,undefined -fno-sanitize-recover=all)
set(HELPER_FOLDER ${CMAKE_INSTALL_LIBEXECDIR}/tempter)

# A layer, or a room of judge/, is a library of the sources in its folder, so a new file needs no entry
# here. It links only what lies below it. The folders in HELPER_SOURCES belong to programs of their own.
set(HELPER_SOURCES "/(engine|launcher|parser|runtime|table_writer|targets)/|^cli/main.cpp$")
function(add_layer folder)
  cmake_path(GET folder FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX ${HELPER_SOURCES})
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
  if(TEMPTER_SANITIZE)
    target_compile_options(${name} PUBLIC ${SANITIZERS})
    target_link_options(${name} PUBLIC ${SANITIZERS})
    # These mostly wait for other programs, and g++ takes minutes to optimise instrumented code.
    if(folder MATCHES "^(judge/|cli)")
      target_compile_options(${name} PRIVATE -O0)
    endif()
  endif()
endfunction()

add_layer(base fmt::fmt Threads::Threads nlohmann_json::nlohmann_json ${UTF8PROC})
file(RELATIVE_PATH helpers_from_bin /${CMAKE_INSTALL_BINDIR} /${HELPER_FOLDER})
target_compile_definitions(base PRIVATE TEMPTER_HELPERS_FROM_BIN="${helpers_from_bin}")

# The wing that knows mazes.
add_layer(solvers)
# In one batch, a solver could call another's helper unseen.
file(GLOB solver_sources CONFIGURE_DEPENDS solvers/*.cpp)
set_source_files_properties(${solver_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_layer(oracle solvers base)
include(cmake/PathTable.cmake)
add_layer(fuzz oracle rapidcheck)
embed_files(fuzz corpus/seeds/* corpus/regressions/* corpus/slowest/*)

# The wing that knows programs.
add_layer(judge/intake base PkgConfig::archive PkgConfig::uchardet)
add_layer(judge/languages intake)
embed_files(languages judge/languages/*/shims/* judge/languages/*/runtime/*)
add_layer(judge/run languages)
add_layer(judge/search run)
add_layer(judge/explain search)
include(cmake/Parsers.cmake)
add_layer(judge/custom explain PkgConfig::gmp pugixml::pugixml ${YAML_CPP})
add_layer(judge/maze explain fuzz)
embed_files(maze corpus/package/* corpus/submissions/accepted.cpp
            corpus/submissions/count_cut_too_eager.cpp corpus/submissions/shortest_path_parity.cpp
            corpus/submissions/no_parity_cut.cpp)
add_layer(judge/tasks maze custom)

add_layer(cli tasks pugixml::pugixml Boost::program_options)
embed_files(cli cli/report/page/*.html cli/report/page/*.css cli/report/page/*.js)
target_compile_definitions(cli PRIVATE TEMPTER_VERSION="${PROJECT_VERSION}")

add_executable(tempter cli/main.cpp)
target_link_libraries(tempter PRIVATE cli)

# Static and never sanitized: every run of a program pays for its start, and is charged its memory.
file(GLOB launcher_sources CONFIGURE_DEPENDS base/process/launcher/*.cpp)
add_executable(tempter-launch ${launcher_sources})
target_link_libraries(tempter-launch PRIVATE -static ${seccomp_STATIC_LDFLAGS})
target_include_directories(tempter-launch PRIVATE ${seccomp_INCLUDE_DIRS})

# Linked into C programs too, so it must need nothing of the C++ library.
add_library(tempter-fork-server STATIC judge/run/fork_server/runtime/server.cpp)
add_library(tempter-preload MODULE judge/run/fork_server/runtime/server.cpp)
target_compile_definitions(tempter-preload PRIVATE TEMPTER_PRELOADED)
target_link_options(tempter-preload PRIVATE LINKER:--as-needed)
foreach(library tempter-fork-server tempter-preload)
  target_compile_options(${library} PRIVATE -O2 -fPIC -fno-exceptions -fno-lto)
endforeach()

include(cmake/FuzzTargets.cmake)
set(JUDGE_HELPERS tempter-launch tempter-outline tempter-fork-server tempter-preload)
include(cmake/Prover.cmake)
set(HELPERS ${JUDGE_HELPERS} ${FUZZ_TARGETS})
add_dependencies(tempter ${JUDGE_HELPERS})
# Only campaigns need the fuzz targets, so someone who checks a program does not wait for them.
add_custom_target(programs DEPENDS tempter ${FUZZ_TARGETS})
include(cmake/Install.cmake)

if(TEMPTER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(TEMPTER_BENCHMARKS)
  add_subdirectory(tests/bench)
endif()
