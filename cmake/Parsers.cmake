# The parser of C and C++. Those of Java and Python are built in as sources.

# Debian keeps each release of libclang in a folder of its own.
list(TRANSFORM CLANG_VERSIONS PREPEND /usr/lib/llvm- OUTPUT_VARIABLE llvm_folders)
find_path(LIBCLANG_HEADERS clang-c/Index.h HINTS ${llvm_folders} PATH_SUFFIXES include REQUIRED)
find_library(LIBCLANG clang HINTS ${LIBCLANG_HEADERS}/../lib REQUIRED)

file(GLOB parser_sources CONFIGURE_DEPENDS judge/languages/c_family/parser/*.cpp)
add_executable(tempter-outline ${parser_sources})
target_include_directories(tempter-outline SYSTEM PRIVATE ${LIBCLANG_HEADERS})
target_link_libraries(tempter-outline PRIVATE ${LIBCLANG})
set_target_properties(tempter-outline PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
