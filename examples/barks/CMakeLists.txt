tenet_add_library(barks_rules SOURCE harbour.tenet)

add_executable(barks main.c)
target_link_libraries(barks PRIVATE barks_rules)
