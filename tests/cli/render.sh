#!/usr/bin/env bash
# sinew render: what it writes, read back by ffmpeg, and how it fails.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"
# shellcheck source=../render/support/drawing.sh
source "$(dirname "$0")/../render/support/drawing.sh"

small=(--size 48 --software --no-shadows --no-antialias)
clear=("${small[@]}" --background transparent)

# probes FILE WANT: ffprobe gives that for its codec, width, height and frames.
probes() {
    local got
    got=$(ffprobe -v error -count_frames -show_entries stream=codec_name,width,height,nb_read_frames -of csv=p=0 "file:$1")
    [ "$got" = "$2" ] || fail "$1 is $got, not $2"
}

# pixel FILE X Y: its red, green, blue and alpha.
pixel() {
    ffmpeg -v error -i "$1" -vf "format=rgba,crop=1:1:$2:$3" -frames:v 1 -f rawvideo - | od -An -tu1 | xargs
}

# ---- Pictures and films ----

# The built-in faces -Z with its hips at the origin, so the camera and the ground must both follow it.
answers '.times == [0] and .ground_height < -2.9 and .ground_height > -3.1' render r15 -o front.png --camera front "${clear[@]}"
read -r red _ blue alpha < <(pixel front.png 20 40)
[[ $alpha -eq 255 && $red -gt $blue ]] || fail "from the front, the orange right leg is not on the left"
[ "$(pixel front.png 0 0)" = "0 0 0 0" ] || fail "the background is not transparent"

answers '.times == [2] and .draw_calls == 0' render slide.gltf --time 9 -o bones.PNG "${small[@]}" --background '#204060'
[ "$(pixel bones.PNG 0 0)" = "32 64 96 255" ] || fail "the background is $(pixel bones.PNG 0 0)"
answers '.times == [0, 0.5, 1, 1.5] and .width == 192 and .height > 48' render slide.gltf --frames 4 -o sheet.png "${small[@]}"
answers '.times == [0, 1.5, 3, 4.5]' render slide.gltf --frames 4 --seconds 6 -o sheet.png "${clear[@]}"
answers '.times == [1, 0.25]' render slide.gltf --time 1,0.25 -o sheet.png "${clear[@]}"

answers '.frames == 10' render slide.gltf --fps 5 -o slide.gif "${clear[@]}"
probes slide.gif gif,48,48,10
answers '.frames == 8' render slide.gltf --fps 2 --turntable -o slide.webp "${clear[@]}"
[ "$(grep -oa ANMF slide.webp | wc -l)" -eq 8 ] || fail "the WebP has the wrong number of frames"
# shellcheck disable=SC2016 # The name is meant to look like a command.
hostile='-http:$(touch gotcha); 100%d é.mp4'
answers '.frames == 3' render slide.gltf --seconds 0.1 --size 33x21 --software -o "$hostile"
probes "$hostile" h264,34,22,3
[ ! -e gotcha ] || fail "a file's name was run"

answers true render r6 --clip walk -o one.png "${clear[@]}"
calls=$(jq .draw_calls out.txt) triangles=$(jq .triangles out.txt)
answers ".draw_calls == $calls and .triangles == 9 * $triangles" render r6 --clip walk --crowd 9 -o crowd.png "${clear[@]}"
answers ".triangles < $triangles and .triangles > 0" render r6 --hide '*Arm' --hide Head --skeleton -o hidden.png "${clear[@]}"

# ---- A scene document: a cube rises by 2 in a second, and fades out ----

answers '.times == [0.5]' render rising.scene.json --time 0.5 -o rising.png "${clear[@]}"
read -r _ _ _ alpha < <(pixel rising.png 24 12)
[[ $alpha -ge 127 && $alpha -le 128 ]] || fail "half way, the cube's alpha is $alpha"
[ "$(pixel rising.png 24 24)" = "0 0 0 0" ] || fail "the cube has not risen"
exits 2 "is for a model" render rising.scene.json --crowd 2 -o none.png

sed 's/#f80/#fff/' rising.scene.json >white.scene.json
exits 0 "" render white.scene.json -o white.png "${small[@]}" --ground none
[ "$(pixel white.png 0 0)" = "52 58 72 255" ] || fail "a white body is not given the dark background"
exits 0 "nothing to draw" render rising.scene.json --hide box -o empty.png "${clear[@]}"

# A body that its node turns round is still seen from the front.
echo '{"nodes": [{"transform": {"rotation": {"y": 3.1415927}}, "components": [
    {"component": "mesh_renderer", "mesh": "r15", "material": "default"}]}]}' >turned.scene.json
