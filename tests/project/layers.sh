#!/usr/bin/env bash
# A folder of src includes only itself and the folders before it. The command and the examples see only
# public headers, and the core includes nothing but the C library's and the compiler's.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"
cd "$SINEW_SOURCE"

core=(base asset playback baked procedural control body scene)
order=("${core[@]}" instances formats render script)

# in_order PARENT FOLDER...: each of src/PARENT's folders is listed, and includes none that is listed after it.
in_order() {
    local parent=$1 folder
    shift
    for folder in "src/$parent"*/; do
        [[ " $* " == *" $(basename "$folder") "* ]] || fail "$folder has no place in the order"
    done
    while [ $# -gt 1 ]; do
        folder=$1
        shift
        if grep -rnE "^#include \"$parent($(IFS='|' && echo "$*"))/" "src/$parent$folder"; then
            fail "src/$parent$folder includes a folder that comes after it"
        fi
    done
}
in_order "" "${order[@]}"
in_order body/ collision mover block
in_order script/ luau vm host roblox characters module run

standard='std(arg|atomic|bool|def|int|io|lib)|float|limits|math|string|immintrin|arm_neon|wasm_simd128'
for folder in "${core[@]}"; do
    if [ -d "src/$folder" ] && grep -rnE '^#include <' "src/$folder" | grep -v '^src/base/platform\.' |
        grep -vE "<($standard)\.h>"; then
        fail "src/$folder includes a system header; only src/base/platform.c may"
    fi
done

if grep -rnE "^#include [\"<](\.\./|($(IFS='|' && echo "${order[*]}"))/)" cli examples include; then
    fail "an internal header is used outside src"
fi
