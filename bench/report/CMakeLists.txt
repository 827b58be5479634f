lode_layer(lode_report PUBLIC lode_record)

# Where `lode report` finds its scripts: from the installed program, or else in the source tree.
include(GNUInstallDirs)
file(RELATIVE_PATH report_from_program ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_DATADIR}/lode/lode_report)
set_property(SOURCE page.c PROPERTY COMPILE_DEFINITIONS REPORT_FROM_PROGRAM="${report_from_program}"
             REPORT_IN_SOURCE="${CMAKE_CURRENT_SOURCE_DIR}/lode_report")
