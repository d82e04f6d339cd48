# `cpack` makes a .tar.gz and, on Linux, a .deb. The target package_source makes a source archive.

set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_NAME tenet)
set(CPACK_PACKAGE_VENDOR "The Tenet project")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}")
set(CPACK_PACKAGE_DESCRIPTION "The compiler, its runtime library, a CMake package and a pkg-config file.")
set(CPACK_PACKAGE_FILE_NAME "tenet-${version}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_STRIP_FILES ON)

set(CPACK_GENERATOR TGZ)
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6, libcsv3, libjansson4")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc | c-compiler, libc6-dev")

# Folders are named one by one, so that no build folder gets in, whatever it is called.
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME "tenet-${version}-source")
set(CPACK_SOURCE_IGNORE_FILES "/node_modules/;/__pycache__/;/\\.mypy_cache/")
foreach(folder .ci compiler docs examples grammar runtime tests)
    list(APPEND CPACK_SOURCE_INSTALLED_DIRECTORIES "${PROJECT_SOURCE_DIR}/${folder}" "/${folder}")
endforeach()
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/FinishSourceArchive.cmake")
set(CPACK_TENET_SOURCE_DIR "${PROJECT_SOURCE_DIR}")
set(CPACK_TENET_RE2C "${RE2C_EXECUTABLE}")
set(CPACK_TENET_LEMON "${LEMON_EXECUTABLE}")
set(CPACK_TENET_LEMON_TEMPLATE "${LEMON_TEMPLATE}")

include(CPack)
