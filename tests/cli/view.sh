#!/usr/bin/env bash
# sinew view on a display of its own: keys and the pointer go in, and the title and the pixels come out.
[ -n "${SINEW_OWN_DISPLAY:-}" ] || SINEW_OWN_DISPLAY=1 exec xvfb-run -a -s '-screen 0 400x300x24 -noreset' bash "$0"
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"
# shellcheck source=../render/support/drawing.sh
source "$(dirname "$0")/../render/support/drawing.sh"

DISPLAY='' WAYLAND_DISPLAY='' exits 1 "sinew render" view slide.gltf
without_driver exits 1 "mesa-vulkan-drivers" view slide.gltf
exits 2 "cannot be transparent" view slide.gltf --background transparent

"$sinew" view slide.gltf --time 0.5 --fps 10 --size 320x240 --background 204060 --software --no-shadows 2>viewer.txt &
viewer=$!
trap 'kill $viewer 2>/dev/null || true; cat viewer.txt; rm -rf "$scratch"' EXIT

titled() {
    eventually "the title is \"$1\"" xdotool search --name "^$1 - slide.gltf - sinew\$"
}

# screen WIDTH:HEIGHT:X:Y: those pixels, as red, green and blue.
screen() {
    ffmpeg -v error -f x11grab -draw_mouse 0 -probesize 32 -i "$DISPLAY" -vf "format=rgb24,crop=$1" -frames:v 1 -f rawvideo -
}

shows_background() {
    [ "$(screen "1:1:$1:$2" | od -An -tu1 | xargs)" = "32 64 96" ]
}

# looks = SUM, or looks != SUM
looks() {
    test "$(screen 320:240:0:0 | cksum)" "$1" "$2"
}

# changes WHAT KEY XDOTOOL...: the picture changes, and after KEY it is as it was.
changes() {
    xdotool "${@:3}"
    eventually "$1 changes the picture" looks != "$still"
    xdotool key "$2"
    eventually "$1 is undone" looks = "$still"
}

titled "Slide, paused at 0.50 s"
window=$(xdotool search --name 'sinew$')
xdotool windowfocus --sync "$window" mousemove 160 100
eventually "the window is drawn" shows_background 1 1
still=$(screen 320:240:0:0 | cksum)
changes "orbiting" f mousedown 1 mousemove 220 120 mouseup 1
changes "panning" f mousedown 3 mousemove 160 100 mouseup 3
changes "zooming" f click 4
changes "the list of keys" Escape key question
changes "speed" minus key plus
changes "the ground" g key g

xdotool key Right Right Left
titled "Slide, paused at 0.60 s"
xdotool key End
titled "Slide, paused at 2.00 s"
xdotool mousemove 40 229 mousedown 1 mousemove 160 100 mouseup 1
titled "Slide, paused at 1.00 s"
xdotool key n
titled "Nod, paused at 0.00 s"
still=$(screen 320:240:0:0 | cksum)
xdotool key space
titled "Nod"
eventually "it plays" looks != "$still"
xdotool key Home Right
titled "Nod, paused at 0.10 s"

# A bad save leaves the model on show. A good one replaces it, and keeps the clip and the time.
mv slide.gltf good.gltf
echo '{"asset": ' >slide.gltf
eventually "the bad file is reported" grep -q slide.gltf viewer.txt
still=$(screen 320:240:0:0 | cksum)
sed 's/"Slide"/"Glide"/' good.gltf >slide.gltf
eventually "the file is reloaded" looks != "$still"
titled "Nod, paused at 0.10 s"
xdotool key p
titled "Glide, paused at 0.00 s"

xdotool windowsize "$window" 400 300
eventually "the larger window is drawn" shows_background 398 30

xdotool key q
wait $viewer || fail "the viewer ended with $?: $(cat viewer.txt)"

# A document is reloaded when a model that it names is saved.
echo '{"nodes": [{"components": [{"component": "mesh_renderer", "mesh": "slide.gltf", "material": "default"}]}]}' >a.json
"$sinew" view a.json --time 0 --size 320x240 --background 204060 --software --no-shadows 2>viewer.txt &
viewer=$!
eventually "the document is shown" xdotool search --name '^scene, paused'
eventually "the document is drawn" shows_background 1 1
still=$(screen 320:240:0:0 | cksum)
sed 's/\[0, 2, 0\]/[1, 1, 0]/' good.gltf >slide.gltf
eventually "the model is reloaded" looks != "$still"
kill $viewer
wait $viewer || fail "the viewer ended with $?: $(cat viewer.txt)"

# A retargeted file changes clip like any other.
"$sinew" view r15 --clip walk --to block --time 0 --size 320x240 --software --no-shadows 2>viewer.txt &
viewer=$!
eventually "the retargeted clip is shown" xdotool search --name '^walk, paused'
xdotool key n
eventually "the next is retargeted too" xdotool search --name '^run, paused'
kill $viewer
wait $viewer || fail "the viewer ended with $?: $(cat viewer.txt)"
