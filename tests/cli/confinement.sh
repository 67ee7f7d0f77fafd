#!/usr/bin/env bash
# What a file may reach, what its names may do, and what a write that goes wrong may cost.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"

# ---- Paths ----

mkdir -p model/parts model-2
head -c 36 /dev/zero | tee private.bin model-2/a.bin >model/parts/a.bin
ln -s ../private.bin model/link.bin
ln -s ../model-2 model/linked
ln -s parts/a.bin model/near.bin
ln -s model alias
mkfifo model/pipe.bin

refer_to() {
    jq -n --arg uri "$1" '{asset: {version: "2.0"}, nodes: [{mesh: 0}], buffers: [{byteLength: 36, uri: $uri}],
        bufferViews: [{buffer: 0, byteLength: 36}], meshes: [{primitives: [{attributes: {POSITION: 0}}]}],
        accessors: [{bufferView: 0, count: 3, type: "VEC3", componentType: 5126}]}' >model/m.gltf
}
for uri in ../private.bin parts/../../private.bin %2e%2e%2fprivate.bin '..\private.bin' "$scratch/private.bin" \
    C:private.bin linked/a.bin linked/../private.bin link.BIN link.bin; do
    refer_to "$uri"
    exits 1 "outside the model's folder" info model/m.gltf
done
exits 0 "" info model/m.gltf --allow-outside-paths
for uri in 'parts\a.bin' parts/a.BIN near.bin; do
    refer_to "$uri"
    exits 0 "" info alias/m.gltf
done
refer_to pipe.bin
exits 1 "not a file" info model/m.gltf

exits 0 "" convert r6 --clip idle -o private.glb
ln -s ../private.glb model/link.glb
echo '{"version": 1, "nodes": [{"components": [{"component": "mesh_renderer", "mesh": "link.glb",
    "material": "default"}]}]}' >model/scene.json
exits 1 "by way of a link" info model/scene.json
echo '{"version": 1, "nodes": [{"components": [{"component": "block_body", "skin": "link.bin"}]}]}' >model/scene.json
exits 1 "by way of a link" info model/scene.json

# ---- Names ----

name=$'</title><b a="\'">&amp;]]>\\ \e[2J\xc2\x9b\xe2\x80\xae \xc3\xa9'
jq -n --arg name "$name" '{"minecraft:geometry": [{bones: [{name: $name, parent: ($name + "?")}]}],
    animations: {($name): {animation_length: 1, bones: {($name): {rotation: {"0": [0, 0, 0], "1": [9, 0, 0]}}}}}}' \
    >names.json
has_no_controls() {
    ! LC_ALL=C grep -q $'\e\\|\x9b\\|\xe2\x80\xae' out.txt err.txt || fail "a control was printed: $(cat -v out.txt err.txt)"
}
for command in info check "pose --time 0" "info --json"; do
    # shellcheck disable=SC2086
    exits 0 '\x1b[2J\x9b\u202e é' $command names.json
    has_no_controls
done
for format in gltf rbxmx; do
    exits 0 "" convert names.json -o "again.$format"
    exits 0 "" info "again.$format" --json
    jq -e --arg name "$name" '.clips[0].name == $name' out.txt >/dev/null || fail "$format changed a name"
done

# A clip is named after its file, whose name need not be UTF-8.
latin=$'caf\xe9\x9b.bvh'
if printf 'HIERARCHY ROOT a { CHANNELS 1 Xrotation } MOTION Frames: 1 Frame Time: 1\n5\n' >"$latin"; then
    answers '.clips[0].name | startswith("caf")' info "$latin"
    iconv -f UTF-8 -t UTF-8 out.txt >/dev/null || fail "the JSON is not UTF-8"
    exits 0 "" info "$latin"
    has_no_controls
    for format in gltf rbxmx; do
        exits 0 "" convert "$latin" -o "latin.$format"
        answers '.clips | length == 1' info "latin.$format"
    done
fi

# ---- Writes ----

mkdir kept
is_whole() {
    [ "$(cat "kept/old.$1")" = old ] || fail "the old $1 was lost"
}
for format in glb rbxmx sinew; do
    echo old >"kept/old.$format"
    (ulimit -f 1 && exits 1 "larger than this system allows" convert r6 --clip walk -o "kept/old.$format")
    is_whole "$format"
done

# Baking this takes seconds. Each signal comes once the output is open.
echo '{"minecraft:geometry": [{"bones": [{"name": "b"}]}], "animations": {"a": {"animation_length": 300,
    "bones": {"b": {"rotation": ["math.sin(q.anim_time * q.anim_time * 1e7) * 90", 0, 0]}}}}}' >slow.json
if [ -d /proc/self/fd ]; then
    for signal in TERM KILL; do
        "$sinew" convert slow.json -o kept/old.glb 2>/dev/null &
        until opened=$(find "/proc/$!/fd" -lname '*/kept/*' -printf %l 2>/dev/null) && [ -n "$opened" ]; do
            kill -0 $! || fail "it ended before it could be interrupted"
            sleep 0.01
        done
        kill -"$signal" $!
        wait $! 2>/dev/null || true
        is_whole glb
        # Where the disk has no nameless files, a killed run cannot tidy up.
        [[ $opened == *"(deleted)" ]] || rm "$opened"
    done
fi
[ "$(find kept -type f | wc -l)" -eq 3 ] || fail "something was left behind: $(ls -A kept)"
