find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER test_sources EXCLUDE REGEX "/tests/(bench|data)/")
add_executable(tempter-tests ${test_sources})
target_link_libraries(tempter-tests PRIVATE cli prover_values GTest::gmock_main)
target_compile_definitions(tempter-tests PRIVATE TEMPTER_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
# Optimising the tests themselves would triple their build and gain nothing.
target_compile_options(tempter-tests PRIVATE -O0)
add_dependencies(tempter-tests programs)
gtest_discover_tests(tempter-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                     PROPERTIES TIMEOUT 600 ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache)

# These need a browser, sshd or a second build, so `scripts/test --system` runs them apart.
foreach(name page cluster install)
  add_test(NAME System.${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/system/${name}_test.sh $<TARGET_FILE:tempter>)
  set_tests_properties(System.${name} PROPERTIES TIMEOUT 1200)
endforeach()
