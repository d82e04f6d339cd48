# For Tenet's own build.

# Finds `name` as find_program, find_file, find_path or find_library would, or stops and says what to install.
function(tenet_require variable kind name packages)
    cmake_language(CALL find_${kind} ${variable} NAMES ${name} ${ARGN})
    if(NOT ${variable} OR NOT EXISTS "${${variable}}")
        unset(${variable} CACHE)
        message(FATAL_ERROR "${name} was not found. Install the package ${packages}.")
    endif()
endfunction()

# For written code only: what re2c and lemon generate is not ours to keep clean.
function(tenet_set_warnings target)
    if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
        return()
    endif()
    target_compile_options(${target} PRIVATE -Wall -Wextra)
    if(TENET_STRICT)
        target_compile_options(${target} PRIVATE -Wpedantic -Wshadow -Wconversion -Wcast-qual -Wvla -Werror
            "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
        # MinGW's own `isnan` and `isfinite` would trip it.
        target_compile_options(${target} PRIVATE "$<$<BOOL:${MINGW}>:-Wno-float-conversion>")
    endif()
endfunction()

# A sanitizer must be in a process from its start, so no other language could load a library that needs one.
function(tenet_drop_sanitizers target)
    foreach(property COMPILE_OPTIONS LINK_OPTIONS)
        get_property(options TARGET ${target} PROPERTY ${property})
        list(FILTER options EXCLUDE REGEX "^-f(no-)?sanitize")
        set_property(TARGET ${target} PROPERTY ${property} "${options}")
    endforeach()
endfunction()
