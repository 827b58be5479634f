# What `cmake --install` puts in place. The tree holds no path to itself, so it may be moved.

include(CMakePackageConfigHelpers)

install(TARGETS lode_program)
install(DIRECTORY bench/report/lode_report DESTINATION ${CMAKE_INSTALL_DATADIR}/lode
        PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs examples results DESTINATION ${CMAKE_INSTALL_DOCDIR}
        USE_SOURCE_PERMISSIONS OPTIONAL PATTERN __pycache__ EXCLUDE)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)

# The library, for CMake and for pkg-config.
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/lode)
install(TARGETS lode_shared lode_static EXPORT lode-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES src/include/lode.h TYPE INCLUDE)
install(EXPORT lode-targets NAMESPACE lode:: DESTINATION ${package_dir})
write_basic_package_version_file(lode-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES src/package/lode-config.cmake ${PROJECT_BINARY_DIR}/lode-config-version.cmake
        DESTINATION ${package_dir})

file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN LODE_LINK_FLAGS " " private_libraries)
configure_file(src/package/lode.pc.in lode.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lode.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# lode writes its own man page and completion, so a cross build needs an emulator to have them.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_custom_command(OUTPUT lode.1 lode.bash
    COMMAND lode_program manual man lode.1
    COMMAND lode_program manual bash lode.bash
    DEPENDS lode_program
    COMMENT "Writing the man page and the bash completion" VERBATIM)
  add_custom_target(lode_manual ALL DEPENDS lode.1 lode.bash)
  install(FILES ${PROJECT_BINARY_DIR}/lode.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/lode.bash RENAME lode
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()
