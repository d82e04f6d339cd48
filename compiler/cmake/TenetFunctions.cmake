# The functions that a project gets from find_package(Tenet), FetchContent or add_subdirectory.
#
# tenet_add_library(<target> [STATIC | SHARED] [INTERPRETED] SOURCE <file.tenet> [NAME <stem>] [SHARDS <count>]
#                   [IMPORT_DIRS <dir>...] [DEPENDS <file or target>...] [OPTIONS <option>...])
#
#   Makes a library of a Tenet program. Targets that link to it can include "<stem>.h", and get the runtime too.
#   With INTERPRETED, it holds a pack in place of compiled code.
#
# tenet_add_test(<name> [INTERPRETED] SOURCE <file.tenet> [NAME <stem>] [HOST_SOURCES <file>...]
#                [IMPORT_DIRS <dir>...] [DEPENDS <file or target>...] [OPTIONS <option>...])
#
#   Makes an executable of a program's `test` blocks, and a CTest test that runs it. A host source defines tenet_setup.
#   With BUILD_TESTING off there is no test, and the executable is built only on request.
#
# tenet_add_pack(<target> SOURCE <file.tenet> [OUTPUT <file>]
#                [IMPORT_DIRS <dir>...] [DEPENDS <file or target>...] [OPTIONS <option>...])
#
#   Makes a pack, by default <target>.tpack in the folder where an executable would go. The target's property
#   TENET_PACK is its full path.
#
# The C or the pack is generated again when the program, a file that it imports, or the compiler changes. DEPENDS names
# the imports that the build itself makes, or the targets that make them, so that they are there the first time.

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
    cmake_parse_arguments(PARSE_ARGV 1 arg "STATIC;SHARED;INTERPRETED" "SOURCE;NAME;SHARDS"
        "IMPORT_DIRS;DEPENDS;OPTIONS")
    _tenet_check_arguments("tenet_add_library(${target})")

    if(arg_SHARED)
        # A copy of the runtime of its own lets another language load the library alone.
        add_library(${target} SHARED)
        _tenet_export_runtime_from(${target})
    else()
        add_library(${target} STATIC)
        target_link_libraries(${target} PUBLIC Tenet::runtime)
    endif()
    _tenet_generate_into(${target})
endfunction()

function(_tenet_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "INTERPRETED" "SOURCE;NAME" "HOST_SOURCES;IMPORT_DIRS;DEPENDS;OPTIONS")
    unset(arg_SHARDS)
    _tenet_check_arguments("tenet_add_test(${name})")

    list(APPEND arg_OPTIONS --tests)
    if(arg_HOST_SOURCES)
        list(APPEND arg_OPTIONS --setup)
    endif()
    add_executable(${name} ${arg_HOST_SOURCES})
    target_link_libraries(${name} PRIVATE Tenet::runtime)
    _tenet_generate_into(${name})
    if(DEFINED BUILD_TESTING AND NOT BUILD_TESTING)
        set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
        return()
    endif()
    # Given a target's name, CTest puts CMAKE_CROSSCOMPILING_EMULATOR in front.
    add_test(NAME ${name} COMMAND ${name})
endfunction()

function(tenet_add_pack target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "SOURCE;OUTPUT" "IMPORT_DIRS;DEPENDS;OPTIONS")
    foreach(keyword STATIC SHARED SHARDS)
        unset(arg_${keyword})
    endforeach()
    _tenet_check_arguments("tenet_add_pack(${target})")

    if(NOT DEFINED arg_OUTPUT)
        set(arg_OUTPUT "${target}.tpack")
    endif()
    if(arg_OUTPUT MATCHES "[$]<TARGET_")
        message(FATAL_ERROR "tenet_add_pack(${target}): CMake does not let OUTPUT depend on a target")
    endif()
    _tenet_folder_for_configuration(configuration)
    set(pack "${arg_OUTPUT}")
    if(NOT IS_ABSOLUTE "${pack}")
        set(pack "${CMAKE_CURRENT_BINARY_DIR}${configuration}/${pack}")
    elseif(NOT pack MATCHES "[$]<")
        # The configurations share the one file, and so its stamp.
        set(configuration "")
    endif()
    _tenet_add_generator(${target} "${CMAKE_CURRENT_BINARY_DIR}/${target}_tenet${configuration}/${target}"
        "${pack}" "the pack ${target}" pack -o "${pack}")
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL OFF TENET_PACK "${pack}")
endfunction()

