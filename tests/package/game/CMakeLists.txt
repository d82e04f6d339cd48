# A game that uses every part of the package. Each test writes the tenet.cmake that brings Tenet in.
cmake_minimum_required(VERSION 3.20)
project(game LANGUAGES CXX)
enable_testing()

set(watched CMAKE_BUILD_TYPE CMAKE_CXX_FLAGS CMAKE_C_STANDARD CMAKE_PROJECT_VERSION CMAKE_EXPORT_COMPILE_COMMANDS)
foreach(variable IN LISTS watched)
    set(old_${variable} "${${variable}}")
endforeach()
include(tenet.cmake)
foreach(variable IN LISTS watched)
    if(NOT "${${variable}}" STREQUAL "${old_${variable}}")
        message(FATAL_ERROR "Tenet changed ${variable}")
    endif()
endforeach()

tenet_add_library(rules ${WAY} SOURCE game.tenet NAME named SHARDS 2 IMPORT_DIRS "mes règles")
tenet_add_library(dice ${DICE_KIND} SOURCE dice.tenet OPTIONS --strip-names $<$<CONFIG:Release>:--no-line>)
add_executable(game main.cpp)
target_link_libraries(game PRIVATE rules dice)

tenet_add_test(rules_test ${WAY} SOURCE game.tenet IMPORT_DIRS "mes règles")
tenet_add_test(dice_test ${WAY} SOURCE dice.tenet HOST_SOURCES loaded_dice.c)
