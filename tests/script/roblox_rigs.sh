#!/usr/bin/env bash
# Real rigs as a Roblox script's character, and real files as its instances.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"
need_shared

for rig in "$SINEW_SHARED"/corpus/{roblox/rigs/*,gltf/CesiumMan.glb,mocap/cmu_01_01.bvh}; do
    exits 0 "" run "$SINEW_SOURCE/tests/script/roblox/any_rig.luau" --rig "$rig"
    grep -qx "done" out.txt || fail "the script did not finish on $rig"
done

cat >files.luau <<EOF
local holder = sinew.load("$SINEW_SHARED/corpus/roblox/other/attributes.rbxm"):GetChildren()[1]
holder:SetAttribute("Added", 1)
sinew.save(holder:Clone(), "attributes.rbxmx")
local again = sinew.load("attributes.rbxmx"):GetChildren()[1]
print(again:GetAttribute("Added"), again:GetAttribute("String"), again:GetAttribute("Vector3"))
sinew.load("$SINEW_SHARED/corpus/roblox/other/all-instances.rbxl").Parent = workspace
task.wait()
print(#workspace:GetDescendants() > 200)
EOF
exits 0 "" run files.luau --allow "$SINEW_SHARED/corpus/roblox/other/" -o files.glb
[ "$(xargs <out.txt)" = "1 Hello, world! 1, 2, 3 true" ] || fail "the files were read as: $(cat out.txt)"
