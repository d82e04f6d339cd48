add_custom_target(fuzzers)
add_dependencies(fuzzers tenet write_saves)

# Without libFuzzer a target is only compiled, which keeps it under the warnings and clang-tidy.
function(add_fuzzer name library)
    if(TENET_FUZZ)
        add_executable(fuzz_${name} ${name}.c ${ARGN})
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(fuzz_${name} OBJECT ${name}.c ${ARGN})
    endif()
    target_link_libraries(fuzz_${name} PRIVATE ${library})
    tenet_set_warnings(fuzz_${name})
    add_dependencies(fuzzers fuzz_${name})
endfunction()

# A map's keys are addresses, so its paths differ on each run, and a seeded run would follow them.
if(TENET_FUZZ)
    set_source_files_properties("${PROJECT_SOURCE_DIR}/compiler/base/map.c" TARGET_DIRECTORY tenet_compiler
        PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
endif()

add_fuzzer(source tenet_compiler compiling.c mutate_text.c)
add_fuzzer(po tenet_compiler compiling.c)
add_fuzzer(pattern "tenet_compiler;Tenet::runtime")
add_fuzzer(talker tenet_compiler compiling.c mutate_text.c)
add_fuzzer(csv tenet_compiler)

tenet_add_library(fuzzed_program SOURCE speaking.tenet NAME saves)
add_fuzzer(load fuzzed_program playing.c)

tenet_add_library(reloaded_program SOURCE ../host/reloading.tenet OPTIONS --explain)
add_fuzzer(pack reloaded_program mutate_pack.c touring.c)

add_executable(write_saves write_saves.c playing.c)
target_link_libraries(write_saves PRIVATE fuzzed_program)
tenet_set_warnings(write_saves)
