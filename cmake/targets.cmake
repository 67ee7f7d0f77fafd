# The settings that every target of the project shares.

if(CMAKE_C_BYTE_ORDER STREQUAL "BIG_ENDIAN")
    message(FATAL_ERROR "sinew supports little-endian targets only")
endif()

function(sinew_configure_target target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF CXX_STANDARD 17)
    if(MSVC)
        # To clang-cl, /fp:precise allows a fused multiply-add.
        target_compile_options(${target} PRIVATE /W3 /utf-8
            "$<IF:$<C_COMPILER_ID:Clang>,/clang:-ffp-contract=off,/fp:precise;/experimental:c11atomics>")
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
        return()
    endif()
    # A fused multiply-add rounds differently, and results must be the same on every CPU.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-fast-math -fno-math-errno
        -Wall -Wextra -Wconversion -Wshadow -Wundef -Wvla
        $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
        $<$<BOOL:${SINEW_WARNINGS_AS_ERRORS}>:-Werror>)
    if(MINGW)
        # Its isfinite() and the like mention a float whatever they are given.
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
    if(APPLE)
        target_compile_definitions(${target} PRIVATE _DARWIN_C_SOURCE)
    else()
        target_compile_definitions(${target} PRIVATE _POSIX_C_SOURCE=200809L)
    endif()
    if(NOT WIN32)
        target_link_libraries(${target} PRIVATE m)
    endif()
endfunction()

# sinew_add_library(NAME ALIAS SOURCES...): a static library that sees the internal headers. It is installed,
# and its objects go into the shared libraries.
function(sinew_add_library target alias)
    add_library(${target} STATIC ${ARGN})
    add_library(sinew::${alias} ALIAS ${target})
    sinew_configure_target(${target})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
        CXX_VISIBILITY_PRESET hidden ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} EXPORT_NAME ${alias})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
    # Without it, GCC inlines no public function into position-independent code.
    target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)
    set_property(GLOBAL APPEND PROPERTY SINEW_LIBRARIES ${target})
endfunction()

# sinew_find_all(RESULT NAME...): whether all of those, from dependencies.cmake, are there.
function(sinew_find_all result)
    sinew_find_dependencies(${ARGN})
    set(${result} TRUE PARENT_SCOPE)
    foreach(name IN LISTS ARGN)
        if(NOT TARGET sinew::dependency::${name})
            set(${result} FALSE PARENT_SCOPE)
        endif()
    endforeach()
endfunction()

function(sinew_link_dependencies target)
    list(TRANSFORM ARGN PREPEND sinew::dependency:: OUTPUT_VARIABLE dependencies)
    target_link_libraries(${target} PRIVATE ${dependencies})
endfunction()

# sinew_add_feature(TARGET NAME "what is lost without it" NEEDS NAME... [SOURCES FILE...])
# defines SINEWI_HAS_<NAME>, or else says what is lost.
function(sinew_add_feature target name loss)
    cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "NEEDS;SOURCES")
    sinew_find_all(found ${arg_NEEDS})
    list(JOIN arg_NEEDS " or " missing)
    if(found AND arg_SOURCES MATCHES "\\.cpp" AND NOT CMAKE_CXX_COMPILER)
        set(found FALSE)
        set(missing "a C++ compiler")
    elseif(found AND arg_SOURCES MATCHES "\\.cpp")
        # By name, so that a project with no C++ of its own can link the library.
        set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
        list(FILTER runtime INCLUDE REGEX "^(std)?c\\+\\+$")
        target_link_libraries(${target} PRIVATE ${runtime})
    endif()
    if(found)
        target_sources(${target} PRIVATE ${arg_SOURCES})
        sinew_link_dependencies(${target} ${arg_NEEDS})
        target_compile_definitions(${target} PRIVATE SINEWI_HAS_${name})
    else()
        message(NOTICE "sinew: ${missing} was not found, so ${loss}. On Debian and Ubuntu, `make setup` installs it.")
    endif()
endfunction()
