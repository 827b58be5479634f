add_library(lode_platform_objects OBJECT affinity.c cpu.c placement.c resources.c topology.c)
target_include_directories(lode_platform_objects PUBLIC .)
target_link_libraries(lode_platform_objects
                      PUBLIC lode_kernels PkgConfig::HWLOC OpenMP::OpenMP_C Threads::Threads)
set_property(GLOBAL APPEND PROPERTY LODE_LIBRARY_OBJECTS lode_platform_objects)

add_library(lode_platform STATIC EXCLUDE_FROM_ALL)
target_link_libraries(lode_platform PUBLIC lode_platform_objects)
