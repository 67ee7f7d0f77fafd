#!/usr/bin/env bash
# sinew info on scene documents, good and bad.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"

cat >good.scene.json <<'EOF'
{"version": 1, "nodes": [
  {"name": "hero", "components": [{"component": "mesh_renderer", "mesh": "r15", "material": "default"},
                                  {"component": "fog"}]}]}
EOF
exits 0 fog info good.scene.json
grep -q hero out.txt || fail "info does not list the node"
answers '.format == "scene" and (.rigs[0].joints | length) == 16' info good.scene.json

cat >bad.scene.json <<'EOF'
{"version": 1, "nodes": [
  {"name": "lamp", "components": [{"component": "mesh_renderer", "material": "default"}],
   "children": [{"name": "bulb", "components": [{"component": "keyframe_animation", "duration": -1}]}]}]}
EOF
exits 1 'lamp/bulb' info bad.scene.json
grep -q 'lamp.*mesh' err.txt || fail "only one of two faults is listed: $(cat err.txt)"

cat >slips.scene.json <<'EOF'
{"version": 1, "nodes": [
  {"name": "hero", "components": [{"component": "mesh_renderer", "mesh": "r6", "material": "default"},
                                  {"component": "animator", "clip": "walk", "tracks": [{"clip": "walk", "from": "r15"}]}]},
  {"name": "sign", "components": [{"component": "mesh_renderer", "mesh": "quad", "material": "default"},
                                  {"component": "pbr_material", "emissiveFactor": 0}]}]}
EOF
exits 0 '"clip" was skipped' info slips.scene.json
exits 0 'curves of "walk" match nothing' info slips.scene.json
exits 1 'a scene document is not a model' pose slips.scene.json

cat >prop.scene.json <<'EOF'
{"version": 1, "nodes": [
  {"components": [{"component": "modular_character", "rig": "r15", "slots": [{"name": "hat", "mesh": "cube"}]}]}]}
EOF
exits 1 'put a loose prop on a socket' info prop.scene.json
