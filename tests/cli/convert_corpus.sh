#!/usr/bin/env bash
# Real glTF files keep their skins, morph targets, curves and node numbers through convert.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"
need_shared

numbers() {
    "$sinew" pose "$1" --time 0.1,0.45,0.8 --vertices --json 2>/dev/null |
        jq -c '[.frames[] | (.joints | sort_by(.node)[] | .world[], .weights[]?),
                            (.meshes | sort_by(.node, .primitive)[] | .positions[:90][])]'
}

for name in Fox.glb RiggedFigure.glb made/{Influences12,MorphThenSkin,MorphWeightCurves}.gltf \
    made/{NamesAndOrder,QuaternionPaths,ShearMirrorZeroScale,SkinOptionalParts}.gltf; do
    file=$(find "$SINEW_SHARED/corpus/gltf" -path "*/$name" -print -quit)
    exits 0 "" convert "$file" -o copy.glb
    numbers "$file" >want.json
    numbers copy.glb >got.json
    jq -es '(.[0] | length > 0) and (transpose | all((.[0] - .[1] | fabs) < 1e-4))' want.json got.json >/dev/null ||
        fail "$name is posed otherwise once it is converted"
done

exits 0 "" convert "$(find "$SINEW_SHARED/corpus/gltf" -name Fox.glb -print -quit)" -o fox.gltf
jq -e '.images[0].mimeType == "image/png" and .materials[0].pbrMetallicRoughness.baseColorTexture.index == 0' \
    fox.gltf >/dev/null || fail "the fox lost its texture"
