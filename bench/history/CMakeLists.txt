# The top of the page is embedded, so that an installed lode needs nothing beside it.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page_head.html)
file(READ page_head.html digits HEX)
string(REGEX REPLACE ".." "0x\\0," bytes "${digits}")
file(CONFIGURE OUTPUT page_head.h CONTENT "static const char PAGE_HEAD[] = {@bytes@ 0};\n" @ONLY)

lode_layer(lode_history PUBLIC lode_record PRIVATE OpenMP::OpenMP_C)
target_include_directories(lode_history PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
