# Builds the files that match the patterns into `target`; its code reads them by
# TARGET_files(), which embedded/TARGET.h declares.
function(embed_files target)
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${ARGN})
  list(SORT paths)
  set(entries "")
  foreach(path IN LISTS paths)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} hex HEX)
    string(LENGTH "${hex}" digits)
    math(EXPR size "${digits} / 2")
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    string(APPEND entries "    {\"${path}\", {\"${escaped}\", ${size}}},\n")
  endforeach()
  set(source ${PROJECT_BINARY_DIR}/embedded/${target}.cpp)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${target}.h @ONLY CONTENT [[
#pragma once

#include "base/resources.h"

namespace tempter {
Resources @target@_files();
}
]])
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "embedded/@target@.h"

tempter::Resources tempter::@target@_files() {
  static constexpr Resource kFiles[] = {
@entries@  };
  return Resources(kFiles);
}
]])
  target_include_directories(${target} PUBLIC ${PROJECT_BINARY_DIR})
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                              COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
