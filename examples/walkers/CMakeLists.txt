tenet_add_library(walkers_rules SOURCE walkers.tenet)

add_executable(walkers main.c canvas.c)
target_link_libraries(walkers PRIVATE walkers_rules)

find_package(SDL2 QUIET)
if(TARGET SDL2::SDL2)
    target_sources(walkers PRIVATE window.c)
    target_compile_definitions(walkers PRIVATE HAVE_WINDOW)
    target_link_libraries(walkers PRIVATE SDL2::SDL2)
endif()
