#!/usr/bin/env bash
# Real files: what is no humanoid, what travels, and what check must keep quiet about.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"
need_shared
corpus=$SINEW_SHARED/corpus

exits 1 "leftUpperArm, rightUpperArm" convert "$corpus/gltf/Fox.glb" --to r15 -o fox.rbxm
echo '{"leftUpperArm": "b_LeftUpperArm_09", "rightUpperArm": "b_RightUpperArm_06"}' >fox.json
exits 0 "" convert "$corpus/gltf/Fox.glb" --clip Walk --to r15 --map fox.json -o fox.rbxm

farthest='[.frames[].joints[] | select(.name == "LowerTorso") | .world | .[12], .[14] | fabs] | max'
answers "$farthest > 2" pose "$corpus/mocap/cmu_01_01.bvh" --to r15 --time 0,1,2,3
answers "$farthest < 0.5" pose "$corpus/mocap/cmu_01_01.bvh" --to r15 --in-place --time 0,1,2,3

exits 0 "" check "$corpus/roblox/r15_bow.rbxm" "$corpus/roblox/r6_walk.rbxm"
exits 0 "" check "$corpus/gltf/RobotExpressive.glb" --clip Running
exits 0 "" check "$corpus/gltf/Knight.glb" --clip Walking_A
