# Each folder is an example, and has a target of the folder's name.
file(GLOB examples CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */CMakeLists.txt)
list(TRANSFORM examples REPLACE "/.*" "")
foreach(example IN LISTS examples)
    add_subdirectory(${example})
    # One may lack the compiler of its host's language, or need none.
    if(TARGET ${example})
        get_target_property(type ${example} TYPE)
        if(type STREQUAL EXECUTABLE)
            tenet_set_warnings(${example})
        endif()
    endif()
endforeach()

# Python loads it.
if(TARGET toll)
    tenet_drop_sanitizers(toll)
endif()
