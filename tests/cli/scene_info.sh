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
