#!/usr/bin/env bash
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"

for format in glb gltf rbxm rbxmx; do
    exits 0 "" convert r15 -o "all.$format"
    exits 0 "" convert r15 -o "again.$format"
    cmp "all.$format" "again.$format" || fail "two conversions to $format differ"
    answers '.clips | length == 10' info "all.$format"
    exits 0 "" convert "all.$format" --clip walk -o "walk.$format"
    answers '.clips | length == 1 and (.[0] | .name == "walk" and .loop and .priority == "Movement"
        and [.markers[].value] == ["Left", "Right"])' info "walk.$format"
done

# A clip with no rig of its own gets the built-in that fits it.
exits 0 "" convert r6 --clip wave -o r6.rbxmx
exits 0 "" convert r6.rbxmx -o r6.GLB
answers '[.rigs[0].joints[].name] | index("Right Arm") != null' info r6.GLB
exits 0 "were left out" convert r6.rbxmx --rig r15 -o wrong.glb

# Clips for different bodies each bring their own, once.
exits 0 "" convert r15 --clip wave -o r15.rbxmx
{
    echo '<roblox version="4">'
    for name in r15 r6 r15; do
        sed -n '/<Item/,$p' "$name.rbxmx" | sed 's|</roblox>||; s| referent="[^"]*"||'
    done
    echo '</roblox>'
} >mixed.rbxmx
exits 0 "" convert mixed.rbxmx -o mixed.gltf
jq -e '[.nodes[.scenes[0].nodes[]].name] == ["R15", "R6"] and (.animations | length == 3)' mixed.gltf >/dev/null ||
    fail "the clips did not each get their body"
exits 0 '3 clips are named "wave"' convert mixed.rbxmx --clip wave -o first.glb

# Writing over an input is allowed only where all of it is kept.
cp all.rbxm before.rbxm
exits 2 "also an input" convert all.rbxm --clip walk -o ./all.rbxm
exits 2 "also an input" convert all.glb -o all.glb
exits 2 "also an input" convert walk.rbxm --rig all.glb -o all.glb
cmp all.rbxm before.rbxm || fail "a model was written over with one of its clips"
cmp all.glb again.glb || fail "a rig's file was written over"
exits 0 "" convert all.rbxm -o all.rbxm

exits 0 "" convert walk.rbxm --as curves -o curves.rbxmx
grep -q CurveAnimation curves.rbxmx || fail "--as curves wrote no CurveAnimation"
exits 0 "" convert curves.rbxmx --as keyframes --format rbxmx -o keys.xml
grep -q KeyframeSequence keys.xml || fail "--as keyframes wrote no KeyframeSequence"

exits 0 "within 0.01" convert r15 --clip wave --tolerance 0.01 -o coarse.glb
exits 0 "within 0.0005" convert r15 --clip wave -o fine.glb
[ "$(wc -c <coarse.glb)" -lt "$(wc -c <fine.glb)" ] || fail "a larger tolerance saved nothing"

"$SINEW_BUILD/examples/author" slash.rbxmx >/dev/null
answers '.clips[0].markers | any(.name == "Hit" and (.time - 0.76 | fabs) < 1e-6)' info slash.rbxmx

# A batch goes on past a failure, and writes over neither an input nor an earlier output.
echo "not a model" >broken.rbxm
cp walk.glb before.glb
exits 1 "broken.rbxm" convert broken.rbxm walk.rbxm walk.glb --out-dir .
grep -q "Converted 2 of 3" out.txt || fail "no summary in: $(cat out.txt)"
cmp walk.glb before.glb || fail "an input was written over"
[[ -s walk-2.glb && -s walk-3.glb && ! -e broken.glb ]] || fail "the batch wrote the wrong files"
answers '.converted == 2 and .files[1].output == "new/folder/r6.gltf"' convert r15 r6 --out-dir new/folder --format gltf

exits 1 "walk" convert r15 --clip wlak -o walk.glb
cmp walk.glb before.glb || fail "a failure cost the file that was there"
echo '<roblox version="4"></roblox>' >empty.rbxmx
exits 1 "empty.rbxmx: it holds no rig and no clip" convert empty.rbxmx -o empty.glb
exits 1 "folder does not exist" convert r15 -o missing/out.glb
exits 2 "either -o" convert r15
exits 2 "--out-dir" convert r15 r6 -o two.glb
exits 2 "glb, gltf, rbxm" convert r15 -o out.obj
exits 2 "only for rbxm" convert r15 --as curves -o out.glb
exits 2 "--tolerance" convert r15 --tolerance 0 -o out.glb
[ -z "$(find . -name '*.tmp')" ] || fail "a temporary file was left behind"
