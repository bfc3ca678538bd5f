# A user of the installed package. CI copies it out of the checkout, with the guide's program as guide.c.
cmake_minimum_required(VERSION 3.20)
project(EnfiladeTests C CXX)

find_package(Enfilade 0.1 REQUIRED)
set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 11)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Werror -g)

foreach(name tour misuse queries guide)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} Enfilade::shared)
endforeach()
add_executable(threads threads.cpp)
target_link_libraries(threads Enfilade::static)
