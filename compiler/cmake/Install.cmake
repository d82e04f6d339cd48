# What `cmake --install` puts under its prefix. The folders are fixed, because `tenet test`, the CMake package and the
# pkg-config file all find the rest by relative paths.

set(staging "${PROJECT_BINARY_DIR}/package")

install(TARGETS tenet_runtime ARCHIVE DESTINATION lib)
if(TARGET tenet_shared)
    install(TARGETS tenet_shared LIBRARY DESTINATION lib ARCHIVE DESTINATION lib RUNTIME DESTINATION bin)
    file(GENERATE OUTPUT "${staging}/$<CONFIG>/TenetShared.cmake" INPUT "${CMAKE_CURRENT_LIST_DIR}/TenetShared.cmake.in")
    install(FILES "${staging}/$<CONFIG>/TenetShared.cmake" DESTINATION lib/cmake/Tenet)
endif()
install(DIRECTORY runtime/include/tenet DESTINATION include)
# For shared libraries and cross-compiling. Users compile `share/tenet/runtime/*.c`, so the folders are flattened.
# Installing deletes nothing, so a source that is renamed would be compiled twice there.
file(GLOB_RECURSE runtime_files CONFIGURE_DEPENDS runtime/src/*.[ch])
install(FILES ${runtime_files} DESTINATION share/tenet/runtime)
install(DIRECTORY runtime/csharp DESTINATION share/tenet PATTERN bin EXCLUDE PATTERN obj EXCLUDE)

# A program written against a release works in every later one.
include(CMakePackageConfigHelpers)
write_basic_package_version_file("${staging}/TenetConfigVersion.cmake"
    VERSION ${version} COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
configure_file(compiler/cmake/TenetConfig.cmake.in "${staging}/TenetConfig.cmake" @ONLY)
install(FILES "${staging}/TenetConfig.cmake" "${staging}/TenetConfigVersion.cmake"
    compiler/cmake/TenetFunctions.cmake compiler/cmake/TenetTargets.cmake DESTINATION lib/cmake/Tenet)

configure_file(compiler/cmake/tenet.pc.in "${staging}/tenet.pc" @ONLY)
install(FILES "${staging}/tenet.pc" DESTINATION lib/pkgconfig)

if(TENET_EXECUTABLE)
    return()
endif()
install(TARGETS tenet RUNTIME DESTINATION bin)
install(FILES compiler/lines/UNICODE-LICENSE DESTINATION share/doc/tenet)
install(DIRECTORY grammar/vim DESTINATION share/tenet)

# Installs what `tenet ARGN` prints.
function(tenet_install_printed name destination)
    add_custom_command(
        OUTPUT "${staging}/${name}"
        COMMAND tenet ${ARGN} > "${name}.draft"
        COMMAND "${CMAKE_COMMAND}" -E rename "${name}.draft" "${name}"
        DEPENDS tenet
        WORKING_DIRECTORY "${staging}"
        COMMENT "Generating ${name}"
        VERBATIM)
    target_sources(tenet_help PRIVATE "${staging}/${name}")
    install(FILES "${staging}/${name}" DESTINATION "${destination}")
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
    add_custom_target(tenet_help ALL)
    tenet_install_printed(tenet.1 share/man/man1 manual)
    tenet_install_printed(tenet share/bash-completion/completions completion bash)
    tenet_install_printed(_tenet share/zsh/site-functions completion zsh)
    tenet_install_printed(tenet.fish share/fish/vendor_completions.d completion fish)
endif()
