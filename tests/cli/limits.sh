#!/usr/bin/env bash
# Past a limit, the command refuses and names it; --max-memory moves those on size.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"

truncate -s 257M large.glb
exits 1 "past the limit of 256 MiB (max_file_bytes" info large.glb
truncate -s 2M large.glb
exits 1 "past the limit of 1 MiB (max_file_bytes; --max-memory" pose large.glb --time 0 --max-memory 2
exits 1 "its content is not" info large.glb --max-memory 4
exits 2 "--max-memory takes a number" info large.glb --max-memory lots

# An accessor with no buffer is all zeros, so a few bytes ask for any number of vertices.
zeros() {
    echo '{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"count": '"$1"', "type": "VEC3", "componentType": 5126}]}'
}
zeros 2000000000 >vast.gltf
exits 1 "past the limit of 512 MiB (max_decoded_bytes" convert vast.gltf -o vast.glb
zeros 30000 >small.gltf
exits 1 "past the limit of 1 MiB" check small.gltf --max-memory 1
exits 0 "" info small.gltf --max-memory 2

# A scene's models share its allowance, however their names are spelled.
scene() {
    jq -n '{version: 1, nodes: [$ARGS.positional[] |
        {components: [{component: "mesh_renderer", material: "default", mesh: .}]}]}' --args "$@"
}
scene small.gltf small.gltf small.gltf >same.json
exits 0 "" info same.json --max-memory 3
scene small.gltf ./small.gltf ././small.gltf >spelled.json
exits 1 "past the limit of 3 MiB" info spelled.json --max-memory 3

# So do the files that a model names.
truncate -s 600K picture.png
jq -n '{asset: {version: "2.0"}, nodes: [{}], images: [range(9) | {uri: "picture.png"}]}' >pictures.gltf
exits 1 "past the limit of 4 MiB" info pictures.gltf --max-memory 4

# A Draco header that claims a billion triangles. A build with no Draco refuses it for that.
draco=$(printf 'DRACO\2\2\1\1\0\0\0\200\200\200\200\2\200\200\200\200\4' | base64)
jq '.buffers = [{byteLength: 22, uri: "data:;base64,'"$draco"'"}] | .bufferViews = [{buffer: 0, byteLength: 22}] |
    .meshes[0].primitives[0].extensions.KHR_draco_mesh_compression = {bufferView: 0, attributes: {POSITION: 0}}' \
    small.gltf >draco.gltf
exits 1 "" info draco.gltf
grep -q "max_decoded_bytes\|without Draco" err.txt || fail "Draco's claim was believed: $(cat err.txt)"

{ printf '{"a": ' && head -c 5000 /dev/zero | tr '\0' '['; } >deep.gltf
exits 1 "nested more than 2000 deep" info deep.gltf
{ printf '<roblox version="4"><Item class="' && head -c 10M /dev/zero | tr '\0' a; } >tag.rbxmx
exits 1 "a tag or a comment runs past the limit of 4 MiB" info tag.rbxmx

echo '{"minecraft:geometry": [{"bones": [{"name": "b"}]}], "animations": {"a": {"animation_length": 1e7,
    "bones": {"b": {"rotation": ["q.anim_time", 0, 0]}}}}}' >long.json
exits 1 "more than 4194304 keys" convert long.json -o long.sinew
exits 1 "more than 1048576 samples" check long.json
