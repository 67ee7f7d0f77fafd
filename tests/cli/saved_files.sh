#!/usr/bin/env bash
# Text as editors save it, under names that people give it, reads like a clean file. What cannot be read says why.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"

mkdir "Mes modèles"
printf 'HIERARCHY\nROOT é\n{\n OFFSET 0 1.5 0\n CHANNELS 1 Xrotation\n}\nMOTION\nFrames: 2\nFrame Time: 0.5\n0\n22.5\n' >a.bvh
exits 0 "" convert a.bvh -o a.GLTF
exits 0 "" convert a.bvh -o a.RbxmX
echo '{"minecraft:geometry": [{"bones": [{"name": "é", "pivot": [0, 1.5, 0]}]}]}' | jq . >a.json
echo '{"version": 1, "nodes": [{"name": "é", "transform": {"position": {"x": 1.5}}}]}' | jq . >a.scene

# reads_alike FILE FILTER ARGUMENT...
reads_alike() {
    local file=$1 filter=$2 clean
    shift 2
    answers "$filter | tostring | contains(\"é\")" "$@" "$file"
    clean=$(jq -c "$filter" out.txt)
    { printf '\xef\xbb\xbf' && sed 's/$/\r\n\r/' "$file"; } >"Mes modèles/é 1.TXT"
    { printf '\xff\xfe' && sed 's/$/\r/' "$file" | iconv -f UTF-8 -t UTF-16LE; } >"Mes modèles/é 2.fbx"
    for saved in "Mes modèles"/*; do
        answers "$filter == $clean" "$@" "$saved"
    done
}
for file in a.bvh a.GLTF a.RbxmX a.json; do
    reads_alike $file .frames pose --time 0.25
done
reads_alike a.scene .nodes info

sed 's/ /\xc2\xa0/g; s/ROOT../ROOT /' a.bvh >pasted.bvh
answers '.clips[0].duration == 0.5' info pasted.bvh

if "$sinew" run --help >/dev/null 2>&1; then
    printf '\xef\xbb\xbflocal a = 1\r\nlocal b = = 2\r\n' >SCRIPT.LUAU
    exits 3 "" check SCRIPT.LUAU
fi

says() {
    printf '%b' "$1" >stranger.glb
    exits 1 "$2" info stranger.glb
}
says 'PK\x03\x04' "unpack it first"
says 'version https://git-lfs' "git lfs pull"
says '\n<!DOCTYPE html>' "a web page"
says '\xff\xfe\x00\x00{\x00\x00\x00' "UTF-32"
says '// Mine.\n{"asset": {"version": "2.0"}}' "starts with a comment"
says '--!strict' "sinew run"
