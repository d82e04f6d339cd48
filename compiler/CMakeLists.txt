set(jansson_packages "libjansson-dev (apt), jansson-devel (dnf), jansson-dev (apk) or jansson")
tenet_require(JANSSON_INCLUDE_DIR PATH jansson.h "${jansson_packages}")
tenet_require(JANSSON_LIBRARY LIBRARY jansson "${jansson_packages}")
set(libcsv_packages "libcsv-dev (apt), libcsv-devel (dnf) or libcsv")
tenet_require(LIBCSV_INCLUDE_DIR PATH csv.h "${libcsv_packages}")
tenet_require(LIBCSV_LIBRARY LIBRARY csv "${libcsv_packages}")

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS *.c)
file(GLOB_RECURSE server_sources CONFIGURE_DEPENDS lsp/*.c)
file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS cli/*.c)
list(REMOVE_ITEM library_sources ${server_sources} ${command_sources})

add_library(tenet_compiler STATIC ${library_sources} $<TARGET_OBJECTS:tenet_grammar>)
target_include_directories(tenet_compiler PUBLIC .)
target_include_directories(tenet_compiler SYSTEM PRIVATE "${JANSSON_INCLUDE_DIR}" "${LIBCSV_INCLUDE_DIR}")
# Constants must fold to what the same expression gives at run time.
_tenet_compile_as_c(tenet_compiler)
target_link_libraries(tenet_compiler PUBLIC tenet_runtime PRIVATE "${JANSSON_LIBRARY}" "${LIBCSV_LIBRARY}")
tenet_set_warnings(tenet_compiler)

add_library(tenet_server STATIC ${server_sources})
target_include_directories(tenet_server SYSTEM PUBLIC "${JANSSON_INCLUDE_DIR}")
_tenet_compile_as_c(tenet_server)
target_link_libraries(tenet_server PUBLIC tenet_compiler "${JANSSON_LIBRARY}")
tenet_set_warnings(tenet_server)

add_executable(tenet ${command_sources})
add_executable(Tenet::tenet ALIAS tenet)
set_target_properties(tenet PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${build_prefix}/bin")
_tenet_compile_as_c(tenet)
target_link_libraries(tenet PRIVATE tenet_server)
target_compile_definitions(tenet PRIVATE
    _XOPEN_SOURCE=700 _DARWIN_C_SOURCE "TENET_RUNTIME_FLAGS=\"${runtime_link_flags}\"")
tenet_set_warnings(tenet)
