file(GLOB sources CONFIGURE_DEPENDS src/*.c)
add_library(tenet_runtime STATIC ${sources})
add_library(Tenet::runtime ALIAS tenet_runtime)
set_target_properties(tenet_runtime PROPERTIES
    OUTPUT_NAME tenet
    C_STANDARD 99
    POSITION_INDEPENDENT_CODE ON
    ARCHIVE_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/lib>")
target_include_directories(tenet_runtime PUBLIC include)
target_compile_options(tenet_runtime PRIVATE "$<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>")
target_link_libraries(tenet_runtime PUBLIC "$<$<NOT:$<C_COMPILER_ID:MSVC>>:m>")
tenet_set_warnings(tenet_runtime)

# The build tree has the same bin/, include/ and lib/ as an installed one, so `tenet test` finds the runtime one way.
file(GLOB headers CONFIGURE_DEPENDS include/tenet/*.h)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include/tenet")
foreach(header IN LISTS headers)
    configure_file("${header}" "${PROJECT_BINARY_DIR}/include/tenet/" COPYONLY)
endforeach()

install(TARGETS tenet_runtime ARCHIVE DESTINATION lib)
install(FILES ${headers} DESTINATION include/tenet)
