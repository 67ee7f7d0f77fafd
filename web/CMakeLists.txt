# The core as WebAssembly, and the page that libsinew-formats writes round it. It takes Clang, wasm-ld and
# wasi-libc, and nothing from npm.

# It is the same whatever the build type, so builds that are only for debugging the C do without.
if(CMAKE_BUILD_TYPE MATCHES "^(Release|RelWithDebInfo|MinSizeRel|None|)$")
    set(is_for_use ON)
endif()
option(SINEW_BUILD_WEB "Build the WebAssembly core, so that sinew can write web pages" ${is_for_use})
set(SINEW_WEB_CORE "" CACHE FILEPATH "A sinew.wasm of this same source, to use in place of building one")

# Never built: it gives clang-tidy and editors the flags for these files.
file(GLOB binding_sources CONFIGURE_DEPENDS core/*.c)
add_library(sinew-web-binding OBJECT EXCLUDE_FROM_ALL ${binding_sources})
sinew_configure_target(sinew-web-binding)
target_include_directories(sinew-web-binding PRIVATE ${PROJECT_SOURCE_DIR}/include)

file(GLOB_RECURSE library_scripts CONFIGURE_DEPENDS lib/*.js)
file(GLOB page_files CONFIGURE_DEPENDS page/*)
set(tools ${CMAKE_CURRENT_SOURCE_DIR}/cmake)
set(core ${SINEW_WEB_CORE})
if(NOT core AND SINEW_BUILD_WEB)
    include(cmake/core.cmake)
elseif(NOT core)
    message(STATUS "sinew: SINEW_BUILD_WEB is off, so web pages cannot be written")
endif()
if(NOT core)
    return()
endif()

add_custom_command(OUTPUT page_template.inc page_core.inc
    COMMAND ${CMAKE_COMMAND} -DPAGE=${CMAKE_CURRENT_SOURCE_DIR}/page -DCORE=${core} -P ${tools}/embed.cmake
    DEPENDS ${core} ${library_scripts} ${page_files} ${tools}/embed.cmake
    COMMENT "Embedding the web page" VERBATIM)
add_custom_target(sinew-web DEPENDS page_template.inc page_core.inc)
add_dependencies(sinew-formats sinew-web)
set_source_files_properties(${PROJECT_SOURCE_DIR}/src/formats/page/player.c TARGET_DIRECTORY sinew-formats PROPERTIES
    COMPILE_DEFINITIONS SINEWI_HAS_PLAYER INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
