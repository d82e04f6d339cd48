set(cmocka_packages "libcmocka-dev (apt), libcmocka-devel (dnf), cmocka-dev (apk) or cmocka")
set(or_skip ", or configure with -DTENET_BUILD_TESTS=OFF")
tenet_require(CMOCKA_INCLUDE_DIR PATH cmocka.h "${cmocka_packages}${or_skip}")
tenet_require(CMOCKA_LIBRARY LIBRARY cmocka "${cmocka_packages}${or_skip}")
tenet_require(PYTHON_EXECUTABLE PROGRAM python3 "python3${or_skip}")
# It may be a version manager's script, which takes longer to start than many tests do to run.
execute_process(COMMAND "${PYTHON_EXECUTABLE}" -c "import sys; print(sys.executable, end='')" OUTPUT_VARIABLE python
    COMMAND_ERROR_IS_FATAL ANY)

# A test's name is its path under tests/, less `test_` and the extension: unit/lexer, programs/loops.
function(name_test path)
    string(REGEX REPLACE "/(test_)?([^/]*)\\.[a-z]+$" "/\\2" name "${path}")
    string(MAKE_C_IDENTIFIER "${name}" target)
    set(name "${name}" PARENT_SCOPE)
    set(target "${target}" PARENT_SCOPE)
endfunction()

function(use_cmocka target)
    target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
    target_include_directories(${target} SYSTEM PRIVATE "${CMOCKA_INCLUDE_DIR}")
    target_link_libraries(${target} PRIVATE "${CMOCKA_LIBRARY}")
    tenet_set_warnings(${target})
endfunction()

function(add_cmocka_test name target)
    add_executable(${target} ${ARGN})
    use_cmocka(${target})
    add_test(NAME ${name} COMMAND ${target})
endfunction()

list(JOIN TENET_SANITIZER_FLAGS " " sanitizer_flags)
set(environment
    "TENET=$<TARGET_FILE:tenet>"
    "TENET_INCLUDE=${PROJECT_SOURCE_DIR}/runtime/include"
    "TENET_LIBRARY=$<TARGET_FILE:tenet_runtime>"
    "TENET_BUILD=${PROJECT_BINARY_DIR}"
    "CMAKE=${CMAKE_COMMAND}"
    "CC=${CMAKE_C_COMPILER}"
    "CFLAGS=-std=c99 -Wall -Wextra -pedantic -Werror ${sanitizer_flags}"
    "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}"
    "PYTHONDONTWRITEBYTECODE=1")