exits 0 "" render turned.scene.json -o turned.png --camera front "${clear[@]}"
read -r red _ blue alpha < <(pixel turned.png 20 40)
[[ $alpha -eq 255 && $red -gt $blue ]] || fail "a turned body is not seen from its front"

jq '.nodes[1].components += [{component: "crowd", count: 1000}]' rising.scene.json >fading.scene.json
answers '.draw_calls == 2' render fading.scene.json --time 0.5 -o fading.png "${clear[@]}"

# ---- Failures, which leave a file that was there as it was ----

mkdir kept
for name in old.png old.gif old.mp4; do
    echo old >"kept/$name"
done
exits 2 "needs -o" render r6
exits 2 ".png, .gif, .webp or .mp4" render r6 -o kept/a.jpg
exits 2 "640x360" render r6 -o kept/old.png --size 0x4
exits 2 "front, back" render r6 -o kept/old.png --camera above
exits 2 "hex digits" render r6 -o kept/old.png --background 12345
exits 2 "--time takes seconds" render r6 -o kept/old.png --time nan
exits 2 "more than one frame" render r6 -o kept/old.png --turntable
exits 2 "cannot be transparent" render r6 -o kept/old.mp4 --background transparent
exits 1 '"Torso"' render r6 -o kept/old.png --hide Trunk
exits 1 "50 frames a second" render r6 --clip walk -o kept/old.gif --fps 60
exits 1 "make the folder first" render r6 --clip walk -o kept/none/a.gif
exits 1 "make the folder first" render slide.gltf -o kept/none/a.png "${clear[@]}"

without_driver exits 1 "mesa-vulkan-drivers" render r6 --clip walk -o kept/old.gif
without_driver answers '.clips[0].name == "Slide"' info slide.gltf
if ldd "$SINEW_BUILD/sinew" | grep -E 'libvulkan\.so|libglfw'; then
    fail "the program cannot start without those"
fi

mkdir tools
ln -s "$(command -v grep)" "$(command -v cat)" tools
PATH=$PWD/tools exits 1 "apt install ffmpeg" render slide.gltf -o kept/old.mp4
printf '#!/bin/sh\necho "no such encoder" >&2\nexit 1\n' >tools/ffmpeg
chmod +x tools/ffmpeg
PATH=$PWD/tools exits 1 "no such encoder" render slide.gltf -o kept/old.mp4 "${small[@]}"

(ulimit -f 1 && exits 1 "ffmpeg failed" render slide.gltf --frames 8 -o kept/old.mp4 "${small[@]}")
(ulimit -f 4 && exits 1 "larger than this system allows" render slide.gltf -o kept/old.gif "${clear[@]}")

"$sinew" render slide.gltf --seconds 9999 -o kept/old.mp4 "${small[@]}" 2>err.txt &
eventually "the film is started" compgen -G 'kept/.sinew-*'
kill -TERM $!
status=0
wait $! || status=$?
[ $status -eq 1 ] || fail "an interrupted render ends with $status"

[[ $(ls -A kept) == $'old.gif\nold.mp4\nold.png' && $(cat kept/*) == $'old\nold\nold' ]] || fail "failures left: $(ls -A kept)"

# ---- Progress shows on a terminal, and only there ----

timeout --foreground 60 script -qfec "exec '$sinew' render slide.gltf --seconds 9999 -o long.webp ${clear[*]}" /dev/null </dev/null >terminal.txt &
eventually "progress is shown" grep -qE 'frame [0-9]+ of 299970' terminal.txt
kill -TERM $!
wait $! || true
if grep -q frame err.txt; then
    fail "progress was written to a file"
fi

# ---- Block bodies ----

answers '.times == [9] and .draw_calls == 10' render block "${small[@]}" --time 9 --hide head -o aged.png
answers '.draw_calls == 2' render block "${small[@]}" --first-person -o arm.png
answers '.times == [0.1]' render block "${small[@]}" --first-person --clip attack --time 0.1 -o swung.png
! cmp -s arm.png swung.png || fail "the first-person arm does not play the attack"
answers '.frames == 14' render block "${small[@]}" --clip walk -o steps.gif
ffmpeg -v error -f lavfi -i color=gray:s=64x32 -frames:v 1 cloth.png
exits 2 "./cloth.png is an input" render cloth.png -o ./cloth.png
exits 2 "cloth.png is an input" render block --set chest=cloth.png -o cloth.png
echo '{"minecraft:geometry": [{"bones": [{"name": "a", "cubes": [{"size": [1, 1, 1]}]}]}]}' >cloth.geo.json
exits 2 "cloth.png is an input" render cloth.geo.json -o cloth.png
exits 2 "needs a block body" render r15 --first-person -o arm.png
exits 0 "" render "$SINEW_SOURCE/examples/blocks.scene.json" "${small[@]}" -o six.png
