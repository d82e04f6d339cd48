# NAME makes the mod generate combat.h, so the game's own host builds against it unchanged.
tenet_add_library(combat_mod_rules SOURCE armor.tenet NAME combat)

add_executable(combat_mod ../combat/main.c)
target_link_libraries(combat_mod PRIVATE combat_mod_rules)
