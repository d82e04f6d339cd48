tenet_add_library(combat_rules SOURCE combat.tenet)

add_executable(combat main.c)
target_link_libraries(combat PRIVATE combat_rules)
