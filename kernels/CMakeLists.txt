add_library(lode_kernels INTERFACE)
target_include_directories(lode_kernels INTERFACE . ${PROJECT_SOURCE_DIR}/src/include)
