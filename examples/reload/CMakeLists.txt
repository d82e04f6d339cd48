# The host waits for the keyboard with poll.
if(NOT UNIX OR CMAKE_CROSSCOMPILING)
    return()
endif()

tenet_add_library(reload_rules SOURCE lighthouse.tenet)

add_executable(reload main.c watch.c)
target_link_libraries(reload PRIVATE reload_rules)
