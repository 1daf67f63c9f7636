# The prover of whole programs, a helper that runs in the sandbox.

# It reads the bitcode of one release of LLVM, so the compiler comes from the same folder.
list(TRANSFORM CLANG_VERSIONS PREPEND /usr/lib/llvm- OUTPUT_VARIABLE llvm_folders)
find_path(LLVM_HEADERS llvm-c/Core.h HINTS ${llvm_folders} PATH_SUFFIXES include REQUIRED)
find_program(PROVER_CLANG clang PATHS ${LLVM_HEADERS}/../bin NO_DEFAULT_PATH REQUIRED)
target_compile_definitions(maze PRIVATE TEMPTER_PROVER_CLANG="${PROVER_CLANG}")
find_library(LLVM_LIBRARY LLVM PATHS ${LLVM_HEADERS}/../lib NO_DEFAULT_PATH REQUIRED)
# Static, since the prover spends its time in calls into it.
find_library(BUDDY NAMES libbdd.a bdd REQUIRED)

file(GLOB prover_sources CONFIGURE_DEPENDS judge/maze/proof/engine/*.cpp)
# The values need no LLVM, so the tests can link them.
set(value_sources ${prover_sources})
list(FILTER value_sources INCLUDE REGEX "/(arithmetic|bdd|value).cpp$")
list(REMOVE_ITEM prover_sources ${value_sources})
add_library(prover_values STATIC ${value_sources})
target_link_libraries(prover_values PUBLIC ${BUDDY})
add_executable(tempter-prove ${prover_sources})
target_include_directories(tempter-prove SYSTEM PRIVATE ${LLVM_HEADERS})
target_link_libraries(tempter-prove PRIVATE prover_values ${LLVM_LIBRARY} nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
set_target_properties(tempter-prove PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
list(APPEND JUDGE_HELPERS tempter-prove)
