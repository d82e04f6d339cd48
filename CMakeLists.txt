cmake_minimum_required(VERSION 3.20...3.25)

# The runtime's header is the one place that states the version.
file(STRINGS runtime/include/tenet/tenet.h version_lines REGEX "^#define TN_VERSION_(MAJOR|MINOR|PATCH) ")
string(REGEX REPLACE ".*MAJOR +([0-9]+).*MINOR +([0-9]+).*PATCH +([0-9]+).*" "\\1.\\2.\\3" version "${version_lines}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS runtime/include/tenet/tenet.h)

# In a subproject, a VERSION would become that of a parent that has none.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}" is_top_level)
if(is_top_level)
    project(Tenet VERSION ${version} LANGUAGES C DESCRIPTION "Compiles components and rules to C")
else()
    project(Tenet LANGUAGES C)
endif()

set(TENET_EXECUTABLE "${TENET_EXECUTABLE}" CACHE FILEPATH "A Tenet compiler to use, so that only the runtime is built")
set(is_whole_build OFF)
if(is_top_level AND NOT TENET_EXECUTABLE AND NOT CMAKE_CROSSCOMPILING)
    set(is_whole_build ON)
endif()
option(TENET_BUILD_TESTS "Build the tests, which need cmocka and Python" ${is_whole_build})
# CTest's own switch, which packagers pass to every project.
if(DEFINED BUILD_TESTING AND NOT BUILD_TESTING)
    set(TENET_BUILD_TESTS OFF)
endif()
option(TENET_BUILD_EXAMPLES "Build the examples" ${is_whole_build})
option(TENET_INSTALL "Add Tenet's install rules" ${is_top_level})
option(TENET_SANITIZE "Build all but the shared library with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(TENET_FUZZ "Build the fuzzers, which need clang and TENET_SANITIZE" OFF)
option(TENET_STRICT "Turn on strict warnings, as errors" OFF)

if(is_top_level)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
    endif()
    string(REPLACE "-O3" "-O2" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)

if(TENET_SANITIZE)
    set(TENET_SANITIZER_FLAGS -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    add_compile_options(${TENET_SANITIZER_FLAGS} -fno-omit-frame-pointer)
    add_link_options(${TENET_SANITIZER_FLAGS})
endif()
if(TENET_FUZZ)
    # The stack's depth varies with where it starts, so it must not steer a seeded run.
    add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-coverage=stack-depth)
    add_compile_definitions(TENET_FUZZ)
endif()

# `tenet test` and the pkg-config file link programs to the runtime, which needs the sanitizers if it was built with them.
list(JOIN TENET_SANITIZER_FLAGS " " runtime_link_flags)

# The folder that gets bin/, include/ and lib/.
get_property(is_multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
set(build_prefix "${PROJECT_BINARY_DIR}$<${is_multi_config}:/$<CONFIG>>")

include(compiler/cmake/Helpers.cmake)
include(compiler/cmake/TenetFunctions.cmake)

add_subdirectory(runtime)
if(TENET_EXECUTABLE)
    _tenet_import_compiler("${TENET_EXECUTABLE}")
elseif(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR AND NOT is_top_level)
    message(FATAL_ERROR "When cross-compiling, set TENET_EXECUTABLE to a `tenet` that runs on this machine.")
else()
    add_subdirectory(grammar)
    add_subdirectory(compiler)
    # UBSan's messages are 15 MB of data, which would triple the time of each short run of `tenet`.
    if(TENET_SANITIZE)
        set_property(TARGET tenet tenet_compiler tenet_grammar tenet_server APPEND
            PROPERTY COMPILE_OPTIONS -fsanitize-undefined-trap-on-error)
    endif()
endif()

if(TENET_INSTALL)
    include(compiler/cmake/Install.cmake)
    if(is_top_level)
        include(compiler/cmake/Archives.cmake)
    endif()
endif()
if(TENET_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(TENET_BUILD_TESTS OR TENET_FUZZ)
    add_subdirectory(tests/fuzz)
endif()
if(TENET_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()
