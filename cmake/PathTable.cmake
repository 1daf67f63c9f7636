# The prover's table, written by a small program and built into the oracle.
add_executable(tempter-table-writer oracle/prove/table_writer/main.cpp oracle/prove/path_table.cpp
               oracle/geometry.cpp)
# In every kind of build: it runs for two seconds so, and ten times as long unoptimised.
target_compile_options(tempter-table-writer PRIVATE -O2)
set(path_table ${PROJECT_BINARY_DIR}/embedded/path_table.cpp)
add_custom_command(OUTPUT ${path_table} COMMAND tempter-table-writer ${path_table}
                   DEPENDS tempter-table-writer VERBATIM)
# A library of its own, so that no other file waits for it.
add_library(path_table STATIC ${path_table})
target_compile_options(path_table PRIVATE -Wno-overlength-strings)
target_link_libraries(oracle PUBLIC path_table)
# Outside a batch, as the other generated sources are, so that the linter leaves it alone.
set_target_properties(path_table PROPERTIES UNITY_BUILD OFF)
