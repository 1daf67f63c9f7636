# The libFuzzer targets. A compiler without libFuzzer builds them with a main that only replays.
file(GLOB instrumented_sources CONFIGURE_DEPENDS
     solvers/*.cpp solvers/faults/*.cpp oracle/*.cpp oracle/text/*.cpp fuzz/generate/*.cpp
     base/encoding.cpp base/file_names.cpp base/line_reader.cpp base/descriptor.cpp base/interrupt.cpp fuzz/parser_check.cpp
     fuzz/targets/target_support.cpp)
add_library(instrumented STATIC ${instrumented_sources})
target_link_libraries(instrumented PUBLIC fmt::fmt ${UTF8PROC})
target_compile_options(instrumented PUBLIC -O2 -g1 -fno-omit-frame-pointer ${SANITIZERS})
target_link_options(instrumented PUBLIC ${SANITIZERS})

add_library(fuzzer_main INTERFACE)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  # Tracing comparisons halves the speed, and the custom mutator has no use for their operands.
  target_compile_options(instrumented PUBLIC -fsanitize=fuzzer-no-link
                         -fno-sanitize-coverage=trace-cmp,stack-depth)
  target_link_options(fuzzer_main INTERFACE -fsanitize=fuzzer)
  set(HAS_LIBFUZZER ON)
else()
  target_compile_options(instrumented PUBLIC -O1)
  target_sources(fuzzer_main INTERFACE ${PROJECT_SOURCE_DIR}/fuzz/targets/replay_main.cpp)
  set(HAS_LIBFUZZER OFF)
endif()

if(TEMPTER_COVERAGE)
  target_compile_options(instrumented PUBLIC -fprofile-instr-generate -fcoverage-mapping)
  target_link_options(instrumented PUBLIC -fprofile-instr-generate)
endif()

foreach(name solvers parser)
  add_executable(tempter-fuzz-${name} fuzz/targets/${name}_target.cpp)
  target_link_libraries(tempter-fuzz-${name} PRIVATE instrumented fuzzer_main)
  list(APPEND FUZZ_TARGETS tempter-fuzz-${name})
endforeach()

target_compile_definitions(fuzz PUBLIC TEMPTER_HAS_LIBFUZZER=$<IF:$<BOOL:${HAS_LIBFUZZER}>,true,false>)
