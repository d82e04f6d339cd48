include(CheckLanguage)
check_language(CXX)
if(NOT CMAKE_CXX_COMPILER)
    # Forgotten, so that one installed later is found.
    unset(CMAKE_CXX_COMPILER CACHE)
    message(STATUS "There is no C++ compiler, so the cpp example is left out")
    return()
endif()
enable_language(CXX)

tenet_add_library(cpp_garden SOURCE garden.tenet)
tenet_add_library(cpp_sky SOURCE sky.tenet)

add_executable(cpp main.cpp)
target_compile_features(cpp PRIVATE cxx_std_17)
target_link_libraries(cpp PRIVATE cpp_garden cpp_sky)
