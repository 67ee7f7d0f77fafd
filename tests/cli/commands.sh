#!/usr/bin/env bash
# info, pose and bench, on a model that is written here.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"

# Times 0 and 2, then the translations (0, 0, 0) and (4, 0, 0).
keys=$(printf '\0\0\0\0\0\0\0\100\0\0\0\0\0\0\0\0\0\0\0\0\0\0\200\100\0\0\0\0\0\0\0\0' | base64)
model="pas de deux é.TXT"
cat >"$model" <<EOF
{"asset": {"version": "2.0"},
 "nodes": [{"name": "hip", "children": [1]}, {"name": "\"toe\"\u001b[31m", "translation": [0, 1, 0]}],
 "animations": [{"name": "Slide", "samplers": [{"input": 0, "output": 1}],
                 "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
               {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"}],
 "bufferViews": [{"buffer": 0, "byteLength": 32}],
 "buffers": [{"byteLength": 32, "uri": "data:application/octet-stream;base64,$keys"}]}
EOF

answers '.format == "gltf" and .clips[0].duration == 2 and .rigs[0].joints[1] == {name: "\"toe\"\u001b[31m", parent: 0}' \
    info "$model"
answers '.clips[0].packed_bytes > 0' info "$model" --packed
answers '[.frames[].joints[1].world[12:15]] == [[0, 1, 0], [1, 1, 0], [4, 1, 0]]' pose "$model" --time=-1,0.5,9
answers '.frames[0].joints[1].world[12] - 1 | fabs < 0.001' pose --runtime --clip Slide --time 0.5 "$model"
answers '.characters == 9 and .layers == 2 and .simd == "plain" and .ns_per_character > 0 and .bytes_per_character <= 512' \
    bench "$model" --clip Slide --clip Slide --characters 9 --frames 3 --simd plain --layered hip

for command in info pose; do
    exits 0 "" "$command" "$model"
    grep -qF '"toe"\x1b[31m' out.txt || fail "$command does not escape a name for the terminal"
done

exits 1 'the nearest: "Slide"' pose "$model" --clip slid
exits 1 'there is no clip 1' pose "$model" --clip-index 1
exits 1 'absent.glb: there is no such file' info absent.glb
exits 1 'folder' info .
exits 2 '--time takes seconds' pose "$model" --time 1,nan
exits 2 'no option --tim' pose "$model" --tim 1
exits 2 '--characters takes a whole number' bench "$model" --characters 0
exits 2 'needs a file' info
exits 2 'no command "dance"' dance
exits 2 'comes before the file' "$model"
exits 1 'Save to File' info rbxassetid://1234
exits 0 "" help pose
grep -q '^Usage: sinew pose' out.txt || fail "help pose printed $(cat out.txt)"

exits 0 "" --version
grep -qE '^sinew [0-9]+\.[0-9]+\.[0-9]+$' out.txt || fail "--version printed $(cat out.txt)"
for file in "$SINEW_SOURCE"/cli/commands/*.c; do
    exits 0 "" "$(basename "$file" .c)" --help
    grep -q '^Example' out.txt || fail "the help of $file has no example"
done

"$SINEW_BUILD/examples/palette" "$model" Slide || fail "the palette example failed"
[[ $("$SINEW_BUILD/examples/layers") == *"frame 2: footstep right"* ]] || fail "the layers example fired no footstep"
