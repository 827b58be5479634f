file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(lode_solve_objects OBJECT ${sources})
target_include_directories(lode_solve_objects PUBLIC . ../include)
target_link_libraries(lode_solve_objects PUBLIC lode_kernels lode_platform_objects)
target_compile_options(lode_solve_objects PRIVATE -falign-functions=64)
set_property(GLOBAL APPEND PROPERTY LODE_LIBRARY_OBJECTS lode_solve_objects)

# The library with its internal headers and symbols, for lode's own programs.
get_property(layers GLOBAL PROPERTY LODE_LIBRARY_OBJECTS)
list(REMOVE_ITEM layers lode_platform_objects)
list(TRANSFORM layers REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
add_library(lode_solve STATIC EXCLUDE_FROM_ALL ${layers})
target_include_directories(lode_solve PUBLIC . ../include)
target_link_libraries(lode_solve PUBLIC lode_kernels lode_platform m)
