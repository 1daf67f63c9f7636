find_package(benchmark REQUIRED)

file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
add_executable(tempter-bench ${bench_sources})
target_link_libraries(tempter-bench PRIVATE cli benchmark::benchmark)
target_compile_definitions(tempter-bench PRIVATE TEMPTER_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
add_dependencies(tempter-bench programs)
