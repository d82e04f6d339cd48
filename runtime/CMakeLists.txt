set(CMAKE_C_STANDARD 99)
_tenet_locate_runtime("${CMAKE_CURRENT_SOURCE_DIR}/include" "${CMAKE_CURRENT_SOURCE_DIR}/src" CONFIGURE_DEPENDS)
_tenet_build_runtime()
tenet_set_warnings(tenet_runtime)

# The build tree has the same bin/, include/ and lib/ as an installed one, so `tenet test` finds the runtime one way.
set_target_properties(tenet_runtime PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${build_prefix}/lib")

# A project that has Tenet inside it builds the shared library only if it uses or installs it.
if(is_top_level OR TENET_INSTALL)
    _tenet_build_shared_runtime(${version})
else()
    _tenet_build_shared_runtime(${version} EXCLUDE_FROM_ALL)
endif()
if(TARGET tenet_shared)
    tenet_set_warnings(tenet_shared)
    tenet_drop_sanitizers(tenet_shared)
    set_target_properties(tenet_shared PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${build_prefix}/lib"
        LIBRARY_OUTPUT_DIRECTORY "${build_prefix}/lib" RUNTIME_OUTPUT_DIRECTORY "${build_prefix}/bin")
endif()

file(GLOB headers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" include/tenet/*.h)
foreach(header IN LISTS headers)
    configure_file("${header}" "${PROJECT_BINARY_DIR}/${header}" COPYONLY)
    foreach(configuration IN LISTS CMAKE_CONFIGURATION_TYPES)
        configure_file("${header}" "${PROJECT_BINARY_DIR}/${configuration}/${header}" COPYONLY)
    endforeach()
endforeach()
