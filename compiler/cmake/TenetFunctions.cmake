# The functions that a project gets from find_package(Tenet), FetchContent or add_subdirectory.
#
# tenet_add_library(<target> [STATIC | SHARED] SOURCE <file.tenet> [NAME <stem>] [SHARDS <count>]
#                   [IMPORT_DIRS <dir>...] [OPTIONS <option>...])
#
#   Makes a library of a Tenet program. Targets that link to it can include "<stem>.h", and get the runtime too.
#
# tenet_add_test(<name> SOURCE <file.tenet> [NAME <stem>] [HOST_SOURCES <file>...]
#                [IMPORT_DIRS <dir>...] [OPTIONS <option>...])
#
#   Makes an executable of a program's `test` blocks, and a CTest test that runs it. A host source defines tenet_setup.
#
# The C is generated again when the program, a file that it imports, or the compiler changes.

cmake_policy(PUSH)
cmake_policy(VERSION 3.20...3.25)

include("${CMAKE_CURRENT_LIST_DIR}/TenetTargets.cmake")

macro(tenet_add_library)
    _tenet_enable_c()
    _tenet_add_library(${ARGV})
endmacro()

macro(tenet_add_test)
    _tenet_enable_c()
    _tenet_add_test(${ARGV})
endmacro()

function(_tenet_add_library target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "STATIC;SHARED" "SOURCE;NAME;SHARDS" "IMPORT_DIRS;OPTIONS")
    _tenet_check_arguments("tenet_add_library(${target})")

    if(arg_SHARED)
        # A copy of the runtime of its own lets another language load the library alone.
        add_library(${target} SHARED)
        _tenet_add_runtime_sources(${target})
        set_target_properties(${target} PROPERTIES DEFINE_SYMBOL TN_BUILD_SHARED C_VISIBILITY_PRESET hidden)
    else()
        add_library(${target} STATIC)
        target_link_libraries(${target} PUBLIC Tenet::runtime)
    endif()
    _tenet_generate_into(${target})
endfunction()

function(_tenet_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "SOURCE;NAME" "HOST_SOURCES;IMPORT_DIRS;OPTIONS")
    unset(arg_SHARDS)
    _tenet_check_arguments("tenet_add_test(${name})")

    list(APPEND arg_OPTIONS --tests)
    if(arg_HOST_SOURCES)
        list(APPEND arg_OPTIONS --setup)
    endif()
    add_executable(${name} ${arg_HOST_SOURCES})
    target_link_libraries(${name} PRIVATE Tenet::runtime)
    _tenet_generate_into(${name})
    # Given a target's name, CTest puts CMAKE_CROSSCOMPILING_EMULATOR in front.
    add_test(NAME ${name} COMMAND ${name})
endfunction()

# This function and the next read their caller's arg_ variables.
function(_tenet_check_arguments call)
    list(REMOVE_ITEM arg_KEYWORDS_MISSING_VALUES HOST_SOURCES IMPORT_DIRS OPTIONS)
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "${call}: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
    elseif(arg_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR "${call}: ${arg_KEYWORDS_MISSING_VALUES} needs a value")
    elseif(NOT DEFINED arg_SOURCE)
        message(FATAL_ERROR "${call}: SOURCE must name the program's root .tenet file")
    elseif(arg_STATIC AND arg_SHARED)
        message(FATAL_ERROR "${call}: choose one of STATIC and SHARED")
    elseif(DEFINED arg_SHARDS AND (NOT arg_SHARDS MATCHES "^[1-9][0-9]*$" OR arg_SHARDS GREATER 1024))
        message(FATAL_ERROR "${call}: SHARDS must be a number from 1 to 1024")
    elseif(";${arg_OPTIONS};" MATCHES ";(-o|--name|--shards|--depfile|--depfile-target)[=;]")
        message(FATAL_ERROR "${call}: CMake must know which files are written, so OPTIONS cannot hold "
            "${CMAKE_MATCH_1}; see NAME and SHARDS")
    endif()
endfunction()

function(_tenet_generate_into target)
    get_filename_component(source "${arg_SOURCE}" ABSOLUTE)
    if(NOT DEFINED arg_NAME)
        get_filename_component(arg_NAME "${source}" NAME_WLE)
    endif()
    foreach(import_dir IN LISTS arg_IMPORT_DIRS)
        get_filename_component(import_dir "${import_dir}" ABSOLUTE)
        list(APPEND arg_OPTIONS -I "${import_dir}")
    endforeach()

    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_tenet")
    set(stem "${folder}/${arg_NAME}")
    set(c_files "${stem}.c")
    if(DEFINED arg_SHARDS)
        list(APPEND arg_OPTIONS --shards ${arg_SHARDS})
        foreach(shard RANGE 1 ${arg_SHARDS})
            list(APPEND c_files "${stem}_${shard}.c")
        endforeach()
    endif()

    # For Make, CMake adds each depfile to a record of the earlier ones, where a deleted import would stay out of date
    # for ever. Without the record it reads just the latest.
    set(old_imports "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}_generate.dir/compiler_depend.internal")

    # The compiler leaves unchanged files untouched, so that nothing is compiled again for no reason. The stamp is what
    # records that it ran.
    add_custom_command(
        OUTPUT "${stem}.stamp"
        BYPRODUCTS "${stem}.h" ${c_files}
        COMMAND Tenet::tenet build "${source}" -o "${folder}" --name "${arg_NAME}"
                --depfile "${stem}.d" --depfile-target "${stem}.stamp" ${arg_OPTIONS}
        COMMAND "${CMAKE_COMMAND}" -E rm -f "${old_imports}"
        COMMAND "${CMAKE_COMMAND}" -E touch "${stem}.stamp"
        DEPENDS "${source}" Tenet::tenet
        DEPFILE "${stem}.d"
        COMMENT "Generating ${arg_NAME}.h and ${arg_NAME}.c"
        VERBATIM)
    # A target of its own, so that Make has finished generating before it looks at the age of the C.
    add_custom_target(${target}_generate DEPENDS "${stem}.stamp")
    add_dependencies(${target} ${target}_generate)

    target_sources(${target} PRIVATE ${c_files} "${stem}.h")
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
    _tenet_compile_as_c(${target})
    _tenet_lead_debuggers_to("${source}" ${c_files})
endfunction()

# `#line` names files relative to the root file's folder, so that the C is the same wherever it is generated. These
# options make the names whole again in the debug information. gcc takes the last prefix that fits, and clang the last
# or the longest.
function(_tenet_lead_debuggers_to source)
    # A project that maps paths itself has its own plan. The option cannot spell a drive letter's root or an equals sign.
    get_directory_property(options COMPILE_OPTIONS)
    if("${CMAKE_C_FLAGS};${options}" MATCHES "-prefix-map" OR CMAKE_HOST_WIN32 OR "${ARGV}" MATCHES "[=>]")
        return()
    endif()
    get_filename_component(root_folder "${source}" DIRECTORY)
    foreach(c_file IN LISTS ARGN)
        get_filename_component(name "${c_file}" NAME)
        foreach(map "=${root_folder}/" "/=/" "${name}=${c_file}")
            set_property(SOURCE "${c_file}" APPEND PROPERTY COMPILE_OPTIONS
                "$<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-fdebug-prefix-map=${map}>")
        endforeach()
    endforeach()
endfunction()

cmake_policy(POP)
