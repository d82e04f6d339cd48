# The lexer and the parser, generated into the build folder.
add_custom_command(
    OUTPUT lexer.c
    COMMAND "${RE2C_EXECUTABLE}" -W --no-generation-date --no-version -o lexer.c "${CMAKE_CURRENT_SOURCE_DIR}/lexer.re"
    DEPENDS lexer.re
    COMMENT "Generating the lexer"
    VERBATIM)

# lemon fails on a conflict. It leaves an unchanged header's time alone, so the header is no output.
add_custom_command(
    OUTPUT parser.c
    BYPRODUCTS parser.h
    COMMAND "${LEMON_EXECUTABLE}" -q "-T${LEMON_TEMPLATE}" -d. "${CMAKE_CURRENT_SOURCE_DIR}/parser.y"
    DEPENDS parser.y
    COMMENT "Generating the parser"
    VERBATIM)

add_library(tenet_grammar OBJECT "${CMAKE_CURRENT_BINARY_DIR}/lexer.c" "${CMAKE_CURRENT_BINARY_DIR}/parser.c")
target_include_directories(tenet_grammar PRIVATE ../compiler .)
target_compile_features(tenet_grammar PRIVATE c_std_11)

# lemon's template has parameters and variables that only some grammars use.
if(NOT MSVC)
    set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/parser.c" PROPERTIES COMPILE_OPTIONS
        "-Wno-unused-parameter;-Wno-unused-variable;-Wno-missing-prototypes;-Wno-conversion")
endif()
