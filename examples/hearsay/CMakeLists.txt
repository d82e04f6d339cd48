tenet_add_library(hearsay_rules SOURCE hearsay.tenet)

add_executable(hearsay main.c command.c)
target_link_libraries(hearsay PRIVATE hearsay_rules)
