#!/usr/bin/env bash
# sinew run: errors, limits, modules, and which files a script may use.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"

# runs STATUS WORDS SOURCE [OPTION...]
runs() {
    printf '%s\n' "$3" >main.luau
    exits "$1" "$2" run main.luau "${@:4}"
}

printed() {
    [ "$(cat out.txt)" = "$1" ] || fail "printed \"$(cat out.txt)\", not \"$1\""
}

runs 1 "main.luau:2: expected 'then'" $'print("never")\nif true do end'
printed ""
runs 1 "main.luau:1: broken" $'local function inner() error("broken") end\ntask.spawn(function() inner() end) task.wait(1) print("on")'
grep -q '^  main.luau:1 function inner$' err.txt || fail "no traceback: $(cat err.txt)"
printed on
runs 1 "main.luau:1: an error was raised with a table" 'error({})'
runs 1 "(global 'Vecotr3'); the nearest of sinew's globals are \"Vector3\"" 'print(Vecotr3.zero)'
runs 0 "" $'-- not game.players\nprint(game.Players.LocalPlayer)'
runs 1 'main.luau:1: \x1b[2J' 'error("\27[2J")'
runs 1 "" 'for _ = 1, 50 do task.spawn(error, "same") end'
[ "$(grep -c same err.txt)" = 1 ] || fail "one error was reported many times"
runs 1 "too many errors" 'for i = 1, 50 do task.spawn(error, i) end'
runs 0 "main.luau:1: mind 3" 'warn("mind", 6 / 2)'
runs 0 "with line 1 still waiting; --seconds" 'task.wait(11) print("late")'
runs 0 "" 'while true do print(task.wait(0.5)) end' --seconds 1 --fps 3
printed 0.6666666666666666
runs 2 "--asset takes an id and a file" '' --asset walk.rbxm
runs 2 "--export takes" '' --export out.txt
runs 1 "uses no character" '' -o out.rbxm
runs 1 "registered no clip" '' --export out.rbxm
exits 1 "absent.luau: there is no such file" run absent.luau

while read -r endless; do
    runs 1 "--timeout raises" "$endless" --timeout 0.05
done <<'END'
while true do end
repeat continue until false
while true do pcall(function() for _ = 1, math.huge do end end) end
xpcall(function() while true do end end, function() while true do end end)
local function again() task.defer(again) end again()
local function fork(n) return n > 0 and fork(n - 1) + fork(n - 1) or 1 end fork(99)
table.sort({ 1, 2 }, function() while true do end end)
string.rep("a", 60):find(("a*"):rep(30) .. "b")
END
runs 1 "main.luau:1: stack overflow" 'local function f() return f() end f()'
[ "$(wc -l <err.txt)" -lt 30 ] || fail "the traceback was not shortened"
deep='local function f(n) return n > 0 and f(n - 1) end f(30000)'
runs 1 "--max-depth raises" "$deep"
runs 0 "" "$deep" --max-depth 40000
runs 1 "stack overflow" 'local function f() task.spawn(f) end f()'
runs 1 "main.luau:1: the script needs more than 4 MiB" 'local t = {} while true do t[#t + 1] = {} end' --max-memory 4
runs 1 "--max-memory raises" 'local s = ("x"):rep(2 ^ 30)'
runs 1 "--max-memory raises" 'while true do Instance.new("Part") end' --max-memory 4
runs 0 "" 'for _ = 1, 100 do local _ = table.create(30000, 0) end' --max-memory 4

mkdir -p project/lib/spring elsewhere
echo 'print("loading") task.wait(1) return { rate = require("@self/rate"), easing = require("./easing") }' >project/lib/spring/init.luau
echo 'leaked = true return 4' >project/lib/spring/rate.lua
printf '\xef\xbb\xbf#!/usr/bin/env sinew\r\nreturn [[a\r\nb]]\r\n' >project/lib/easing.luau
echo 'return require("./cycle")' >project/cycle.luau
echo 'local nothing' >project/empty.luau
echo 'return "secret"' >elsewhere/secret.luau
ln -s ../elsewhere project/link
cd project
runs 0 "" 'local first task.spawn(function() first = require("./lib/spring") end)
local spring = require("lib/../lib/spring") print(spring == first, spring.rate, spring.easing == "a\nb", leaked)'
printed $'loading\ntrue\t4\ttrue\tnil'
echo 'return { script.Name, script.Parent.Name, require(script.Parent.spring.rate) }' >lib/names.luau
runs 0 "" 'local lib = game:GetService("ReplicatedStorage"):WaitForChild("lib")
print(script.Parent.Humanoid, script.Parent.lib == lib, lib:FindFirstChild("absent"), unpack(require(lib.names)))
print(require(lib.names) == require("./lib/names"), #lib:GetChildren(), #lib:GetDescendants())
local made = Instance.new("ModuleScript") made.Source = "return script" print(require(made) == made)'
printed $'Humanoid\ttrue\tnil\tnames\tlib\t4\ntrue\t3\t4\ntrue'
echo 'return script.Parent.Name' >lib/spring/init.spec.luau
runs 0 "" 'print(require(script.lib.spring["init.spec"]))'
printed spring
runs 1 "is outside the script's folder" 'print(script.Parent.link)'
runs 1 "cycle.luau:1: the module ./cycle requires itself" 'require("./cycle")'
runs 1 "must return exactly one value" 'require("./empty")'
runs 1 "there is no absent.luau" 'require("./absent")'
for path in ../elsewhere/secret ./link/secret "$scratch/elsewhere/secret"; do
    runs 1 "is outside the script's folder" "print(require('$path'))"
done
runs 0 "" 'print(require("../elsewhere/secret"))' --allow ../elsewhere
printed secret

runs 0 "" 'local t = {} for i = 1, 50 do t[{}] = i t["k" .. i] = math.random() end for k, v in t do print(k, v) end print(os.time(), print)'
mv out.txt first.txt
exits 0 "" run main.luau
cmp first.txt out.txt || fail "two runs differ"

runs 0 "" 'print(string.format("%q", "\0\r\t\\") == "\"\\000\\r\t\\\\\"")'
printed true

runs 1 "main.luau:1: late" 'print("early") task.wait(1) error("late")' --json
jq -e '.passed == false and [.reports[] | .kind] == ["print", "error"] and .reports[0].text == "early"' \
    out.txt >/dev/null || fail "--json printed: $(cat out.txt)"
