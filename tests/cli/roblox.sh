#!/usr/bin/env bash
# Roblox XML through the commands: clips, rigs, the choice of rig, rewriting, and bad input.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"

# item CLASS NAME PROPERTIES [CHILDREN...]. The name is its referent too.
item() {
    printf '<Item class="%s" referent="%s"><Properties><string name="Name">%s</string>%s</Properties>%s</Item>' \
        "$1" "$2" "$2" "${3:-}" "${*:4}"
}
value() { printf '<%s name="%s">%s</%s>' "$1" "$2" "$3" "$1"; }
# frame NAME X Y Z [ROTATION]
frame() {
    local r
    read -ra r <<<"${5:-1 0 0 0 1 0 0 0 1}"
    printf '<CoordinateFrame name="%s"><X>%s</X><Y>%s</Y><Z>%s</Z>' "${@:1:4}"
    for i in {0..8}; do printf '<R%d%d>%s</R%d%d>' $((i / 3)) $((i % 3)) "${r[i]}" $((i / 3)) $((i % 3)); done
    printf '</CoordinateFrame>'
}
# pose NAME X PROPERTIES [CHILDREN...]
pose() { item Pose "$1" "$(frame CFrame "$2" 0 0)${3:-}" "${@:4}"; }
key() { item Keyframe Keyframe "$(value float Time "$1")" "${@:2}"; }
eased() { value token EasingStyle "$1" && value token EasingDirection "$2"; }
ends() { value Ref "${3:-Part}0" "$1" && value Ref "${3:-Part}1" "$2"; }
model() { printf '<roblox version="4">%s</roblox>\n' "$*"; }
blob() { value BinaryString ValuesAndTimes "$(printf '%b' "$(tr -d ' ' <<<"$*" | sed 's/../\\x&/g')" | base64 -w0)"; }
# at FILTER ARGUMENT...: of one pose, where x(NAME) is a Transform's x and w(NAME) a part's position.
at() {
    # shellcheck disable=SC2016
    answers 'def j($n): .frames[0].joints[] | select(.name == $n); def r: . * 1000 | round / 1000;
        def x($n): j($n).transform[12] | r; def w($n): j($n).world[12:15] | map(r); '"$1" pose "${@:2}"
}
link=$(value float Weight 0)

# Keyframes out of order, a gap, weight 0, a root that drives nothing, both cubics, a face and markers.
face() { item Folder FaceControls "" "$(item NumberPose JawDrop "$(value double Value "$1")")"; }
model "$(item KeyframeSequence dance "$(value token Priority 1000)" \
    "$(key 2 "$(pose HumanoidRootPart 5 "" "$(pose Torso 8 "" "$(pose Head 8 "" "$(face 2)")" "$(pose "Left Arm" 8)")")")" \
    "$(item Keyframe middle "$(value float Time 1)" "$(item KeyframeMarker step "$(value string Value left)")" \
        "$(pose HumanoidRootPart 0 "" "$(pose Torso 0 "$link" "$(pose Tail 1)")")")" \
    "$(key 0 "$(pose HumanoidRootPart 5 "" "$(pose Torso 0 "" "$(pose Head 0 "$(eased 3 0)" "$(face 0)")" \
        "$(pose "Left Arm" 0 "$(eased 5 0)")")")")")" >dance.rbxmx
check_dance() {
    at '[x("Torso", "Head", "Left Arm", "HumanoidRootPart")] == [4, 7, 1, 0]' "$1" --time 1
    at '.frames[0].channels.JawDrop == 1 and x("Tail") == 1' "$1" --time 1.5 --rig none
    answers '.format == "roblox" and (.clips[0] | .duration == 2 and .loop and .priority == "Core" and .rig_name == "R6"
        and .markers == [{time: 1, name: "step", value: "left"}] and .named_keyframes == [{time: 1, name: "middle"}]
        and (.unmatched | index("Tail")))' info "$1"
}
check_dance dance.rbxmx
exits 0 "" convert dance.rbxmx --as curves -o curves.rbxm
check_dance curves.rbxm
exits 0 "baked" convert curves.rbxm --as keyframes -o keyframes.rbxmx
check_dance keyframes.rbxmx

# The old curve blocks, a cubic turn, and a hierarchy that starts part of the way down.
line="01000000 02000000 0100 00000000 00000000 00000000 0100 00000040 00000000 00000000"
times="00000000 00001645 02000000 00000000 00001645"
turn="01000000 02000000 0e 00000000 00000000 00000000 0000803f 00000000 00000000"
turn+=" 0e 00000000 00000000 f304353f f304353f 00000000 00000000"
model "$(item CurveAnimation nod "" "$(item MarkerCurve hit "$(blob 00000000 03000000 0a620a "$times")")" \
    "$(item Folder UpperTorso "" "$(item RotationCurve Rotation "$(blob "$turn" "$times")")" \
        "$(item Vector3Curve Position "" "$(item FloatCurve X "$(blob "$line" "$times")")" \
            "$(item FloatCurve Y "$(blob "$line" "$times" 00)")")")")" >nod.rbxmx
