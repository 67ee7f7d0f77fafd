# WebAssembly with SIMD: Clang, wasm-ld and wasi-libc. For a wasi-sdk, set WASI_SDK_PATH in the environment.

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_C_FLAGS_INIT "-msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext")

if(DEFINED ENV{WASI_SDK_PATH})
    find_program(SINEW_WASM_CLANG clang PATHS "$ENV{WASI_SDK_PATH}/bin" NO_DEFAULT_PATH)
else()
    find_program(SINEW_WASM_CLANG clang)
    # Debian has no sysroot for it, and Clang would go on to the host's headers.
    string(APPEND CMAKE_C_FLAGS_INIT " -nostdlibinc -isystem /usr/include/wasm32-wasi -Qunused-arguments")
endif()
set(CMAKE_C_COMPILER ${SINEW_WASM_CLANG})

set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_LIST_DIR}/../../tests/support/portable/run-wasm)

# The default stack is 64 kB. Put first, it traps when it overflows, and does not run into the data.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,-z,stack-size=1048576,--stack-first")
