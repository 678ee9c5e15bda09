cmake_minimum_required(VERSION 3.20)
project(app LANGUAGES CXX)

find_package(oclpp 0.1 REQUIRED)
add_executable(app main.cpp)
target_link_libraries(app PRIVATE oclpp::oclpp)
oclpp_embed(app kernels/scale.cl INCLUDE_DIRECTORIES kernels/include)
