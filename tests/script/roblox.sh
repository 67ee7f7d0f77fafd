#!/usr/bin/env bash
# Roblox's vocabulary: the scripts in roblox/, the examples, and the clips that come of them.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"
cases=$SINEW_SOURCE/tests/script/roblox examples=$SINEW_SOURCE/examples/scripts

# prints WORDS ARGUMENT...: `sinew run` succeeds, and its last line is WORDS.
prints() {
    exits 0 "" run "${@:2}"
    [ "$(tail -n 1 out.txt)" = "$1" ] || fail "sinew run ${*:2}: printed \"$(cat out.txt)\", want \"$1\""
}

for name in datatypes instances joints tracks humanoids tweens any_rig combat reaching; do
    prints "done" "$cases/$name.luau" --seconds 15
done
# Recording it takes the havoc through the scene too.
prints "done" "$cases/destroyed.luau" --seconds 5 -o havoc.glb
prints "done" "$cases/any_rig.luau" --rig r6
exits 0 "" convert r15 -o body.glb
prints "done" "$cases/any_rig.luau" --rig body.glb -o guest.glb

awk -F' *[|] *' 'BEGIN { printf "local ROWS = {" } /^## Datatypes/ { exit } END { print "}" }
    $2 ~ /^[A-Z]/ && $2 != "Class" && $4 $5 $6 != "" { printf "{ \"%s\", \"%s \", \"%s\", \"%s\" },", $2, $4, $5, $6 }' \
    "$SINEW_SOURCE/docs/roblox-api.md" | cat - "$cases/members.luau" >members.luau
prints "done" members.luau --seconds 2 -o members.glb

prints "on guard at z = -12" "$examples/patrol.luau" --seconds 4
prints "Completed" "$examples/lamp.luau" --export lamp.rbxmx -o lamp.glb
grep -q CurveAnimation lamp.rbxmx || fail "the lamp's clip is not made of curves"
answers '[.rigs[0].joints[].name] | index("Shade") != null' info lamp.glb

# The punch as it was authored, and as it was recorded, put the hand where the script saw it.
cat "$examples/punch.luau" - >punch.luau <<'EOF'
track:Play(0, 1, 0)
track.TimePosition = 0.8
task.wait()
print(`[{character.HumanoidRootPart.CFrame:PointToObjectSpace(character.RightHand.Position)}]`)
track:Stop(0)
EOF
exits 0 "" run punch.luau
hand=$(tail -n 1 out.txt)
prints "the fist lands 2.4 studs ahead" "$examples/punch.luau" --export authored.rbxm -o recorded.rbxm
for file in authored.rbxm recorded.rbxm; do
    answers '.clips[0].markers | length == 1 and .[0].name == "Hit" and (.[0].time - 0.45 | fabs) < 0.02' info $file
    answers "[.frames[0].joints[] | select(.name == \"RightHand\") | .world[12:15], $hand] | transpose |
        all(.[0] - .[1] | fabs < 0.005)" pose $file --time 0.8
    # It starts in its guard, and not with a frame of the rest pose.
    answers '.frames[0].joints[] | select(.name == "RightHand") | .world[13] > 0' pose $file --time 0
done

# What a script does to a C1, or with a Weld in a motor's place, is recorded for the body as it was.
cat >welds.luau <<'EOF'
local character = game.Players.LocalPlayer.Character
local torso, weld = character.Torso, Instance.new("Weld")
torso["Right Shoulder"]:Destroy()
weld.Part0, weld.Part1, weld.C0, weld.Parent = torso, character["Right Arm"], CFrame.new(2, 1, 0) * CFrame.Angles(0, 0, 2), torso
character.HumanoidRootPart.RootJoint.C1 *= CFrame.new(0, 1, 0) * CFrame.Angles(0.4, 0, 0)
task.wait(0.1)
local function hundredths(v) return (v * 100 + Vector3.one / 2) // 1 end
local function places()
	local arm = character.HumanoidRootPart.CFrame:ToObjectSpace(character["Right Arm"].CFrame)
	return `{hundredths(arm.Position)} {hundredths(arm.UpVector)} {hundredths(torso.Position)}`
end
print(places())
EOF
exits 0 "" run welds.luau --rig r6 -o welds.rbxm
places=$(cat out.txt)
cat >>welds.luau <<'EOF'
game.Players.LocalPlayer:LoadCharacter()
character = game.Players.LocalPlayer.Character
torso = character.Torso
local animation = Instance.new("Animation")
animation.AnimationId = "welds.rbxm"
character.Humanoid:LoadAnimation(animation):Play(0, 1, 0)
task.wait(0.1)
print(places())
EOF
prints "$places" welds.luau --rig r6 --seconds 1

# An export is the instances themselves: a clip would spell this easing another way, and has no attributes.
cat >authored.luau <<'EOF'
local sequence = Instance.new("KeyframeSequence")
sequence:SetAttribute("Author", "me")
Instance.new("Pose", Instance.new("Keyframe", sequence)).EasingStyle = Enum.PoseEasingStyle.Cubic
game.KeyframeSequenceProvider:RegisterKeyframeSequence(sequence)
sequence:ClearAllChildren()
EOF
exits 0 "" run authored.luau --export verbatim.rbxm
cat >fetch.luau <<'EOF'
local sequence = game.KeyframeSequenceProvider:GetKeyframeSequenceAsync("verbatim.rbxm")
print(sequence:GetAttribute("Author") .. " " .. sequence.Keyframe.Pose.EasingStyle.Name)
EOF
prints "me Cubic" fetch.luau
exits 0 "" run authored.luau --export changed.rbxmx --as curves
grep -q CurveAnimation changed.rbxmx || fail "--as did not change the export's form"

cat >warnings.luau <<'EOF'
local character = game.Players.LocalPlayer.Character
local animation = Instance.new("Animation")
for _, id in { "rbxassetid://5", "lamp.rbxmx", "body.glb#wave" } do
    animation.AnimationId = id
    print(character.Humanoid.Animator:LoadAnimation(animation).Length > 0)
end
game.Players.PlayerAdded:Connect(print) character:WaitForChild("Animate", 0.1)
character.Head.Anchored, character.UpperTorso.Anchored, character.Head.Neck.Transform = true, true, CFrame.new(0, 1, 0)
character:WaitForChild("Animate")
EOF
exits 0 'warnings.luau:5: no animation has the id "rbxassetid://5"' run warnings.luau
[ "$(xargs <out.txt)" = "false true true" ] || fail "the wrong tracks are empty: $(cat out.txt)"
for words in '--asset "rbxassetid://5=FILE"' '"Nod" moves nothing on "Player1"' 'warnings.luau:9: Infinite yield' \
    'Head.Neck moves nothing, since Anchored' 'PlayerAdded will not fire'; do
    grep -qF -- "$words" err.txt || fail "no \"$words\" in: $(cat err.txt)"
done
echo 'Instance.new("Part").Colour = 1' >mistake.luau
exits 1 'mistake.luau:1: Colour is not a valid member of Part "Part"; the nearest are "Color"' run mistake.luau
exits 1 "the file holds no rig" run "$cases/any_rig.luau" --rig authored.rbxm
echo 'while true do Instance.new("Part", workspace) end' >runaway.luau
exits 1 "--max-memory" run runaway.luau --max-memory 8
