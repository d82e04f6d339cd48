# The host paces itself with sleep.
if(NOT UNIX OR CMAKE_CROSSCOMPILING)
    return()
endif()

tenet_add_library(companions_rules SOURCE companions.tenet)

add_executable(companions main.c ../reload/watch.c)
target_link_libraries(companions PRIVATE companions_rules)
