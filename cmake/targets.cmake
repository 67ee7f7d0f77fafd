# The settings that every target of the project shares.

if(CMAKE_C_BYTE_ORDER STREQUAL "BIG_ENDIAN")
    message(FATAL_ERROR "sinew supports little-endian targets only")
endif()

function(sinew_configure_target target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF CXX_STANDARD 17)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /fp:precise /utf-8 /experimental:c11atomics)
        return()
    endif()
    # A fused multiply-add rounds differently, and results must be the same on every CPU.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-fast-math -fno-math-errno
        -Wall -Wextra -Wconversion -Wshadow -Wundef -Wvla
        $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
        $<$<BOOL:${SINEW_WARNINGS_AS_ERRORS}>:-Werror>)
    if(APPLE)
        target_compile_definitions(${target} PRIVATE _DARWIN_C_SOURCE)
    else()
        target_compile_definitions(${target} PRIVATE _POSIX_C_SOURCE=200809L)
    endif()
    if(NOT WIN32)
        target_link_libraries(${target} PRIVATE m)
    endif()
endfunction()

# sinew_add_library(NAME ALIAS SOURCES...): a library that sees the internal headers.
function(sinew_add_library target alias)
    add_library(${target} STATIC ${ARGN})
    add_library(sinew::${alias} ALIAS ${target})
    sinew_configure_target(${target})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${PROJECT_SOURCE_DIR}/src)
endfunction()
