#!/usr/bin/env bash
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"

cat >fan.geo.json <<'JSON'
{"minecraft:geometry": [{"bones": [{"name": "Blade", "cubes": [{"origin": [0, 0, 0], "size": [8, 1, 1]}]}]}]}
JSON
cat >fan.animation.json <<'JSON'
{"animations": {
    "spin": {"loop": true, "bones": {"blade": {"rotation": [0, 0, "q.anim_time * 120"]}}},
    "rise": {"bones": {"blade": {"position": [0, "q.anim_time * 16 + q.lift", 0]}}}}}
JSON

height='.frames[0].joints[-1].world[13]'
answers "$height == 100" pose fan.animation.json --clip rise --time 100
answers "$height == 3" pose fan.animation.json --clip rise --time 1 --molang 'q.lift = 32'
answers "$height - 9 | fabs < 0.01" pose fan.animation.json --clip rise --time 9 --runtime
exits 0 "query.lift" pose fan.animation.json --rig fan.geo.json --time 0
[ "$(grep -c 'no fan.png' err.txt)" -eq 1 ] || fail "the texture was not missed once: $(cat err.txt)"
exits 1 "--molang" info fan.animation.json --molang 'q.lift ='
exits 1 "no such file" info fan.geo.json --texture gone.png

# An endless clip is written until it comes round, or as long as it is asked for.
exits 0 "does not repeat" convert fan.animation.json -o fan.glb
answers '[.clips[].duration] == [3, 4]' info fan.glb
exits 0 "" convert fan.animation.json --clip rise --trim 2:12 -o long.glb
answers "$height - 12 | fabs < 0.01" pose long.glb --time 10

# With no geometry, a player's bones play on a block body, and its body carries its head.
echo '{"animations": {"bow": {"bones": {"waist": {"rotation": [90, 0, 0]}, "right_arm": {"rotation": [-90, 0, 0]}}}}}' >bow.json
bowed='.frames[0].joints[] | select(.name == "head").world | (.[13] - 0.75 | fabs) < 0.001 and (.[14] + 1 | fabs) < 0.001'
answers "$bowed" pose bow.json --time 0
answers "$bowed" pose bow.json --rig block --time 0
sed 's/"waist"/"leftItem": {"position": 1}, "rightitem": {"scale": 2}, &/' bow.json >armed.json
answers "$bowed" pose armed.json --time 0
grep -qF "left out: leftItem" err.txt || fail "the held item was dropped in silence"
exits 0 "" convert block --drop '*' --add bow.json -o bow.sinew
answers "$bowed" pose bow.sinew --time 0
mv fan.animation.json alone.json
exits 0 "give --rig" info alone.json
