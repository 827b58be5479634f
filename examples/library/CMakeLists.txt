# A project of its own, built against an installed lode.
cmake_minimum_required(VERSION 3.21)
project(lode_examples LANGUAGES C)

find_package(lode 1.0 REQUIRED)

foreach(example three_problems seam progress)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE lode::lode)
endforeach()
