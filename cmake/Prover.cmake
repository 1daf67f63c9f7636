# The prover of whole programs, a helper that runs in the sandbox.

# It reads the bitcode of one release of LLVM, so the compiler comes from the same folder.
list(TRANSFORM CLANG_VERSIONS PREPEND /usr/lib/llvm- OUTPUT_VARIABLE llvm_folders)
find_path(LLVM_HEADERS llvm-c/Core.h HINTS ${llvm_folders} PATH_SUFFIXES include REQUIRED)
find_program(PROVER_CLANG clang PATHS ${LLVM_HEADERS}/../bin NO_DEFAULT_PATH REQUIRED)
target_compile_definitions(maze PRIVATE TEMPTER_PROVER_CLANG="${PROVER_CLANG}")
