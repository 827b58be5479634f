# The commit is looked up at every build; the header is touched only when it changes.
add_custom_target(lode_commit
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}
          -DHEADER=${CMAKE_CURRENT_BINARY_DIR}/commit.h -P ${CMAKE_CURRENT_SOURCE_DIR}/commit.cmake
  BYPRODUCTS commit.h VERBATIM)

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(STRIP "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}}" flags)
file(CONFIGURE OUTPUT build_facts.h CONTENT [[
#define BUILD_COMPILER "@CMAKE_C_COMPILER_ID@ @CMAKE_C_COMPILER_VERSION@"
#define BUILD_TYPE "@CMAKE_BUILD_TYPE@"
#define BUILD_FLAGS "@flags@"
#define BUILD_SANITIZERS "@LODE_SANITIZE@"
]] @ONLY ESCAPE_QUOTES)

lode_layer(lode_record PUBLIC lode_model PkgConfig::JANSSON PRIVATE ${CMAKE_DL_LIBS})
target_include_directories(lode_record PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(lode_record lode_commit)
