# find_package(lode) gives lode::shared, lode::static, and lode::lode, which is the shared one.
include("${CMAKE_CURRENT_LIST_DIR}/lode-targets.cmake")
if(NOT TARGET lode::lode)
  add_library(lode::lode INTERFACE IMPORTED)
  set_target_properties(lode::lode PROPERTIES INTERFACE_LINK_LIBRARIES lode::shared)
endif()
