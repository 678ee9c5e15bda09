# Meson looks for a project's CMake files at its top, and xxHash keeps them in a folder.
cmake_minimum_required(VERSION 3.13)
project(xxHash_wrap LANGUAGES C)
add_subdirectory(cmake_unofficial)
