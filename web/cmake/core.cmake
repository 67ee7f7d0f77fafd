# Builds sinew.wasm and sets `core` to it, or says why it cannot. Its few commands are part of this build, and
# not a second project's, so that they share its jobs and need no archiver.

function(sinew_read_wasm_toolchain)
    include(${PROJECT_SOURCE_DIR}/cmake/toolchains/wasm32.cmake)
    separate_arguments(compile NATIVE_COMMAND "--target=${CMAKE_C_COMPILER_TARGET} ${CMAKE_C_FLAGS_INIT}")
    separate_arguments(link NATIVE_COMMAND
        "--target=${CMAKE_C_COMPILER_TARGET} ${CMAKE_EXE_LINKER_FLAGS_INIT} -mexec-model=reactor")
    set(compile_flags ${compile} PARENT_SCOPE)
    set(link_flags ${link} PARENT_SCOPE)
endfunction()
sinew_read_wasm_toolchain()

file(CONFIGURE OUTPUT probe.c CONTENT "#include <stdlib.h>\n#include <wasm_simd128.h>\n")
execute_process(COMMAND ${SINEW_WASM_CLANG} ${compile_flags} ${link_flags} probe.c -o probe.wasm
    WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} RESULT_VARIABLE failure OUTPUT_QUIET ERROR_QUIET)
if(failure)
    message(WARNING "sinew: Clang, wasm-ld or wasi-libc was not found, so web pages cannot be written. "
                    "`make setup` installs them.")
    return()
endif()

# All of the core but what the JavaScript has no way to call. The linker drops more.
get_target_property(sources sinew SOURCES)
list(FILTER sources INCLUDE REGEX "/src/(base|asset|playback|baked)/[a-z0-9_]+\\.c$")
foreach(name IN ITEMS draw_descs draw_list dresser hull outfit posture)
    list(APPEND sources ${PROJECT_SOURCE_DIR}/src/scene/${name}.c)
endforeach()
list(APPEND sources ${PROJECT_SOURCE_DIR}/src/playback/kernels/quad.c ${PROJECT_SOURCE_DIR}/src/render/framing.c
    ${binding_sources})

set(objects)
foreach(source IN LISTS sources)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
    string(REPLACE "/" "-" object ${name}.o)
    # For speed where every frame passes, and elsewhere for size.
    if(name MATCHES "/(quad|update|advance|posing|outputs|matrix|dresser|hull|draw_list)\\.c$")
        set(optimise -O2)
    else()
        set(optimise -Oz)
    endif()
    add_custom_command(OUTPUT ${object}
        COMMAND ${CMAKE_C_COMPILER_LAUNCHER} ${SINEW_WASM_CLANG} ${compile_flags} -std=c11 ${optimise}
            -ffp-contract=off -fno-math-errno -D_POSIX_C_SOURCE=200809L
            -DSINEWI_KERNELS_WASM -DSINEWI_SMALL_CORE -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/src
            -MD -MF ${object}.d -c ${source} -o ${object}
        DEPENDS ${source} DEPFILE ${object}.d COMMENT "Building ${name} as WebAssembly" VERBATIM)
    list(APPEND objects ${object})
endforeach()

# Pointers stay under 2 GiB, since JavaScript is given them as signed numbers.
file(GLOB page_scripts CONFIGURE_DEPENDS page/*.js)
add_custom_command(OUTPUT sinew.wasm BYPRODUCTS exports.txt
    COMMAND ${CMAKE_COMMAND} -DWEB=${CMAKE_CURRENT_SOURCE_DIR} -P ${tools}/exports.cmake
    COMMAND ${SINEW_WASM_CLANG} ${link_flags} -Wl,--strip-all,--compress-relocations,--max-memory=2147483648
        @exports.txt ${objects} -o sinew.wasm
    DEPENDS ${objects} ${library_scripts} ${page_scripts} ${tools}/exports.cmake
    COMMENT "Linking sinew.wasm" VERBATIM)
set(core ${CMAKE_CURRENT_BINARY_DIR}/sinew.wasm)
