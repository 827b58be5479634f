# liblode as its users link it: lode::shared, lode::static, and lode::lode for the usual one.
# Both are made of the object libraries listed in the global property LODE_LIBRARY_OBJECTS.

get_property(layers GLOBAL PROPERTY LODE_LIBRARY_OBJECTS)
set(objects)
foreach(layer IN LISTS layers)
  list(APPEND objects $<TARGET_OBJECTS:${layer}>)
  # objcopy cannot hide a symbol in the bytecode that link-time optimisation would leave.
  target_compile_options(${layer} PRIVATE -fno-lto)
endforeach()

add_library(lode_shared SHARED ${objects})
set(export_map ${PROJECT_SOURCE_DIR}/src/package/exports.map)
target_link_options(lode_shared PRIVATE LINKER:--version-script=${export_map})
set_target_properties(lode_shared PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${export_map})

# Hidden visibility means nothing to an archive: an internal name such as isa_widest would clash
# with a user's. So the objects are linked into one, in which every other symbol is made local.
set(merged ${PROJECT_BINARY_DIR}/lode.o)
add_custom_command(OUTPUT ${merged}
  COMMAND ${CMAKE_LINKER} -r -o ${merged} ${objects}
  COMMAND ${CMAKE_OBJCOPY} --localize-hidden --wildcard --keep-global-symbol=lode_* ${merged}
  DEPENDS ${layers} ${objects}
  COMMENT "Hiding the internal symbols of the static liblode"
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(lode_static STATIC ${merged})

foreach(kind shared static)
  set_target_properties(lode_${kind} PROPERTIES OUTPUT_NAME lode EXPORT_NAME ${kind}
                        LINKER_LANGUAGE C)
  target_include_directories(lode_${kind} INTERFACE
                             $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include>)
  add_library(lode::${kind} ALIAS lode_${kind})
endforeach()

# What the static library needs, as plain flags. They name the OpenMP runtime that its objects were
# compiled for, which find_package(OpenMP) under a user's other compiler might not choose.
set(LODE_LINK_FLAGS)
foreach(library IN LISTS OpenMP_C_LIBRARIES HWLOC_LINK_LIBRARIES)
  cmake_path(GET library PARENT_PATH folder)
  if(folder AND NOT folder MATCHES "^(/usr)?/lib(64|/${CMAKE_LIBRARY_ARCHITECTURE})?$")
    list(APPEND LODE_LINK_FLAGS -L${folder})
  endif()
endforeach()
foreach(name IN LISTS OpenMP_C_LIB_NAMES HWLOC_LIBRARIES ITEMS pthread m)
  list(APPEND LODE_LINK_FLAGS -l${name})
endforeach()
list(REMOVE_DUPLICATES LODE_LINK_FLAGS)
target_link_libraries(lode_static INTERFACE ${LODE_LINK_FLAGS})
target_link_libraries(lode_shared PRIVATE PkgConfig::HWLOC OpenMP::OpenMP_C Threads::Threads m)

# Inside another project, BUILD_SHARED_LIBS picks one kind, and the other is built only if linked.
if(PROJECT_IS_TOP_LEVEL)
  add_library(lode::lode ALIAS lode_shared)
elseif(BUILD_SHARED_LIBS)
  add_library(lode::lode ALIAS lode_shared)
  set_target_properties(lode_static PROPERTIES EXCLUDE_FROM_ALL ON)
else()
  add_library(lode::lode ALIAS lode_static)
  set_target_properties(lode_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
