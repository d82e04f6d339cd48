file(GLOB library_sources CONFIGURE_DEPENDS *.c */*.c)
file(GLOB command_sources CONFIGURE_DEPENDS cli/*.c)
list(REMOVE_ITEM library_sources ${command_sources})

# The command explains a query in the runtime's own words.
list(APPEND library_sources ../runtime/src/story.c ../runtime/src/float_text.c)

add_library(tenet_compiler STATIC ${library_sources} $<TARGET_OBJECTS:tenet_grammar>)
target_include_directories(tenet_compiler PUBLIC . ../runtime/include)
target_include_directories(tenet_compiler SYSTEM PUBLIC "${JANSSON_INCLUDE_DIR}")
# Constants must fold to what the same expression gives at run time.
target_compile_options(tenet_compiler PRIVATE "$<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>")
target_link_libraries(tenet_compiler PUBLIC "${JANSSON_LIBRARY}" "$<$<NOT:$<C_COMPILER_ID:MSVC>>:m>")
tenet_set_warnings(tenet_compiler)

add_executable(tenet ${command_sources})
add_executable(Tenet::tenet ALIAS tenet)
set_target_properties(tenet PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")
target_link_libraries(tenet PRIVATE tenet_compiler)
# `tenet test` links programs to the runtime, which takes the sanitizers' flags if it was built with them.
list(JOIN TENET_SANITIZER_FLAGS " " runtime_flags)
target_compile_definitions(tenet PRIVATE _XOPEN_SOURCE=700 _DARWIN_C_SOURCE "TENET_RUNTIME_FLAGS=\"${runtime_flags}\"")
add_dependencies(tenet tenet_runtime)
tenet_set_warnings(tenet)

install(TARGETS tenet RUNTIME DESTINATION bin)
