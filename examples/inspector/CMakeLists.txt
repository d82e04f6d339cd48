tenet_add_library(inspector_rules SOURCE cellar.tenet)

add_executable(inspector main.c commands.c value.c)
target_link_libraries(inspector PRIVATE inspector_rules)
