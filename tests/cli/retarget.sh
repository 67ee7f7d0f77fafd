#!/usr/bin/env bash
# --to, --map, --mirror, --in-place and check, through the commands.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"

# finds FILTER ARGUMENT...: check ends with status 3, and the jq filter is true of its findings.
finds() {
    exits 3 "" check "${@:2}" --json
    jq -e ".findings | $1" out.txt >/dev/null || fail "check ${*:2}: not true: $1: $(cat out.txt)"
}
# shellcheck disable=SC2016
where='def w($f; $n): .frames[$f].joints[] | select(.name == $n) | .world[12:15];'

# Every kind of body to every other, and through the writers.
answers '.rigs[0].humanoid | .found and .forward == [0, 0, -1] and .map.leftLowerArm == "LeftLowerArm"' info r15
answers "$where"' w(0; "rightArm")[1] > 1.4 and w(0; "leftArm")[1] < 1.2' pose r15 --clip wave --to block --time 1
answers "$where"' w(0; "Left Arm")[1] > 0.5' pose r15 --clip wave --to r6 --mirror --time 1 --runtime
answers "$where"' w(0; "rightArm")[1] > 1.4' pose block --clip wave --time 1
exits 0 "" convert r15 --clip attack --to r6 -o attack.rbxmx
answers '.clips[0] | .rig_name == "R6" and .markers[0].name == "Hit" and .priority == "Action" and (.loop | not)' info attack.rbxmx
exits 0 "" convert r6 --to r15 -o all.glb
answers '(.clips | length) == 10 and .rigs[0].humanoid.found' info all.glb
exits 2 "also an input" convert r15 --to all.glb -o all.glb
exits 1 "no such file" pose r15 --clip walk --to absent.glb
answers '.frames[0].joints | any(.name == "Left Arm")' pose R15 --clip walk --to R6

# The two ways to forget --to.
exits 0 "add --to r15" convert block --clip stock:wave -o wave.rbxm
exits 0 "give the rig to --to" pose r15 --clip walk --rig block
exits 0 "" convert all.glb --clip walk -o walk.rbxm
if grep -qF -- --to err.txt; then fail "an avatar's own joints got a warning"; fi

# A rig that neither names nor shape give away: one arm is missing from its place.
node() { printf '{"name": "%s", "translation": [%s]%s}' "$1" "$2" "${3:+, \"children\": [$3]}"; }
nodes="$(node a 0,1,0 1,2,5), $(node b 0,0.5,0 8,11)"
for limb in "l 0.1,0,0 0,-0.5,0 3" "r -0.1,0,0 0,-0.5,0 6" "x 0.2,0,0 0.3,0,0 9" "y 0.1,0.1,0 0,0.3,0 12"; do
    read -r name start bone next <<<"$limb"
    nodes+=", $(node "${name}1" "$start" "$next"), $(node "${name}2" "$bone" $((next + 1))), $(node "${name}3" "$bone")"
done
odd() { echo "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [$nodes]$1}"; }
odd "" >odd.gltf
exits 1 "nothing was found for hips, chest, leftUpperArm" pose r15 --clip walk --to odd.gltf
grep -qF -- --map err.txt || fail "the message does not say how to map it"
printf '\xef\xbb\xbf{"leftFoot": "l3", "right_foot": "r3", // By index:\r\n "Left Hand": "x3", "rightHand": 7,}' >map.json
answers '.rigs[0].humanoid | .found and .map.rightUpperArm == "y1" and .map.chest == "b"' info odd.gltf --map map.json
jq '.rigs[0].humanoid.map' out.txt >whole.json
for map in map.json target=whole.json; do
    answers "$where"' w(0; "l3")[2] > 0.2' pose r15 --clip walk --to odd.gltf --map "$map"
done
answers "$where"' w(0; "l3")[2] > 0.2' pose odd.gltf --clip walk --map map.json
exits 1 'no joint "l3"' pose r15 --clip walk --to odd.gltf --map source=map.json
echo '{"leftHnad": "x3"}' >bad.json
exits 1 'nearest: "leftHand"' info odd.gltf --map bad.json
echo '{"leftHand": "x3", "rightHand": "x3"}' >bad.json
exits 1 "both leftHand and rightHand" info odd.gltf --map bad.json
echo '["x3"]' >bad.json
exits 1 "a map is a JSON object" info odd.gltf --map bad.json
echo '{"head": null}' >headless.json
answers '.rigs[0].humanoid.map.head == null' info r15 --map headless.json
odd ', "extensions": {"VRMC_vrm": {"humanoid": {"humanBones": {"leftFoot": {"node": 4}, "rightFoot": {"node": 7}}}},
    "VRM": {"humanoid": {"humanBones": [{"bone": "leftHand", "node": 10}, {"bone": "rightHand", "node": 13}, {"node": 99}]}}}' >odd.vrm
answers '.rigs[0].humanoid.found' info odd.vrm

# check: a punch whose elbow is turned -90 degrees about X, and whose legs are keyed for nothing.
pose() {
    printf '<Item class="Pose"><Properties><string name="Name">%s</string><CoordinateFrame name="CFrame"><X>0</X><Y>0</Y><Z>0</Z>' "$1"
    printf '<R00>1</R00><R01>0</R01><R02>0</R02><R10>0</R10><R11>%s</R11><R12>%s</R12><R20>0</R20><R21>%s</R21><R22>%s</R22>' $((1 - $2)) "$2" $((-$2)) $((1 - $2))
    printf '</CoordinateFrame></Properties>%s</Item>' "${*:3}"
}
cat >punch.rbxmx <<EOF
<roblox version="4"><Item class="KeyframeSequence"><Properties><string name="Name">punch</string></Properties><Item class="Keyframe">
$(pose HumanoidRootPart 0 "$(pose LowerTorso 0 "$(pose LeftUpperLeg 0)" "$(pose UpperTorso 0 "$(pose RightUpperArm 0 "$(pose RightLowerArm 1)")")")")
</Item></Item></roblox>
EOF
finds '.[0] | .kind == "hyperextension" and .severity == "error" and .joint == "RightLowerArm" and .time == 0' punch.rbxmx
finds 'map(.kind) | unique == ["frozen-joint"]' punch.rbxmx --ignore hyperextension
finds 'any(.kind == "unmatched")' punch.rbxmx --rig r6
exits 0 "" check punch.rbxmx r6 --ignore hyperextension,frozen-joint
grep -qF "Checked 11 clips: nothing found" out.txt || fail "no summary: $(cat out.txt)"
exits 2 "loop-seam" check punch.rbxmx --ignore seam
exits 1 "no such file" check absent.rbxm punch.rbxmx
grep -qF "right elbow" out.txt || fail "one bad file stopped the rest"
if "$sinew" run --help >/dev/null 2>&1; then
    echo 'local x: number = (' >broken.luau
    finds '.[0].kind == "syntax"' broken.luau
fi

# A BVH whose positions repeat its OFFSETs is reported by the format's rule, and used as it was meant.
printf 'HIERARCHY ROOT a { OFFSET 0 9 0 CHANNELS 1 Yposition }\nMOTION\nFrames: 1\nFrame Time: 1\n9\n' >whole.bvh
answers "$where"' w(0; "a")[1] == 18' pose whole.bvh
exits 0 "replace them" convert whole.bvh -o whole.glb
answers "$where"' w(0; "a")[1] | . > 0 and . < 10' pose whole.glb
