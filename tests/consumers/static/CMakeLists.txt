cmake_minimum_required(VERSION 3.16)
project(consumer C CXX)

find_package(axial 0.1 REQUIRED)

add_executable(example example.c)
target_link_libraries(example PRIVATE axial::axial)

add_executable(cumsum cumsum.cc)
target_link_libraries(cumsum PRIVATE axial::axial)

add_executable(shapes shapes.cc)
target_link_libraries(shapes PRIVATE axial::shape)
