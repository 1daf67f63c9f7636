# `cmake --install`, and `cpack` for a Debian package.

# The program writes these from its option table, as it does --help.
set(manual ${PROJECT_BINARY_DIR}/tempter.1)
set(completion ${PROJECT_BINARY_DIR}/completions/tempter)
add_custom_command(OUTPUT ${manual} ${completion} DEPENDS tempter
  COMMAND ${CMAKE_COMMAND} -E make_directory completions
  COMMAND tempter help --as man > ${manual}
  COMMAND tempter help --as bash > ${completion})
add_custom_target(manual ALL DEPENDS ${manual} ${completion})

install(TARGETS tempter)
install(TARGETS ${HELPERS} RUNTIME DESTINATION ${HELPER_FOLDER} ARCHIVE DESTINATION ${HELPER_FOLDER}
        LIBRARY DESTINATION ${HELPER_FOLDER})
install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${completion} DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Tempter project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# g++ builds submissions, and brings gcov, addr2line and its sanitizers.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++")
if(LIBCLANG_HEADERS MATCHES "llvm-([0-9]+)")
  # libclang parses nothing without clang's own stddef.h, and its package does not bring that.
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libclang-common-${CMAKE_MATCH_1}-dev")
endif()
if(PROVER_CLANG MATCHES "llvm-([0-9]+)")
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS
         ", clang-${CMAKE_MATCH_1}, libllvm${CMAKE_MATCH_1} (>= 1:${CMAKE_MATCH_1})")
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  # Its sanitizers call the symbolizer of the same version.
  string(REGEX MATCH "^[0-9]+" clang_major ${CMAKE_CXX_COMPILER_VERSION})
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", llvm-${clang_major}")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3, bash-completion")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "default-jdk-headless, fp-compiler")
include(CPack)
