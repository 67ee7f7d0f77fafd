#!/usr/bin/env bash
# Block bodies from the command: skins as files, --set, --resources, converting, and scene documents.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"

near='def near(a; b): (a - b | fabs) < 0.001; def joint(n): .frames[0].joints[] | select(.name == n);'

# sheet FILE SIZE: a grey picture.
sheet() {
    mkdir -p "$(dirname "$1")"
    ffmpeg -v error -f lavfi -i "color=gray:s=$2" -frames:v 1 -f image2 -c:v png "file:$1"
}
sheet me.png 64x64
sheet "old skin.dat" 128x64
sheet odd.png 64x48
sheet pack/assets/minecraft/textures/iron.png 64x32
sheet pack/skins/guard.png 64x32

# ---- A skin is a body ----

answers '.format == "skin" and .skin.legacy == false and .skin.slim == false and (.meshes | length) == 12' info me.png
answers '.skin.legacy and .skin.width == 128' info "old skin.dat"
answers '[.clips[].name] == ["idle", "walk", "run", "attack", "crouch", "swim"] and .skin == null' info block
exits 1 "odd.png: the picture is 64x48; a skin is 64x64, or the legacy 64x32" info odd.png

# It plays no clip unless asked, its age is the time, and a clip lies over its state.
answers "$near"'near(joint("rightLeg").world[14]; 0) and near(joint("rightArm").transform[1]; 0.0998)' pose me.png --time 0
answers "$near"'near(joint("rightArm").transform[1]; 0.0395)' pose block --time 2.5
for way in --vertices --runtime; do
    answers "$near"'near(joint("head").world[13]; 1.4875) and near(joint("head").world[8]; -0.8415) and joint("rightLeg").world[14] > 0.5' \
        pose me.png --time 0 --clip walk --set crouching=true --set lookYaw=1 "$way"
done

# ---- --set and --resources ----

exits 2 '"crouch" is not a property of a block body; the nearest: "crouching"' pose block --time 0 --set crouch=true
exits 2 "NAME=VALUE" pose block --time 0 --set crouching
exits 2 "it runs from 0 to 1" pose block --time 0 --set attackTime=2
exits 2 "--set is for a block body" pose r15 --time 0 --set slim=true
exits 1 "a sheet of armour is 64x32" info block --set chest=me.png
answers '(.meshes | length) == 15 and .images == 2 and .skin.legacy and .skin.slim' info me.png --set slim=true \
    --set chest=minecraft:textures/iron.png --set skin=res://skins/guard.png --resources nowhere --resources pack/
answers '.skin.legacy == false' info me.png --set skin=res://skins/guard.png
grep -qF 'the sheet "res://skins/guard.png" is missing' err.txt || fail "no warning of a missing sheet"
grep -qF -- "--resources DIR" err.txt || fail "no cure for a missing sheet"

# ---- Converting ----

exits 0 "" convert me.png -o me.glb --set cape=pack/skins/guard.png --set leftArm.visible=false
answers '(.clips | length) == 6 and .images == 2 and ([.meshes[].name] | index("cape") != null and index("leftArm") == null)' info me.glb
# glTF faces +Z, so the right leg that was behind on the right is now at -X and -Z.
answers "$near"'joint("rightLeg").world | near(.[12]; -0.11875) and .[6] > 0.9' pose me.glb --clip run --time 0
exits 0 "" convert r15 --clip wave --to me.png --set scale=2 -o wave.glb
answers "$near"'near(joint("head").world[13]; 3)' pose wave.glb --time 0

# ---- Scene documents ----

document() {
    echo '{"version": 1, "name": "s", "nodes": [{"name": "guard", "components": [{"component": "block_body"'"$1"'}'"${2:-}"']}]}' >s.scene.json
}
document ', "skin": "res://skins/guard.png", "chest": "minecraft:textures/iron", "head.color": "#808080", "remove": ["leftArm"],
    "limbs": [{"name": "tail", "plain": true}], "joints": [{"name": "tail", "part0": "torso", "part1": "tail"}],
    "tools": [{"name": "ball", "mesh": "sphere", "hand": "right"}]' \
    ', {"component": "animator", "tracks": [{"clip": "run"}]}, {"component": "movement", "walkSpeed": 2}'
exits 0 "" info s.scene.json --resources pack
if [ -s err.txt ] || ! grep -q "14 draws" out.txt || ! grep -q "plays run" out.txt; then
    fail "the block body is not as the document has it: $(cat out.txt err.txt)"
fi
exits 0 'guard: block_body: the sheet "res://skins/guard.png" is missing' info s.scene.json
document ', "crouch": true'
exits 1 'guard: block_body: "crouch" is not a property' info s.scene.json
document ', "slim": "yes"'
exits 1 "slim" info s.scene.json
document ', "joints": [{"name": "tail", "part1": "tail"}]'
exits 1 'no limb named "tail"' info s.scene.json
document ', "skin": "../me.png"'
exits 1 "outside" info s.scene.json
document '' ', {"component": "crowd", "count": 4}'
exits 1 "give a mesh_renderer the skin" info s.scene.json
