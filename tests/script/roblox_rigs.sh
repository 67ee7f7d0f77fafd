#!/usr/bin/env bash
# Real rigs as a Roblox script's character.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"
need_shared

for rig in "$SINEW_SHARED"/corpus/{roblox/rigs/*,gltf/CesiumMan.glb,mocap/cmu_01_01.bvh}; do
    exits 0 "" run "$SINEW_SOURCE/tests/script/roblox/any_rig.luau" --rig "$rig"
    grep -qx "done" out.txt || fail "the script did not finish on $rig"
done