at 'x("UpperTorso") == 0.5 and (j("UpperTorso").transform[1] | r) == 0.243 and w("Head")[1] > 1' nod.rbxmx --time 0.25
answers '.clips[0].markers | map(.value) == ["", "b"]' info nod.rbxmx
exits 0 'FloatCurve "Y" of "UpperTorso", whose keys are unreadable' info nod.rbxmx

# Two rigs: a motor with a weld and Bones on it, and a constraint.
quarter="0 -1 0 1 0 0 0 0 1"
crane=$(item Model Crane "" "$(item Motor6D Lift "$(ends Base Boom)$(frame C0 0 2 0 "$quarter")$(frame C1 -1 0 0)")" \
    "$(item Part Boom "$(frame CFrame 9 9 9)" "$(item Bone Hook "$(frame CFrame 3 0 0)")")" "$(item Part Base)" \
    "$(item Part Lamp "$(frame CFrame 9 9 19)$(value Vector3 size '<X>2</X><Y>2</Y><Z>2</Z>')")" \
    "$(item WeldConstraint Bolt "$(value Ref Part0Internal Lamp)$(value Ref Part1Internal Boom)")" \
    "$(item Motor6D Loose "$(ends Base Elsewhere)")")
door=$(item Model Door "" "$(item Part Frame "" "$(item Attachment A "$(frame CFrame 1 0 0)")")" \
    "$(item Part Leaf "" "$(item Attachment B "$(frame CFrame -2 0 0)")")" \
    "$(item AnimationConstraint Hinge "$(ends A B Attachment)")")
model "$door" "$crane" >rigs.rbxmx
model "$(item KeyframeSequence lift "" "$(key 0 "$(pose Base 7 "" "$(pose Boom 1)")")")" >lift.rbxmx
answers '.rigs | map([.name, (.joints | map(.name))]) == [["Door", ["Frame", "Leaf"]], ["Crane", ["Base", "Boom", "Hook"]]]' \
    info rigs.rbxmx
exits 0 "not in the file" info rigs.rbxmx
at 'w("Leaf") == [3, 0, 0]' rigs.rbxmx
at '[w("Base", "Boom", "Hook")] == [[0, 0, 0], [0, 4, 0], [0, 7, 0]] and x("Boom") == 1 and
    ([.frames[0].meshes[] | select(.name == "Lamp").positions[]] | max | r) == 11' lift.rbxmx --rig rigs.rbxmx --vertices
exits 1 "holds no rig" pose lift.rbxmx --rig dance.rbxmx

# Motors may hang from a part that is only welded to one that moves.
model "$(item Part Base)$(item Part Turret)$(item Part Mount)$(item Part G1)$(item Part G2)" \
    "$(item Motor6D m0 "$(ends Base Turret)")$(item Weld w "$(ends Turret Mount)")" \
    "$(item Motor6D m1 "$(ends Mount G1)")$(item Motor6D m2 "$(ends Mount G2)")" \
    "$(item CurveAnimation flat "" "$(item Folder Base "" \
        "$(item Vector3Curve Position "" "$(item FloatCurve X "$(blob "$line" "$times")")")")")" >turret.rbxmx
answers '(.rigs[0].joints | map(.name)) == ["Base", "Turret", "G1", "G2"] and .clips[0].curves == 1' info turret.rbxmx

# A clip keeps its own hierarchy, unkeyed links and repeated names included, whatever its form.
tip() { pose Base 5 "" "$(pose Torso 0 "$link" "$(pose "$1" 0 "$link" "$(pose Head "$2")")")"; }
model "$(item KeyframeSequence twins "" "$(key 0 "$(tip L 1)")" "$(key 1 "$(tip R 2)")")" >twins.rbxmx
exits 0 "" convert twins.rbxmx --as curves -o twins.rbxm
exits 0 "" convert twins.rbxm --as keyframes -o twins-back.rbxmx
at '[x("Head")] == [1, 2] and all(x("L", "R"); . == 0)' twins-back.rbxmx --rig none --time 1
[ "$(grep -o '"Name">[^<]*' twins-back.rbxmx | cut -c8- | sed -n 3,8p | xargs)" = "Base Torso L Head R Head" ] ||
    fail "the hierarchy changed"
at 'x("Base") == 0' lift.rbxmx --rig none
exits 0 "" convert lift.rbxmx --rig rigs.rbxmx -o lift.glb
exits 0 "" convert lift.glb --as keyframes -o lift-back.rbxmx
grep -m1 -A9 'class="Pose"' lift-back.rbxmx | grep -q '>Base<' || fail "the top pose is not the root part"