function(add_python_test name script)
    add_test(NAME ${name} COMMAND "${python}" "${script}" ${ARGN}
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
endfunction()

macro(find_tests pattern)
    file(GLOB paths CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${pattern})
    list(FILTER paths EXCLUDE REGEX "/_")
endmacro()

# Other C files in unit/ are helpers that the tests share.
find_tests(unit/*.c)
set(unit_helpers ${paths})
list(FILTER unit_helpers EXCLUDE REGEX "/test_")
list(FILTER paths INCLUDE REGEX "/test_")
foreach(path IN LISTS paths)
    name_test("${path}")
    add_cmocka_test(${name} ${target} "${path}" ${unit_helpers})
    target_link_libraries(${target} PRIVATE tenet_server Tenet::runtime)
    set_tests_properties(${name} PROPERTIES WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/unit")
endforeach()

# The host is compiled once, and linked with its program both compiled and interpreted. The two have the same header.
function(add_host_test name target source program)
    tenet_add_library(${target}_program SOURCE "${program}" ${ARGN} OPTIONS --explain)
    tenet_add_library(${target}_pack SOURCE "${program}" ${ARGN} OPTIONS --explain --interpreted)
    add_library(${target}_host OBJECT "${source}")
    use_cmocka(${target}_host)
    target_link_libraries(${target}_host PRIVATE ${target}_program)
    add_cmocka_test(${name} ${target} $<TARGET_OBJECTS:${target}_host>)
    target_link_libraries(${target} PRIVATE ${target}_program)
    add_cmocka_test(${name}/interpreted ${target}_interpreted $<TARGET_OBJECTS:${target}_host>)
    target_link_libraries(${target}_interpreted PRIVATE ${target}_pack)
endfunction()

find_tests(host/*.c)
list(FILTER paths EXCLUDE REGEX "/reloading")
foreach(path IN LISTS paths)
    name_test("${path}")
    string(REGEX REPLACE "c$" "tenet" program "${path}")
    if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${program}")
        add_host_test(${name} ${target} "${path}" "${program}")
    else()
        add_cmocka_test(${name} ${target} "${path}")
        target_link_libraries(${target} PRIVATE Tenet::runtime)
    endif()
endforeach()

# The model test again, with its components kept in another way.
add_host_test(host/model_loose host_model_loose host/model.c host/model_loose.tenet NAME model)
target_compile_definitions(host_model_loose_host PRIVATE ALL_LOOSE)

# These again, among so many rulesets and events that theirs share the runtime's match and send.
foreach(program calls choosing repeating world)
    set(target host_${program}_shared)
    tenet_add_library(${target}_program SOURCE host/${program}_shared.tenet NAME ${program} OPTIONS --explain)
    add_cmocka_test(host/${program}_shared ${target} host/${program}.c)
    target_link_libraries(${target} PRIVATE ${target}_program)
endforeach()

# Each takes its own pack part-way.
foreach(program model model_loose)
    set(pack "${CMAKE_CURRENT_BINARY_DIR}/${program}.tpack")
    add_custom_command(OUTPUT "${pack}"
        COMMAND tenet pack "${CMAKE_CURRENT_SOURCE_DIR}/host/${program}.tenet" -o "${pack}"
        DEPENDS tenet host/${program}.tenet host/model.tenet VERBATIM)
    add_custom_target(host_${program}_own_pack DEPENDS "${pack}")
    add_dependencies(host_${program}_host host_${program}_own_pack)
    target_compile_definitions(host_${program}_host PRIVATE "PACK=\"${pack}\"")
endforeach()

# The tests of reloading share a program, and packs of its later versions.
set(packs "${CMAKE_CURRENT_BINARY_DIR}/versions")
add_custom_command(OUTPUT "${packs}.stamp"
    COMMAND "${python}" "${CMAKE_CURRENT_SOURCE_DIR}/host/_versions.py" $<TARGET_FILE:tenet> "${packs}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${packs}.stamp"
    DEPENDS tenet host/_versions.py host/reloading.tenet VERBATIM)
add_custom_target(host_versions DEPENDS "${packs}.stamp")
find_tests(host/reloading*.c)
foreach(path IN LISTS paths)
    name_test("${path}")
    add_host_test(${name} ${target} "${path}" host/reloading.tenet)
    target_compile_definitions(${target}_host PRIVATE "PACKS=\"${packs}\"")
    add_dependencies(${target}_host host_versions)
endforeach()

find_tests(programs/*.tenet)
foreach(path IN LISTS paths)
    name_test("${path}")
    add_python_test(${name} support/run_program.py "${path}")
endforeach()

find_tests(*/test_*.py)
foreach(path IN LISTS paths)
    name_test("${path}")
    add_python_test(${name} "${path}")
endforeach()

# An example's test blocks must pass, and its host must print each line of tests/examples/NAME.txt, in order.
if(TENET_BUILD_EXAMPLES)
    find_tests(../examples/*/*.tenet)
    foreach(path IN LISTS paths)
        string(REGEX REPLACE "^\\.\\./(.*)\\.tenet$" "\\1" name "${path}")
        add_python_test(${name} support/run_program.py "${path}")
    endforeach()

    find_tests(examples/*.txt)
    foreach(path IN LISTS paths)
        get_filename_component(example "${path}" NAME_WE)
        add_python_test(examples/${example} support/run_example.py "$<TARGET_FILE:${example}>" "${path}")
    endforeach()
endif()
