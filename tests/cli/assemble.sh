#!/usr/bin/env bash
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"

exits 0 "" convert r15 --clip idle --name Stand --hold --priority core -o hero.glb
answers '.clips | length == 1 and (.[0] | .name == "Stand" and (.loop | not) and .priority == "Core")' info hero.glb
exits 0 "" convert r15 --clip walk -o 'a=b#c.glb'
exits 0 "" convert r15 -o all.glb

# Each edit is for the --add before it.
exits 0 "" convert hero.glb --add 'Step=a=b#c.glb' --trim 0.1:0.6 --once --marker '0.25:Dust=a=b' --marker 0:Go \
    --add 'Hi=all.glb#wave' --loop --add run=all.glb --priority Action4 --add 'a=b#c.glb' -o game.glb
answers '[.clips[].name] == ["Stand", "Step", "Hi", "run", "a=b#c"] and .clips[2].loop and .clips[3].priority == "Action4"
    and (.clips[1] | (.duration - 0.5 | fabs) < 1e-6 and (.loop | not) and .priority == "Movement"
        and [.markers[] | [.name, .value]] == [["Go", ""], ["Dust", "a=b"], ["Footstep", "Right"]])' info game.glb
exits 0 "was replaced" convert game.glb --drop Step --drop run --add 'Stand=all.glb#jump' -o less.glb
answers '[.clips[].name] == ["Stand", "Hi", "a=b#c"] and .clips[0].priority != "Core"' info less.glb
exits 0 "" convert hero.glb --add all.glb -o more.glb
answers '.clips | length == 11' info more.glb

# A clip for another humanoid is retargeted, and one for the same is left as it is.
exits 0 "" convert r6 --clip walk -o r6.rbxmx
exits 0 "was retargeted" convert hero.glb --drop '*' --add r6.rbxmx --name Stiff -o mixed.glb
answers '.clips | length == 1 and .[0].name == "Stiff" and (.[0].unmatched | length) == 0' info mixed.glb
exits 0 "" convert hero.glb --add run=all.glb -o same.glb
! grep -q retargeted err.txt || fail "a clip was retargeted to its own skeleton"
exits 0 "" convert all.glb --clip walk --trim :0.5 --name Half --to r6 -o half.rbxmx
answers '.clips | length == 1 and .[0].name == "Half" and .[0].duration == 0.5' info half.rbxmx

# same_pose FILE TIME OTHER OTHER_TIME [OPTION...]
same_pose() {
    "$sinew" pose "$1" --time "$2" --json "${@:5}" >first.json
    "$sinew" pose "$3" --time "$4" --json "${@:5}" >second.json
    jq -es '[.[] | [.frames[0].joints[].world[]]] | transpose | map(.[0] - .[1] | fabs) | max < 0.005' \
        first.json second.json >/dev/null || fail "$1 at $2 is not $3 at $4"
}

# A cut through an eased key survives every format.
for format in glb rbxmx sinew; do
    exits 0 "" convert r15 --clip wave -o "whole.$format"
    exits 0 "" convert r15 --clip wave --trim 0.13:0.71 -o "part.$format"
    same_pose "part.$format" 0 "whole.$format" 0.13
    same_pose "part.$format" 0.57 "whole.$format" 0.7
done
exits 0 "" convert whole.rbxmx --loop --name Hello -o edited.rbxmx
answers '.clips[0] | .loop and .name == "Hello"' info edited.rbxmx

# What check finds, convert mends.
exits 0 "" convert whole.rbxmx --trim :0.6 --loop -o seam.rbxmx
exits 3 "" check seam.rbxmx
grep -q -- --close-loop out.txt || fail "check does not say how to mend a seam: $(cat out.txt)"
exits 0 "" convert seam.rbxmx --close-loop 0.4 --drop-joint 'H*' --drop-joint RightHand -o mended.rbxmx
answers '.findings == []' check mended.rbxmx
answers '[.frames[0].joints[].name] | index("RightLowerArm") and (index("Head") or index("RightHand") | not)' \
    pose mended.rbxmx --rig none
exits 1 'no clip has keys for "Tail"' convert seam.rbxmx --drop-joint Tail -o no.glb

exits 1 "stock:walk is sinew's own" pose hero.glb --clip walk
exits 2 "use 'sinew render'" convert hero.glb -o no.gif
exits 1 "FILE#CLIP" convert hero.glb --add Dance=all.glb -o no.glb
exits 1 "no such file" convert hero.glb --add Dance=gone.fbx -o no.glb
exits 1 "nearest" convert hero.glb --drop stand -o no.glb
exits 1 "no part" convert hero.glb --trim 90: -o no.glb
exits 1 "before its --marker" convert hero.glb --marker 90:Late -o no.glb
exits 2 "two times in order" convert hero.glb --trim 2:1 -o no.glb
exits 2 "a time and a name" convert hero.glb --marker Hit -o no.glb
exits 2 "only one of" convert hero.glb --loop --once -o no.glb
exits 2 "given twice" convert hero.glb --name a --name b -o no.glb
exits 2 "10 clips one name" convert all.glb --name a -o no.glb
exits 2 "also an input" convert hero.glb --add walk=all.glb -o all.glb
[ ! -e no.glb ] || fail "a failed conversion wrote a file"

if [ -x "$SINEW_BUILD/examples/assemble" ]; then
    "$SINEW_BUILD/examples/assemble" hero.glb all.glb example.glb
    answers '.clips[1] | .name == "Walk" and .duration == 1 and .markers[0].time == 0.5' info example.glb
fi
