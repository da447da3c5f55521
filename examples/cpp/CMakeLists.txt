cmake_minimum_required(VERSION 3.25)
project(resemble LANGUAGES CXX)

find_package(ludovec REQUIRED)
add_executable(resemble main.cpp)
target_link_libraries(resemble PRIVATE ludovec::ludovec)
