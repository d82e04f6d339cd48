# The lexers and the parser. A source archive has their C already; otherwise it is generated into the build folder.
set(generated "${CMAKE_CURRENT_SOURCE_DIR}/generated")
if(NOT EXISTS "${generated}")
    set(generated "${CMAKE_CURRENT_BINARY_DIR}")
    tenet_require(RE2C_EXECUTABLE PROGRAM re2c "re2c")
    tenet_require(LEMON_EXECUTABLE PROGRAM lemon "lemon")
    get_filename_component(lemon_folder "${LEMON_EXECUTABLE}" DIRECTORY)
    tenet_require(LEMON_TEMPLATE FILE lempar.c "lemon" NO_CMAKE_FIND_ROOT_PATH
        HINTS "${lemon_folder}/../share/lemon" "${lemon_folder}" PATHS /usr/share/lemon)

    foreach(lexer lexer po)
        add_custom_command(
            OUTPUT ${lexer}.c
            COMMAND "${RE2C_EXECUTABLE}" -W --no-generation-date --no-version -o ${lexer}.c
                "${CMAKE_CURRENT_SOURCE_DIR}/${lexer}.re"
            DEPENDS ${lexer}.re
            COMMENT "Generating ${lexer}.c"
            VERBATIM)
    endforeach()

    # lemon fails on a conflict. It leaves an unchanged header's time alone, so the header is no output.
    add_custom_command(
        OUTPUT parser.c
        BYPRODUCTS parser.h
        COMMAND "${LEMON_EXECUTABLE}" -q "-T${LEMON_TEMPLATE}" -d. "${CMAKE_CURRENT_SOURCE_DIR}/parser.y"
        DEPENDS parser.y
        COMMENT "Generating the parser"
        VERBATIM)
endif()

add_library(tenet_grammar OBJECT "${generated}/lexer.c" "${generated}/po.c" "${generated}/parser.c")
target_include_directories(tenet_grammar PRIVATE ../compiler .)
_tenet_compile_as_c(tenet_grammar)

# lemon's template has parameters and variables that only some grammars use.
if(NOT MSVC)
    set_source_files_properties("${generated}/parser.c" PROPERTIES COMPILE_OPTIONS
        "-Wno-unused-parameter;-Wno-unused-variable;-Wno-missing-prototypes;-Wno-conversion")
endif()
