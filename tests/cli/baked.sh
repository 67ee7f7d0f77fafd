#!/usr/bin/env bash
# The commands on a .sinew file.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"

# poses_alike ERROR "ARGUMENTS" "ARGUMENTS": the two give the same frames and transforms.
poses_alike() {
    local side words
    for side in 2 3; do
        read -ra words <<<"${!side}"
        "$sinew" pose "${words[@]}" --time 0,0.31,0.6 --json |
            jq '[.frames[].joints[] | .world[], .transform[]]' >"$side.json"
    done
    jq -se "(.[0] | length > 0) and (transpose | all((.[0] - .[1] | fabs) <= $1))" 2.json 3.json >/dev/null ||
        fail "$2 and $3 differ by more than $1"
}

exits 0 "" convert r15 -o r15.sinew
exits 0 "" convert r15 -o again.sinew
cmp r15.sinew again.sinew
answers '.format == "sinew" and (.clips | any(.name == "walk" and .loop and (.markers | length > 0)))' info r15.sinew
poses_alike 0.002 "r15 --clip wave" "r15.sinew --clip wave"
poses_alike 0.002 "r15 --clip wave" "r15.sinew --clip wave --runtime"
poses_alike 0.002 "r15 --clip wave" "r15.sinew --clip wave --rig r15"
answers '.clip_bytes > 0' bench r15.sinew --clip walk --characters 2 --frames 2

exits 0 "" convert r15 -o small.sinew --tolerance 0.05
[ "$(wc -c <small.sinew)" -lt "$(wc -c <r15.sinew)" ] || fail "a tolerance did not make the file smaller"
poses_alike 0.05 "r15 --clip run" "small.sinew --clip run"
exits 0 "" convert small.sinew -o copy.sinew
cmp small.sinew copy.sinew || fail "clips were packed a second time"
exits 0 "" convert small.sinew --clip run -o run.sinew
poses_alike 0 "small.sinew --clip run" "run.sinew"
exits 2 "--tolerance must be" convert r15 -o bad.sinew --tolerance 0

# On to another format and back; a clip with no rig in its file brings the body that fits it.
exits 0 "" convert r15.sinew --clip wave -o wave.rbxm
exits 0 "" convert wave.rbxm -o wave.sinew
answers '(.rigs | length) == 1 and (.meshes | length) > 0' info wave.sinew
poses_alike 0.005 "r15 --clip wave" "wave.sinew"
exits 0 "match nothing on the rig" convert wave.rbxm --rig r6 -o r6.sinew

# A file from the first release, which every later one must open. Never write it again.
answers '.frames[0] | (.meshes | length == 7) and (.joints[] | select(.name == "Right Arm") | .world[13] - 0.9801 | fabs < 1e-4)' \
    pose "$SINEW_SOURCE/tests/baked/version1.sinew" --time 0.5 --vertices

head -c 5000 r15.sinew >short.sinew
exits 1 "short.sinew: it is cut short" info short.sinew
{ cat short.sinew && printf '?' && tail -c +5002 r15.sinew; } >changed.sinew
exits 1 "checksum" pose changed.sinew --time 0
