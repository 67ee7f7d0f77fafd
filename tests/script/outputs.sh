#!/usr/bin/env bash
# sinew run's pictures, films and window.
[ -n "${SINEW_OWN_DISPLAY:-}" ] || SINEW_OWN_DISPLAY=1 exec xvfb-run -a -s '-screen 0 200x200x24 -noreset' bash "$0"
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"
# shellcheck source=../render/support/drawing.sh
source "$(dirname "$0")/../render/support/drawing.sh"

small=(--no-shadows --no-antialias --ground none --background black)

# lit FILE: how many of its first frame's pixels are not black.
lit() {
    ffmpeg -v error -i "$1" -frames:v 1 -pix_fmt gray -f rawvideo - | tr -d '\0' | wc -c
}

frames_in() {
    ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 "$1"
}

# The camera follows a body that goes far, and a floor is not framed; a picture is of the run's end.
cat >far.luau <<'END'
local floor = Instance.new("Part", workspace)
floor.Anchored, floor.Size, floor.Position, floor.Color = true, Vector3.new(900, 1, 900), Vector3.new(0, -0.5, 0), Color3.new()
floor.Transparency = 0.999
game.Players.LocalPlayer.Character.Humanoid:Move(Vector3.zAxis)
task.wait(1)
sinew.picture("own.png", { width = 48, height = 48, camera = "left" })
print("its own")
END
exits 0 "far.png: 48x48, script at 8 s" run far.luau --seconds 8 -o far.png --size 48 "${small[@]}"
[ "$(cat out.txt)" = "its own" ] || fail "standard output is not the script's alone: $(cat out.txt)"
for picture in far.png own.png; do
    [ "$(lit $picture)" -gt 250 ] || fail "the body is lost in $picture: $(lit $picture) pixels"
done

# A film stops soon after the motion does, though a handler keeps the run going.
cat >nod.luau <<'END'
local neck = game.Players.LocalPlayer.Character.Head.Neck
game:GetService("RunService").Heartbeat:Connect(function() neck.C0 = CFrame.new(0, 0.8 + math.min(time(), 0.5), 0) end)
END
exits 0 "" run nod.luau -o nod.mp4 --size 16 --film-fps 10 "${small[@]}"
[ "$(frames_in nod.mp4)" = 10 ] || fail "the film has $(frames_in nod.mp4) frames"

echo 'print(workspace) error("broken")' >bad.luau
exits 1 "broken" run bad.luau -o bad.png
[ ! -e bad.png ] || fail "a run that failed was written"
exits 2 ".rbxm, .rbxmx" run nod.luau -o nod.txt
exits 2 "needs a block body" run nod.luau -o nod.png --first-person --seconds 0
exits 2 "would be written over" run nod.luau --rig slide.gltf -o slide.gltf
exits 0 "" run "$SINEW_SOURCE/examples/scripts/stroll.luau" --seconds 3
grep -q 'the hand is 0\.' out.txt || fail "the example printed: $(cat out.txt)"

# The window runs the script again when a module of its is saved, and outlasts an error.
echo 'print(workspace, require("./word"))' >shown.luau
echo 'return "first"' >word.luau
"$sinew" run shown.luau --view --size 64 --software "${small[@]}" >viewer.txt 2>&1 &
viewer=$!
trap 'kill $viewer 2>/dev/null || true; rm -rf "$scratch"' EXIT
eventually "the window opens" xdotool search --name 'shown.luau - sinew$'
echo 'return +' >word.luau
eventually "the error is reported" grep -q 'word.luau:1: expected' viewer.txt
echo 'return "second"' >word.luau
eventually "the script runs again" grep -q second viewer.txt
kill $viewer
wait $viewer || fail "the viewer ended with $?: $(cat viewer.txt)"

ffmpeg -v error -f lavfi -i color=gray:s=64x64 -frames:v 1 worn.png
echo 'world:add("Character", {}).appearance.skin = "worn.png"' >wearer.luau
exits 2 "worn.png is an input" run wearer.luau --seconds 0.1 -o worn.png
