# CPack runs this before it packs any archive. To a source archive it adds the top folder's files, and the lexer and
# parser as C, so that building it takes neither re2c nor lemon.

if(CPACK_INSTALL_CMAKE_PROJECTS)
    return()
endif()

foreach(name CMakeLists.txt README.md .clang-format .clang-tidy .flake8 .gitignore)
    file(COPY "${CPACK_TENET_SOURCE_DIR}/${name}" DESTINATION "${CPACK_TEMPORARY_DIRECTORY}")
endforeach()

set(grammar "${CPACK_TEMPORARY_DIRECTORY}/grammar")
if(NOT EXISTS "${grammar}/generated")
    file(MAKE_DIRECTORY "${grammar}/generated")
    foreach(lexer lexer po)
        execute_process(COMMAND "${CPACK_TENET_RE2C}" --no-debug-info --no-generation-date --no-version
            -o generated/${lexer}.c ${lexer}.re WORKING_DIRECTORY "${grammar}" COMMAND_ERROR_IS_FATAL ANY)
    endforeach()
    execute_process(COMMAND "${CPACK_TENET_LEMON}" -q -l "-T${CPACK_TENET_LEMON_TEMPLATE}" -dgenerated parser.y
        WORKING_DIRECTORY "${grammar}" COMMAND_ERROR_IS_FATAL ANY)
endif()
