# The benchmarks beside other libraries: a project of its own, which world_bench.py builds. Each way of using each
# library is one program in sides/PART/, for each of PARTS. Tenet's runtime is built here too, so that it has the same
# flags as its peers.
cmake_minimum_required(VERSION 3.20...3.25)
project(TenetBench LANGUAGES C)

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)
add_compile_options(-ffp-contract=off)

set(PARTS world churn CACHE STRING "Which of world, churn and relations to build")

add_subdirectory(../.. tenet)
set(games "")
foreach(source IN ITEMS world/arena churn/plain churn/joined churn/hosted relations/ties)
    cmake_path(GET source PARENT_PATH part)
    cmake_path(GET source FILENAME game)
    if(part IN_LIST PARTS)
        tenet_add_library(${game} SOURCE ${source}.tenet)
        list(APPEND games ${game})
    endif()
endforeach()

set(sides "")
function(add_side name source libraries)
    foreach(part IN LISTS PARTS)
        add_executable(${part}-${name} ${part}/main.c ${part}/${source} counted.c)
        set_target_properties(${part}-${name} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY sides/${part})
        target_link_libraries(${part}-${name} PRIVATE ${libraries})
        target_compile_definitions(${part}-${name} PRIVATE _POSIX_C_SOURCE=200809L ${ARGN})
        target_compile_options(${part}-${name} PRIVATE -Wall -Wextra)
    endforeach()
    set(sides "${sides}${name}\n" PARENT_SCOPE)
endfunction()

add_side(Tenet tenet_side.c "${games}")

find_package(EnTT CONFIG QUIET)
if(PARTS STREQUAL "relations")
    # EnTT has none.
elseif(EnTT_FOUND)
    message(STATUS "Peer: EnTT ${EnTT_VERSION}")
    enable_language(CXX)
    add_side(EnTT-view entt_side.cpp EnTT::EnTT ENTT_NO_MIXIN)
    add_side(EnTT-group entt_side.cpp EnTT::EnTT)
else()
    message(STATUS "Peer: EnTT is skipped, because it was not found. Add where it is installed to CMAKE_PREFIX_PATH.")
endif()

find_package(flecs CONFIG QUIET)
if(TARGET flecs::flecs_static)
    # Its package states no version.
    get_target_property(flecs_include flecs::flecs_static INTERFACE_INCLUDE_DIRECTORIES)
    file(STRINGS "${flecs_include}/flecs.h" lines REGEX "^#define FLECS_VERSION_(MAJOR|MINOR|PATCH) ")
    string(REGEX REPLACE ".*MAJOR +([0-9]+).*MINOR +([0-9]+).*PATCH +([0-9]+).*" "\\1.\\2.\\3" flecs_version "${lines}")
    message(STATUS "Peer: flecs ${flecs_version}")
    add_side(flecs-tables flecs_side.c flecs::flecs_static)
    add_side(flecs-sparse flecs_side.c flecs::flecs_static DONT_FRAGMENT)
else()
    message(STATUS "Peer: flecs is skipped, because its static library was not found. "
        "Add where it is installed to CMAKE_PREFIX_PATH.")
endif()

file(WRITE "${PROJECT_BINARY_DIR}/sides.txt" "${sides}")