# OPTIONS may differ between configurations, so each has a folder. Xcode cannot vary a target's sources.
function(_tenet_folder_for_configuration variable)
    get_property(has_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    set(${variable} "" PARENT_SCOPE)
    if(has_configurations AND NOT XCODE)
        if(CMAKE_VERSION VERSION_LESS 3.21)
            message(FATAL_ERROR "With ${CMAKE_GENERATOR}, Tenet needs CMake 3.21")
        endif()
        set(${variable} "/$<CONFIG>" PARENT_SCOPE)
    endif()
endfunction()

# This function and the next two read their caller's arg_ variables.
function(_tenet_check_arguments call)
    list(REMOVE_ITEM arg_KEYWORDS_MISSING_VALUES HOST_SOURCES IMPORT_DIRS DEPENDS OPTIONS)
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
    elseif(";${arg_OPTIONS};" MATCHES "[;:,](-o|--name|--shards|--depfile|--depfile-target)[=;,>]")
        message(FATAL_ERROR "${call}: CMake must know which files are written, so OPTIONS cannot hold "
            "${CMAKE_MATCH_1}; see NAME, SHARDS and OUTPUT")
    elseif(";${arg_OPTIONS};" MATCHES "[;:,]--watch[;,>]")
        message(FATAL_ERROR "${call}: with --watch in OPTIONS, the build would never end")
    endif()

    # A misspelt keyword, and the values after it, would pass for folders. The build may make those in its own tree.
    foreach(import_dir IN LISTS arg_IMPORT_DIRS)
        get_filename_component(path "${import_dir}" ABSOLUTE)
        cmake_path(IS_PREFIX CMAKE_BINARY_DIR "${import_dir}" NORMALIZE is_generated)
        if(IS_DIRECTORY "${path}" OR is_generated OR import_dir MATCHES "[$]<")
            continue()
        elseif(import_dir MATCHES "^(-.*|[A-Z_]+)$")
            message(FATAL_ERROR "${call}: ${import_dir} is neither a keyword nor a folder for IMPORT_DIRS")
        endif()
        message(WARNING "${call}: IMPORT_DIRS names ${path}, which is not a folder")
    endforeach()
endfunction()

# Adds a target that runs `tenet ARGN` on the program, which writes `files`. The stamp and the depfile start with `stem`.
function(_tenet_add_generator target stem files description)
    get_filename_component(source "${arg_SOURCE}" ABSOLUTE)
    foreach(import_dir IN LISTS arg_IMPORT_DIRS)
        get_filename_component(import_dir "${import_dir}" ABSOLUTE)
        list(APPEND arg_OPTIONS -I "${import_dir}")
    endforeach()

    set(stamp "${stem}.stamp")
    set(depfile_target "${stamp}")
    cmake_policy(PUSH)
    if(CMAKE_GENERATOR STREQUAL "Ninja Multi-Config" AND CMAKE_CROSS_CONFIGS AND CMAKE_VERSION VERSION_LESS 3.28)
        # These versions crash if they must rewrite a depfile across configurations. So Ninja reads the file as it is,
        # and needs its own name for the stamp. Later ones warn of the old policy.
        cmake_policy(SET CMP0116 OLD)
        file(RELATIVE_PATH depfile_target "${CMAKE_BINARY_DIR}" "${stamp}")
    endif()
    set(arguments ${ARGN} "${source}" --depfile "${stem}.d" --depfile-target "${depfile_target}" ${arg_OPTIONS})
    get_property(has_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    if(has_configurations)
        # One configuration's compiler may generate for another.
        set(arguments "$<OUTPUT_CONFIG:${arguments}>")
        set(stamp "$<OUTPUT_CONFIG:${stamp}>")
    endif()

    set(byproducts ${files})
    set(needed_files "")
    if(CMAKE_GENERATOR MATCHES "Make")
        # Make has no rules for byproducts. A missing file whose rule does nothing puts the stamp out of date.
        set(needed_files ${byproducts} "${stem}.d")
        set(byproducts "")
        foreach(file IN LISTS needed_files)
            add_custom_command(OUTPUT "${file}" COMMAND "${CMAKE_COMMAND}" -E true COMMENT "" VERBATIM)
        endforeach()
    endif()

    # For Make, CMake adds each depfile to a record of the earlier ones, where a deleted import would stay out of date
    # for ever. Without the record it reads just the latest.
    set(old_imports "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/compiler_depend.internal")

    # The compiler leaves unchanged files untouched, so that nothing is compiled again for no reason. The stamp is what
    # records that it ran. The arguments are one list, so that a generator expression can give any number of them.
    add_custom_command(
        OUTPUT "${stem}.stamp"
        BYPRODUCTS ${byproducts}
        COMMAND Tenet::tenet "${arguments}"
        COMMAND "${CMAKE_COMMAND}" -E rm -f "${old_imports}"
        COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
        DEPENDS "${source}" Tenet::tenet ${arg_DEPENDS} ${needed_files}
        DEPFILE "${stem}.d"
        COMMENT "Generating ${description}"
        COMMAND_EXPAND_LISTS VERBATIM)
    cmake_policy(POP)
    add_custom_target(${target} DEPENDS "${stamp}")
endfunction()

function(_tenet_generate_into target)
    get_filename_component(source "${arg_SOURCE}" ABSOLUTE)
    if(NOT DEFINED arg_NAME)
        get_filename_component(arg_NAME "${source}" NAME_WLE)
    endif()
    if(arg_INTERPRETED)
        list(APPEND arg_OPTIONS --interpreted)
    endif()

    _tenet_folder_for_configuration(its_own)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_tenet${its_own}")
    set(stem "${folder}/${arg_NAME}")
    set(c_files "${stem}.c")
    if(DEFINED arg_SHARDS)
        list(APPEND arg_OPTIONS --shards ${arg_SHARDS})
        foreach(shard RANGE 1 ${arg_SHARDS})
            list(APPEND c_files "${stem}_${shard}.c")
        endforeach()
    endif()

    # A target of its own, so that Make has finished generating before it looks at the age of the C.
    _tenet_add_generator(${target}_generate "${stem}" "${stem}.h;${c_files}" "${arg_NAME}.h and ${arg_NAME}.c"
        build -o "${folder}" --name "${arg_NAME}")
    add_dependencies(${target} ${target}_generate)

    target_sources(${target} PRIVATE ${c_files} "${stem}.h")
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
    _tenet_compile_as_c(${target})
    if(its_own)
        foreach(configuration IN LISTS CMAKE_CONFIGURATION_TYPES)
            string(REPLACE "$<CONFIG>" "${configuration}" its_files "${c_files}")
            _tenet_lead_debuggers_to("${source}" ${its_files})
        endforeach()
    else()
        _tenet_lead_debuggers_to("${source}" ${c_files})
    endif()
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
