#!/usr/bin/env bash
# The flags that the build gives Clang for macOS and Windows. With no SDK for either, nothing is compiled.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"

if ! command -v clang >/dev/null; then
    echo "skipped: there is no clang"
    exit 77
fi

# configure FOLDER OPTION...: for the core alone, with no linker to try.
configure() {
    cmake -S "$SINEW_SOURCE" -B "$1" -DSINEW_BUILD_{TOOLS,TESTS,EXAMPLES}=OFF -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
        -DCMAKE_C_COMPILER_WORKS=ON -DCMAKE_HAVE_LIBC_PTHREAD=ON -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY \
        "${@:2}" >log.txt 2>&1 || fail "$1: $(cat log.txt)"
}

# jobs_for FOLDER FILE: what the driver would tell the compiler, a line for each CPU.
jobs_for() {
    local command
    command=$(jq -r --arg file "$2" '.[] | select(.file | endswith($file)).command' "$1/compile_commands.json")
    [ -n "$command" ] || fail "$1: $2 is not built"
    CCC_OVERRIDE_OPTIONS='^-###' bash -c "$command" 2>&1 | grep -F '"-cc1"'
}

configure mac -DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_C_COMPILER=clang -DCMAKE_C_COMPILER_TARGET=arm64-apple-macos11 \
    "-DCMAKE_OSX_ARCHITECTURES=arm64;x86_64" -DCMAKE_OSX_SYSROOT=/ -DCMAKE_INSTALL_NAME_TOOL=true
jobs_for mac /avx2.c >mac.txt
grep '"x86_64-apple' mac.txt | grep KERNELS_X86 | grep -q '"+avx2"' || fail "the Intel half has no AVX2"
grep '"arm64-apple' mac.txt | grep KERNELS_NEON | grep -qv 'KERNELS_X86\|+avx2' || fail "the ARM half has no NEON"

ln -s "$(command -v clang)" clang-cl
for cpu in x86_64 arm64; do
    configure "$cpu" -DCMAKE_SYSTEM_NAME=Windows "-DCMAKE_C_COMPILER=$PWD/clang-cl" -DCMAKE_RC_COMPILER=true \
        "-DCMAKE_C_COMPILER_TARGET=$cpu-pc-windows-msvc" -DCMAKE_AR=true
    jobs_for "$cpu" /quad.c | grep -o 'ffp-contract=[a-z]*' | tail -n 1 | grep -q off || fail "clang-cl may fuse on $cpu"
done
