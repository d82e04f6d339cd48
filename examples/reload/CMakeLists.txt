# The host uses dlopen, and runs this build again.
if(NOT UNIX OR CMAKE_CROSSCOMPILING)
    return()
endif()

tenet_add_library(reload_rules SHARED SOURCE lighthouse.tenet)

# It takes only the runtime's header, and links to nothing of Tenet's: each build of the rules brings its own runtime.
add_executable(reload main.c game.c)
add_dependencies(reload reload_rules)
target_include_directories(reload PRIVATE "$<TARGET_PROPERTY:Tenet::runtime,INTERFACE_INCLUDE_DIRECTORIES>")
target_link_libraries(reload PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(reload PRIVATE
    "RULES_SOURCE=\"${CMAKE_CURRENT_SOURCE_DIR}/lighthouse.tenet\""
    "RULES_LIBRARY=\"$<TARGET_FILE:reload_rules>\""
    "CMAKE_PROGRAM=\"${CMAKE_COMMAND}\""
    "BUILD_FOLDER=\"${CMAKE_BINARY_DIR}\""
    "BUILD_CONFIGURATION=\"$<CONFIG>\"")
