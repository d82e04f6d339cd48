cmake_minimum_required(VERSION 3.20...3.25)

# The runtime's header is the one place that states the version.
file(STRINGS runtime/include/tenet/tenet.h version_lines REGEX "^#define TN_VERSION_(MAJOR|MINOR|PATCH) ")
string(REGEX REPLACE ".*MAJOR +([0-9]+).*MINOR +([0-9]+).*PATCH +([0-9]+).*" "\\1.\\2.\\3" version "${version_lines}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS runtime/include/tenet/tenet.h)

project(Tenet VERSION ${version} LANGUAGES C DESCRIPTION "Compiles components and rules to C")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(TENET_BUILD_TESTS "Build the tests, which need cmocka and Python" ${is_top_level})
option(TENET_BUILD_EXAMPLES "Build the examples" ${is_top_level})
option(TENET_SANITIZE "Build everything with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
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

include(compiler/cmake/Helpers.cmake)
include(compiler/cmake/TenetAddLibrary.cmake)

tenet_require(RE2C_EXECUTABLE PROGRAM re2c "re2c")
tenet_require(LEMON_EXECUTABLE PROGRAM lemon "lemon")
get_filename_component(lemon_folder "${LEMON_EXECUTABLE}" DIRECTORY)
tenet_require(LEMON_TEMPLATE FILE lempar.c "lemon"
    HINTS "${lemon_folder}/../share/lemon" "${lemon_folder}" PATHS /usr/share/lemon)
set(jansson_packages "libjansson-dev (apt), jansson-devel (dnf), jansson-dev (apk) or jansson")
tenet_require(JANSSON_INCLUDE_DIR PATH jansson.h "${jansson_packages}")
tenet_require(JANSSON_LIBRARY LIBRARY jansson "${jansson_packages}")

add_subdirectory(runtime)
add_subdirectory(grammar)
add_subdirectory(compiler)

if(TENET_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(TENET_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()
