# tenet_add_library(<target> [STATIC] SOURCE <file.tenet> [NAME <stem>] [IMPORT_DIRS <dir>...] [OPTIONS <option>...])
#
# Makes a static library of a Tenet program. Targets that link to it can include "<stem>.h", and get the runtime too.
# The C is generated again when the program, a file that it imports, or the compiler changes.

cmake_policy(PUSH)
cmake_policy(VERSION 3.20...3.25)

function(tenet_add_library target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "STATIC" "SOURCE;NAME" "IMPORT_DIRS;OPTIONS")
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "tenet_add_library(${target}): unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
    endif()
    if(NOT DEFINED arg_SOURCE)
        message(FATAL_ERROR "tenet_add_library(${target}): SOURCE must name the program's root .tenet file")
    endif()

    get_filename_component(source "${arg_SOURCE}" ABSOLUTE)
    if(NOT DEFINED arg_NAME)
        get_filename_component(arg_NAME "${source}" NAME_WLE)
    endif()
    foreach(import_dir IN LISTS arg_IMPORT_DIRS)
        get_filename_component(import_dir "${import_dir}" ABSOLUTE)
        list(APPEND arg_OPTIONS -I "${import_dir}")
    endforeach()

    # The compiler leaves unchanged files untouched, so that nothing is compiled again for no reason. The stamp is what
    # records that it ran.
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_tenet")
    set(stem "${folder}/${arg_NAME}")
    add_custom_command(
        OUTPUT "${stem}.stamp"
        BYPRODUCTS "${stem}.h" "${stem}.c"
        COMMAND Tenet::tenet build "${source}" -o "${folder}" --name "${arg_NAME}"
                --depfile "${stem}.d" --depfile-target "${stem}.stamp" ${arg_OPTIONS}
        COMMAND "${CMAKE_COMMAND}" -E touch "${stem}.stamp"
        DEPENDS "${source}" Tenet::tenet
        DEPFILE "${stem}.d"
        COMMENT "Generating ${arg_NAME}.h and ${arg_NAME}.c"
        VERBATIM)
    # A target of its own, so that Make has finished generating before it looks at the age of the C.
    add_custom_target(${target}_generate DEPENDS "${stem}.stamp")

    add_library(${target} STATIC "${stem}.c" "${stem}.h")
    add_dependencies(${target} ${target}_generate)
    target_include_directories(${target} PUBLIC "${folder}")
    target_link_libraries(${target} PUBLIC Tenet::runtime)
    target_compile_features(${target} PUBLIC c_std_99)
    target_compile_options(${target} PRIVATE "$<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>")
endfunction()

cmake_policy(POP)