# A built-in plays nothing unless asked.
at '[.frames[0].joints[].transform[0] | r] | unique == [1]' r6 --time 0.2
at 'w("LeftFoot") != [-0.5, -2.85, 0]' r15 --clip walk --time 0.2
exits 0 "" convert r15 --clip wave -o wave.rbxmx --as keyframes
[ "$(grep -m1 -A9 'class="Pose"' wave.rbxmx | grep -c -e '>HumanoidRootPart<' -e '"Weight">0<')" = 2 ] ||
    fail "the chain of poses does not start at an unkeyed root"

# Rewriting keeps every property, through either container, or says what it cannot.
model "$(item Sundry 'a&#0;&#27;&lt;&#13;' "$(value UDim2 P '<XS>0.5</XS><XO>-3</XO><YS>2</YS><YO>4</YO>')" \
    "$(item Sundry other "$(value UDim2 P '<XS>1</XS><XO>2</XO><YS>3</YS><YO>4</YO>')")")" \
    "$(item Kept one "$(value int64 Big -9007199254740993)$(value Ref To other)$(value SharedString S k)$(
        value NumberSequence N '0 1 0 1 0.5 0 ')$(value Content MeshId '<url>a&amp;b</url>')$(value double D -INF)$(
        value UniqueId U f4b188dace632b4702e9c68d004815fc)$(value ProtectedString Source '<![CDATA[&#1;]]>')$(
        value Novelty Odd '<a b="c">d</a>')")" '<SharedStrings><SharedString md5="k">aGk=</SharedString></SharedStrings>' >all.rbxmx
exits 0 "" convert all.rbxmx -o same.rbxmx
for kept in '<Novelty name="Odd"><a b="c">d</a></Novelty>' 'a&#0;&#27;&lt;&#13;' '>-9007199254740993<' '>aGk=<' \
    '>&amp;#1;<' '<XO>-3</XO>' '"To">RBX2<' '>-INF<' f4b188dace632b4702e9c68d004815fc; do
    grep -qF -- "$kept" same.rbxmx || fail "lost $kept"
done
exits 0 "Kept.Odd is left out" convert all.rbxmx -o all.rbxm
exits 0 "" convert all.rbxm -o back.rbxmx
grep -v Novelty same.rbxmx | cmp - back.rbxmx || fail "the binary file lost something"

model "$(item KeyframeSequence tagged "" "$(key 0 "$(pose Arm 1 "$(value BinaryString Tags aGk=)")")")" >tagged.rbxmx
exits 0 "Pose.Tags is left out" convert tagged.rbxmx --as curves -o tagged.rbxm
wild="01000000 02000000 0200 00000000 286b6e4e 286b6e4e 0200 00000000 286b6e4e 286b6e4e 01000000 02000000 00000000 00000b00"
model "$(item CurveAnimation wild "" "$(item Folder Arm "" \
    "$(item EulerRotationCurve Rotation "" "$(item FloatCurve X "$(blob "$wild")")")")")" >wild.rbxmx
exits 1 "too fast for keys to follow" convert wild.rbxmx --as keyframes -o wild.rbxm

model "$(item Folder old "$(value int64 SourceAssetId 5)")" "$(item Folder new)" >mixed.rbxmx
exits 0 "" convert mixed.rbxmx -o mixed.rbxm
[ ! -s err.txt ] || fail "a default that is known was warned of"
exits 0 "" convert mixed.rbxm -o mixed.rbxmx
grep -qF '"SourceAssetId">-1<' mixed.rbxmx || fail "a missing SourceAssetId did not get its default"

# XML as people save it.
{ printf '\xef\xbb\xbf\n<?xml version="1.0" encoding="utf-16"?><!-- <![CDATA[ -->' && sed 's/></>\r\n</g' dance.rbxmx; } >saved.rbxm
check_dance saved.rbxm
iconv -t UTF-16 dance.rbxmx >wide.rbxmx
check_dance wide.rbxmx

# Bad input.
refused() {
    cat >bad.rbxmx
    exits 1 "$1" info bad.rbxmx
}
head -c 300 dance.rbxmx | refused "cut off"
sed 's|</Properties>|</Props>|' dance.rbxmx | refused "mismatched tag"
model "$(key 0,5)" | refused "line 1: the Time of a Keyframe is not a valid float: 0,5"
{ echo '<!DOCTYPE roblox [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>' && model '&b;'; } | refused "entities"
{ echo '<roblox>' && printf '<Item class="Folder">%.0s' {1..3000}; } | refused "nested more than"
model "$(item Animation Walk "$(value Content AnimationId '<url>rbxassetid://1</url>')")" |
    refused 'holds no keyframes: an Animation has only an id (here "rbxassetid://1")'
model "$(item Folder Empty)" >empty.rbxmx
answers '.clips == [] and .rigs == []' info empty.rbxmx
exits 1 "holds no rig and no clip" pose empty.rbxmx
