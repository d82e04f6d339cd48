# How Tenet::tenet, Tenet::runtime and Tenet::shared are made, both in Tenet's own build and from an installed package.

# A project may have enabled only C++. A language enabled inside a function is forgotten on return, hence the macros.
macro(_tenet_enable_c)
    if(NOT CMAKE_C_COMPILE_OBJECT)
        enable_language(C)
    endif()
endmacro()

# Says where the runtime's headers and sources are, to functions that any folder of the project may call.
function(_tenet_locate_runtime include_dir source_dir)
    file(GLOB_RECURSE sources ${ARGN} "${source_dir}/*.c")
    set_property(GLOBAL PROPERTY TENET_RUNTIME_INCLUDE_DIR "${include_dir}")
    set_property(GLOBAL PROPERTY TENET_RUNTIME_SOURCES "${sources}")
endfunction()

function(_tenet_add_runtime_sources target)
    get_property(include_dir GLOBAL PROPERTY TENET_RUNTIME_INCLUDE_DIR)
    get_property(sources GLOBAL PROPERTY TENET_RUNTIME_SOURCES)
    target_sources(${target} PRIVATE ${sources})
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${include_dir}>")
    if(NOT MSVC)
        target_link_libraries(${target} PRIVATE m)
    endif()
endfunction()

function(_tenet_build_runtime)
    add_library(tenet_runtime STATIC ${ARGN})
    add_library(Tenet::runtime ALIAS tenet_runtime)
    set_target_properties(tenet_runtime PROPERTIES OUTPUT_NAME tenet DEBUG_POSTFIX "" POSITION_INDEPENDENT_CODE ON)
    _tenet_add_runtime_sources(tenet_runtime)
    _tenet_compile_as_c(tenet_runtime)
endfunction()

# Puts the whole runtime in a shared library, which exports only what is marked TN_API.
function(_tenet_export_runtime_from target)
    _tenet_add_runtime_sources(${target})
    set_target_properties(${target} PROPERTIES DEFINE_SYMBOL TN_BUILD_SHARED C_VISIBILITY_PRESET hidden)
endfunction()

# Adds nothing where there are no shared libraries. With `libtenet.so` for a name, `-ltenet` would take this library in
# place of the static one, and generated code would not link.
function(_tenet_build_shared_runtime version)
    get_property(is_supported GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
    set(platform "${CMAKE_SYSTEM_NAME} ${CMAKE_SYSTEM_PROCESSOR} ${CMAKE_C_COMPILER_TARGET}")
    if(NOT is_supported OR platform MATCHES "WASI|Emscripten|wasm"
        OR " ${CMAKE_C_FLAGS} ${CMAKE_SHARED_LINKER_FLAGS} " MATCHES " (-static|-static-pie|--target=wasm[^ ]*) ")
        return()
    endif()
    add_library(tenet_shared SHARED ${ARGN})
    add_library(Tenet::shared ALIAS tenet_shared)
    _tenet_export_runtime_from(tenet_shared)
    _tenet_compile_as_c(tenet_shared)
    target_compile_definitions(tenet_shared INTERFACE TN_USE_SHARED)
    # Structs such as tn_config may grow with each minor version.
    string(REGEX MATCH "^[0-9]+[.][0-9]+" interface_version "${version}")
    set_target_properties(tenet_shared PROPERTIES DEBUG_POSTFIX "" SOVERSION ${interface_version})
endfunction()

function(_tenet_import_compiler path)
    if(NOT IS_ABSOLUTE "${path}" OR NOT EXISTS "${path}" OR IS_DIRECTORY "${path}")
        message(FATAL_ERROR "There is no Tenet compiler at '${path}'. "
            "Set TENET_EXECUTABLE to the full path of a `tenet` that runs on this machine.")
    endif()
    add_executable(Tenet::tenet IMPORTED GLOBAL)
    set_target_properties(Tenet::tenet PROPERTIES IMPORTED_LOCATION "${path}")
endfunction()

# What the runtime, generated code and the compiler need, whatever the project's own defaults are.
function(_tenet_compile_as_c target)
    get_target_property(standard ${target} C_STANDARD)
    if(NOT standard OR standard EQUAL 90)
        set_target_properties(${target} PROPERTIES C_STANDARD 99)
    endif()
    # Different files have static functions of the same name.
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)

    # A fused multiply-add rounds once and not twice, so results would differ between machines.
    if(MSVC)
        set(no_contraction "$<IF:$<C_COMPILER_ID:Clang>,/clang:-ffp-contract=off,/fp:precise>")
    else()
        set(no_contraction "$<$<C_COMPILER_ID:GNU,Clang,AppleClang,ARMClang,IntelLLVM>:-ffp-contract=off>")
    endif()
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C>:${no_contraction}>")
endfunction()
