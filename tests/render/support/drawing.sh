#!/usr/bin/env bash
# What the tests of render and view share, after support.sh: two small files, and a few ways to wait and to run.

# Once unloaded, the driver and the layer leave bytes that the leak checker cannot account for. So where
# there is a leak checker, the driver is loaded for good, and validation is left to the other builds.
if ASAN_OPTIONS=help=1 "$SINEW_BUILD/sinew" --version 2>&1 | grep AddressSanitizer >/dev/null; then
    sinew=$PWD/pinned
    cat >"$sinew" <<EOF
#!/bin/sh
unset VK_INSTANCE_LAYERS
LD_PRELOAD=libvulkan_lvp.so exec "$SINEW_BUILD/sinew" "\$@"
EOF
    chmod +x "$sinew"
fi

# The validation layer writes to standard output, which `exits` keeps from ctest's eyes.
eval "plain_$(declare -f exits)"
exits() {
    plain_exits "$@"
    if grep Validation out.txt; then
        fail "sinew ${*:3}: the validation layer spoke"
    fi
}

without_driver() {
    VK_ICD_FILENAMES=$PWD/none.json VK_DRIVER_FILES=$PWD/none.json "$@"
}

# eventually WHAT COMMAND...: the command succeeds within a minute.
eventually() {
    local deadline=$((SECONDS + 60))
    until "${@:2}" >/dev/null; do
        [ $SECONDS -lt $deadline ] || fail "it never came true that $1"
        sleep 0.05
    done
}

# Two joints and no mesh. Its clips have times 0 and 2, and the translations (0, 0, 0) and (4, 0, 0).
keys=$(printf '\0\0\0\0\0\0\0\100\0\0\0\0\0\0\0\0\0\0\0\0\0\0\200\100\0\0\0\0\0\0\0\0' | base64)
cat >slide.gltf <<EOF
{"asset": {"version": "2.0"},
 "nodes": [{"name": "hip", "children": [1]}, {"name": "head", "translation": [0, 2, 0]}],
 "animations": [{"name": "Slide", "samplers": [{"input": 0, "output": 1}],
                 "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
                {"name": "Nod", "samplers": [{"input": 0, "output": 1}],
                 "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}],
 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
               {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"}],
 "bufferViews": [{"buffer": 0, "byteLength": 32}],
 "buffers": [{"byteLength": 32, "uri": "data:application/octet-stream;base64,$keys"}]}
EOF

cat >rising.scene.json <<EOF
{"version": 1, "nodes": [
  {"name": "eye", "components": [{"component": "camera", "projection": "orthographic", "orthoHalfHeight": 2}]},
  {"name": "box", "components": [
    {"component": "mesh_renderer", "mesh": "cube", "material": "default", "transparent": true},
    {"component": "pbr_material", "baseColorFactor": "#f80"},
    {"component": "keyframe_animation", "duration": 1,
     "position": [{"time": 0, "value": {"y": 0}}, {"time": 1, "value": {"y": 2}}],
     "alpha": [{"time": 0, "value": 1}, {"time": 1, "value": 0}]}]}]}
EOF
