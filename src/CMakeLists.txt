# libsinew: C11 and the C library, nothing else.

file(GLOB sources CONFIGURE_DEPENDS base/*.c asset/*.c playback/*.c baked/*.c procedural/*.c control/*.c body/*.c body/collision/*.c body/mover/*.c
    body/block/*.c scene/*.c)
sinew_add_library(sinew sinew ${sources} playback/kernels/plain.c)

if(TARGET Threads::Threads AND NOT WIN32)
    target_link_libraries(sinew PRIVATE Threads::Threads)
endif()

# The SIMD kernels take GCC's vector extensions. Asking the compiler also gets cross builds right.
include(CheckCSourceCompiles)
function(sinew_check_kernels macro result)
    check_c_source_compiles("
        #if !defined(${macro})
        #error
        #endif
        typedef float quad __attribute__((vector_size(16)));
        int main(void) { quad q = {0}; return (int)__builtin_shufflevector(q, q, 0, 4, 1, 5)[0]; }" ${result})
endfunction()
sinew_check_kernels(__x86_64__ SINEW_CAN_BUILD_X86_KERNELS)
sinew_check_kernels(__aarch64__ SINEW_CAN_BUILD_NEON_KERNELS)
sinew_check_kernels(__wasm_simd128__ SINEW_CAN_BUILD_WASM_KERNELS)

if(APPLE AND "x86_64" IN_LIST CMAKE_OSX_ARCHITECTURES AND "arm64" IN_LIST CMAKE_OSX_ARCHITECTURES)
    # A universal build compiles each file for both at once.
    target_sources(sinew PRIVATE playback/kernels/quad.c playback/kernels/avx2.c)
    set_source_files_properties(playback/kernels/avx2.c PROPERTIES COMPILE_FLAGS "-Xarch_x86_64 -mavx2")
    target_compile_options(sinew PRIVATE -Qunused-arguments "SHELL:-Xarch_x86_64 -DSINEWI_KERNELS_X86"
        "SHELL:-Xarch_arm64 -DSINEWI_KERNELS_NEON")
elseif(SINEW_CAN_BUILD_X86_KERNELS)
    target_sources(sinew PRIVATE playback/kernels/quad.c playback/kernels/avx2.c)
    set_source_files_properties(playback/kernels/avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
    if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
        # On Windows, GCC spills 32-byte vectors to a stack that it has aligned to only 16.
        set_property(SOURCE playback/kernels/avx2.c APPEND PROPERTY COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
    endif()
    target_compile_definitions(sinew PRIVATE SINEWI_KERNELS_X86)
elseif(SINEW_CAN_BUILD_NEON_KERNELS)
    target_sources(sinew PRIVATE playback/kernels/quad.c)
    target_compile_definitions(sinew PRIVATE SINEWI_KERNELS_NEON)
elseif(SINEW_CAN_BUILD_WASM_KERNELS)
    target_sources(sinew PRIVATE playback/kernels/quad.c)
    target_compile_definitions(sinew PRIVATE SINEWI_KERNELS_WASM)
else()
    message(STATUS "sinew: building only the plain C kernels; SIMD takes GCC 12 or Clang, on x86-64, AArch64 or WebAssembly")
endif()
